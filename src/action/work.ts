import { getInput, info, notice, setFailed, setOutput, summary } from "@actions/core";
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseTicket, type Order } from "../core/formats/order.ts";
import { RESULT_FILE, type Result } from "../core/formats/result.ts";
import { clip } from "../core/text/sanitize.ts";
import { messageOf } from "../worker/errors.ts";
import { remove, scratchOf } from "../worker/tree/files.ts";
import { claim } from "./claim.ts";
import { fetchCommits, fetcherOf } from "./remote.ts";
import { summaryOf } from "./summary.ts";
import { saveTranscript } from "./transcript.ts";

/** `command: work`. The step fails only if the run could not be set up: whether the work is good is for CI to say. */
export async function workOnOrder(): Promise<void> {
  const { env } = process;
  const ticket = parseTicket(getInput("order"));
  if (!ticket) throw new Error("The input `order` is not one of Ralph's. To start Ralph, label an issue `ralph`.");
  if (env.GITHUB_RUN_ATTEMPT !== "1") return skip("A re-run does not run the agent again. Comment `/ralph retry`.");
  if (process.platform === "win32") throw new Error("Ralph's worker needs a Linux or macOS runner.");
  const dir = env.GITHUB_WORKSPACE ?? process.cwd();
  if (!existsSync(join(dir, ".git")))
    throw new Error("There is no git checkout. Run actions/checkout before this step.");

  // The job keeps no credentials with which to download LFS files.
  env.GIT_LFS_SKIP_SMUDGE = "1";
  const token = getInput("token", { required: true });
  const { GITHUB_SERVER_URL: server = "", GITHUB_API_URL: api = "", GITHUB_REPOSITORY: repository = "" } = env;
  const github = { server, api, repository, token };
  const fetch = fetcherOf(`${server}/${repository}.git`, token);
  const folder = (name: string) => mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), `ralph-${name}-`));
  const signal = onCancellation();

  const records = folder("records");
  const order = await claim({ ticket, runId: env.GITHUB_RUN_ID ?? "", fetch, dir: records, signal });
  if (typeof order === "string") return skip(order);

  const role = order.doctor ? "doctor" : order.proof ? "proof" : order.role;
  info(`Iteration ${order.iteration}, as ${role}, on ${order.commit}`);
  let [prompt, printed] = ["", ""];
  const log = (text: string) => {
    printed += text;
    process.stdout.write(text);
  };
  const onPrompt = (text: string) => void (prompt = text);
  // The worker's code loads while git fetches.
  const [failed, { work }] = await Promise.all([
    fetchCommits(fetch, dir, order).catch((error: unknown) => fetchFailure(order, error)),
    import("../worker/work.ts"),
    rm(records, { recursive: true }),
  ]);
  const options = { dir, env, signal, log, onPrompt, github, secrets: [token] };
  const result = failed ?? (await withoutCommands(() => work(order, options)));
  const file = join(folder("result"), RESULT_FILE);
  writeFileSync(file, JSON.stringify(result));
  setOutput("result-path", file);
  setOutput("status", result.status);
  setOutput("cost-usd", result.usage.costUsd ?? "");
  if (result.failure?.kind === "setup") setFailed("The run could not be set up. The job's summary says why.");
  if (prompt) setOutput("transcript-path", saveTranscript(folder("transcript"), prompt, printed));
  if (env.GITHUB_STEP_SUMMARY) await summary.addRaw(summaryOf(order, result)).write();
  remove(scratchOf(dir));
}

function skip(reason: string): void {
  notice(`${reason} Nothing was run or spent.`);
  setOutput("status", "skipped");
}

/** A cancelled run gets SIGINT and then SIGTERM, with a few seconds in which to save its work. */
function onCancellation(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort());
  return controller.signal;
}

/** The runner obeys lines such as `::error::` in a step's output, so commands are turned off while the agent writes to it. */
async function withoutCommands(run: () => Promise<Result>): Promise<Result> {
  const resumeToken = randomUUID();
  info(`::stop-commands::${resumeToken}`);
  try {
    const result = await run();
    info(result.failure?.message ?? `Status: ${result.status}. Files changed: ${result.changes.length}.`);
    return result;
  } finally {
    info(`::${resumeToken}::`);
  }
}

async function fetchFailure({ nonce, proof }: Order, error: unknown): Promise<Result> {
  const { blankResult } = await import("../worker/result.ts");
  const message = `The order's commit could not be fetched: ${messageOf(error)}`;
  if (proof)
    return {
      ...blankResult(nonce),
      status: "complete",
      proof: { outcome: "inconclusive", summary: clip(message, 900), runs: [] },
    };
  return { ...blankResult(nonce), failure: { kind: "outage", message } };
}
