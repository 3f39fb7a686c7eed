import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Ledger } from "../../src/core/formats/ledger.ts";
import { formatTicket, orderJson, recordRef, type Order } from "../../src/core/formats/order.ts";

export const ACTION = fileURLToPath(new URL("../../dist/action.js", import.meta.url));
export const TOKEN = "ghs_theJobsOwnReadOnlyToken";
const RUN_ID = "900";

type Shell = (script: string) => string;

function aLedger(order: Order, seq: number, runs: object[]): Ledger {
  const run = { ...order, item: "*", model: "", reservedUsd: 1, at: 0, run: { id: RUN_ID } };
  return Ledger.parse({
    ...{ version: 1, status: "running", reason: "", attempt: 1, maxAttempts: 3, iteration: 1, costUsd: 0, seq },
    ...{ task: order.task, title: "", writer: "a.b", createdAt: 0, updatedAt: 0, asker: "someone", mode: "implement" },
    ...{ iterations: "until-complete", branch: "ralph/issue-7", start: order.commit, items: [], history: [] },
    streaks: { lost: 0, malformed: 0, idle: 0 },
    inFlight: runs.map((more) => ({ ...run, ...more })),
  });
}

/** Writes a record into the repository that `sh` runs in, as the controller would. */
export function record(root: string, sh: Shell, order: Order, seq = order.seq, runs: object[] = [{}]) {
  writeFileSync(join(root, "order.json"), orderJson(order));
  writeFileSync(join(root, "ledger.json"), JSON.stringify(aLedger(order, seq, runs)));
  sh(`tree=$(printf '100644 blob %s\\torder.json\\n' $(git hash-object -w ${root}/order.json) | git mktree)
      git update-ref ${recordRef(order.task.key, seq)} $(git commit-tree $tree < ${root}/ledger.json)`);
}

/** A job's variables, with a shallow checkout of the repository at `root/repo`. */
export function aJob(root: string, sh: Shell, order: Order) {
  const temp = mkdtempSync(join(root, "job-"));
  sh(`git clone -q --depth=1 file://${root}/repo ${temp}/workspace; ln -sfn repo ${root}/repo.git
      touch ${temp}/output ${temp}/summary`);
  return {
    ...{ PATH: "/usr/bin:/bin", HOME: root, RUNNER_TEMP: temp, GITHUB_WORKSPACE: `${temp}/workspace` },
    ...{ GITHUB_OUTPUT: `${temp}/output`, GITHUB_STEP_SUMMARY: `${temp}/summary` },
    ...{
      GITHUB_SERVER_URL: `file://${root}`,
      GITHUB_REPOSITORY: "repo",
      GITHUB_RUN_ID: RUN_ID,
      GITHUB_RUN_ATTEMPT: "1",
    },
    ...{ INPUT_COMMAND: "work", INPUT_TOKEN: TOKEN, INPUT_ORDER: formatTicket({ ...order, key: order.task.key }) },
  };
}

/** Starts the bundled Action as the runner does. */
export function startStep(env: ReturnType<typeof aJob>, nodeFlags: string[] = []) {
  const child = spawn(process.execPath, [...nodeFlags, ACTION], { env, cwd: env.GITHUB_WORKSPACE });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  const ended = once(child, "close").then(([code]) => {
    const pairs = readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^([\w-]+)<<.*\n(.*)/gm);
    const outputs = Object.fromEntries([...pairs].map(([, name, value]) => [name, value]));
    const result = outputs["result-path"] && JSON.parse(readFileSync(outputs["result-path"], "utf8"));
    return { code, log, outputs, result, summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
  });
  return { child, log: () => log, ended };
}
