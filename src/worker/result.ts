import { join } from "node:path";
import { largerOf } from "../core/agents/usage.ts";
import { PROMISE } from "../core/formats/answer.ts";
import { type Failure, MAX_RESULT_TEXT, type Result, RESULT_VERSION } from "../core/formats/result.ts";
import { clip } from "../core/text/sanitize.ts";
import type { AgentOutcome } from "./agents/outcome.ts";
import { IterationError, messageOf, OBSTACLES } from "./errors.ts";
import { runGates } from "./gates.ts";
import type { Job } from "./job.ts";
import type { Journal } from "./journal.ts";
import { ignoreState, readState } from "./state-files.ts";
import { readWork, type Start } from "./tree/changes.ts";
import { remove } from "./tree/files.ts";

const MAX_LISTED_PATHS = 20;

/** These need the same response whatever the work is like, so they are reported even when the work is refused too. */
const NOT_THE_AGENTS_FAULT = [...OBSTACLES, "cancelled"];

export function blankResult(nonce: string): Result {
  const texts = { message: "", notes: "", question: "", title: "", description: "", subject: "" };
  const nothing = { changes: [], replies: {}, gates: [], usage: { costUsd: 0 }, seconds: 0 };
  return { version: RESULT_VERSION, nonce, status: "running", ...texts, ...nothing, capabilities: ["proof"] };
}

/** Everything that comes after the agent. */
export async function collectResult(job: Job, journal: Journal, outcome: AgentOutcome): Promise<Result> {
  const { dir, order } = job;
  const result: Result = { ...blankResult(order.nonce), ...outcome, baselineFailures: journal.baselineFailures };
  try {
    for (const copy of journal.skills) remove(join(dir, copy));
    ignoreState(dir);
    const { usage, ...state } = readState(dir, order);
    Object.assign(result, state);
    // Only a command agent has no other way to report its cost.
    if (usage && typeof order.agentChoice.agent !== "string") result.usage = largerOf(outcome.usage, usage);
    const lastLine = outcome.message.trimEnd().split("\n").at(-1)?.trim();
    if (result.status === "running" && lastLine === PROMISE) result.status = "complete";

    if (journal.start) await addWork(result, job, journal.start, journal.skills);
    const paths = result.changes.map(({ path }) => path);
    const isJudged = !result.failure && result.status !== "error" && !job.host.baselineOnly;
    if (isJudged) result.gates = await runGates(job, journal, paths);
  } catch (error) {
    if (!(error instanceof IterationError)) job.host.onReadError?.(messageOf(error));
    const unread = { kind: "withheld", message: `The work could not be read: ${messageOf(error)}` } as const;
    fail(result, error instanceof IterationError ? error.failure : unread);
  }
  if (result.failure && result.status === "complete") result.status = "running";
  return result;
}

async function addWork(result: Result, job: Job, start: Start, skills: string[]): Promise<void> {
  const { changes, leftOut, ignored } = await readWork(job, start, skills);
  result.changes = changes;
  if (ignored.length > 0) {
    const advice = "If the work needs one, change the ignore rule or add the file with `git add --force`.";
    note(result, `Git ignores these new files, so they are not in the commit: ${listed(ignored)}. ${advice}`);
  }
  if (leftOut.length === 0) return;
  const advice = "Make a smaller change, and list generated files in .gitignore.";
  const rest = changes.length > 0 ? " Every other change was kept all the same." : "";
  const message = `These files were left out for their size: ${listed(leftOut)}.${rest} ${advice}`;
  if (!start.merge) return fail(result, { kind: "withheld", message });
  // The controller drops a merge that comes with a failure.
  note(result, message);
  if (result.status === "complete") result.status = "running";
}

function fail(result: Result, failure: Failure): void {
  if (result.failure && NOT_THE_AGENTS_FAULT.includes(result.failure.kind)) note(result, failure.message);
  else result.failure = failure;
}

/** Ralph's words go first, since long notes are cut at the end. */
function note(result: Result, text: string): void {
  result.notes = `${text}\n${result.notes}`.trim();
}

function listed(paths: string[]): string {
  const more = paths.length - MAX_LISTED_PATHS;
  return paths.slice(0, MAX_LISTED_PATHS).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The result with no secret in any text, and every text within its limit. */
export function redacted({ changes, nonce, ...texts }: Result, { secrets }: Job): Result {
  // A verdict or a promise stands at the end of a message.
  const message = secrets.redact(texts.message).slice(-MAX_RESULT_TEXT);
  return { ...secrets.redactAll(texts, (text) => clip(text, MAX_RESULT_TEXT)), message, nonce, changes };
}
