// The bundled Action as a process, against a repository on disk: its size, its own time, and its memory under a flood.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Order } from "../../src/core/formats/order.ts";
import { GIT_IDENTITY } from "../../src/worker/environment.ts";
import { ACTION, aJob, record, startStep } from "../action/runner.ts";
import { anOrder } from "../worker/orders.ts";

const ROUNDS = 15;
const FILES = 200;
const MB = 1_000_000;
const GIGABYTE = `head -c ${2 ** 30}`;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function aRepository(root: string) {
  mkdirSync(join(root, "repo"));
  const env = { PATH: process.env.PATH, HOME: root, ...GIT_IDENTITY };
  const sh = (script: string) =>
    execFileSync("/bin/sh", ["-ec", script], { cwd: join(root, "repo"), env, encoding: "utf8" }).trim();
  const commit =
    sh(`git init -q -b main; for n in $(seq ${FILES}); do seq $n > $n.txt; done; git add -A; git commit -qm start
    git checkout -qb work; echo more >> 1.txt; git commit -qam more; git checkout -q main; git rev-parse work`);
  return {
    commit,
    jobFor(script: string, more?: Partial<Order>) {
      const order = anOrder(commit, script, more);
      record(root, sh, order);
      return aJob(root, sh, order);
    },
  };
}
type Repository = ReturnType<typeof aRepository>;

async function timed(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

async function ownTime({ commit, jobFor }: Repository) {
  const agent = "echo done > done.txt";
  const bare = `${process.execPath} -e 0; url=$GITHUB_SERVER_URL/repo.git; records="git -C $RUNNER_TEMP/records"
    $records fetch -q --no-auto-gc $url '+refs/ralph/7/*:refs/ralph/7/*'; $records for-each-ref; $records cat-file blob refs/ralph/7/2:order.json
    git fetch -q --no-auto-gc --depth=50 $url ${commit}; git checkout -qf ${commit}; git status -s; sh -c '${agent}'; git status -s`;
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const [job, env] = [jobFor(agent), jobFor(agent)];
    execFileSync("git", ["init", "-q", "--bare", join(env.RUNNER_TEMP, "records")]);
    ours.push(
      await timed(async () => {
        const { result, log } = await startStep(job).ended;
        if (result?.changes.length !== 1) throw new Error(log);
      }),
    );
    theirs.push(await timed(() => execFileSync("/bin/sh", ["-ec", bare], { env, cwd: env.GITHUB_WORKSPACE })));
  }
  const ratio = median(ours) / median(theirs);
  return {
    figure: `the Action's time around an instant agent (median of ${ROUNDS})`,
    value: `${median(ours).toFixed(0)} ms`,
    baseline: `${median(theirs).toFixed(0)} ms to start Node and run the same git commands`,
    ratio: ratio.toFixed(2),
    target: "at most 3 times",
    met: ratio <= 3,
  };
}

async function peakMemory(root: string, job: ReturnType<Repository["jobFor"]>): Promise<number> {
  const [probe, peak] = [join(root, "probe.cjs"), join(root, "peak")];
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync("${peak}", "" + process.resourceUsage().maxRSS));`,
  );
  const { result, log } = await startStep(job, ["--require", probe]).ended;
  if (result?.status !== "complete") throw new Error(log.slice(-2000));
  return (Number(readFileSync(peak, "utf8")) * 1024) / MB;
}

async function floods(root: string, { jobFor }: Repository) {
  const done = "echo complete > $RALPH_DIR/status.txt";
  const event = JSON.stringify({
    type: "assistant",
    message: { content: [{ type: "text", text: "word ".repeat(400) }] },
  });
  mkdirSync(join(root, "bin"));
  const claude = `#!/bin/sh\nyes '${event}' | ${GIGABYTE}; echo; echo '{"type": "result"}'; ${done}`;
  writeFileSync(join(root, "bin", "claude"), claude, { mode: 0o755 });
  const jobs = {
    "lines of text": () => jobFor(`yes 'a line of output' | ${GIGABYTE}; ${done}`),
    "one endless line": () => jobFor(`${GIGABYTE} /dev/zero >&2; ${done}`),
    "a CLI's events": () => ({
      ...jobFor("", { agentChoice: { agent: "claude", model: "" } }),
      PATH: `${root}/bin:/usr/bin:/bin`,
    }),
  };
  const quiet = await peakMemory(root, jobFor(done));
  const rows = [];
  for (const [kind, job] of Object.entries(jobs)) {
    const peak = await peakMemory(root, job());
    rows.push({
      figure: `the worker's peak memory while its agent prints 1 GB as ${kind}`,
      value: `${peak.toFixed(0)} MB`,
      baseline: `${quiet.toFixed(0)} MB with a silent agent`,
      ratio: (peak / quiet).toFixed(2),
      target: "under 200 MB",
      met: peak < 200,
    });
  }
  return rows;
}

export default async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ralph-bench-")));
  try {
    const repository = aRepository(root);
    const size = (statSync(ACTION).size + statSync(join(ACTION, "../control.js")).size) / MB;
    const bundle = {
      figure: "the Action's bundle",
      value: `${size.toFixed(2)} MB`,
      baseline: "",
      target: "under 2 MB",
    };
    return [{ ...bundle, met: size < 2 }, await ownTime(repository), ...(await floods(root, repository))];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
};
