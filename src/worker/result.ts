import type { Change } from "../core/formats/change.ts";
import { MAX_RESULT_TEXT, RESULT_VERSION, type FailureKind, type Result } from "../core/formats/result.ts";
import { clip } from "../core/text/sanitize.ts";
import type { AgentOutcome } from "./agents/outcome.ts";
import { runGates } from "./gates.ts";
import { IterationError, messageOf } from "./errors.ts";
import type { Job } from "./job.ts";
import type { Journal } from "./journal.ts";
import { removeSkills } from "./skills.ts";
import { ignoreState, readState } from "./state-files.ts";
import { changesSince } from "./tree/changes.ts";
import { restoreGitLink } from "./tree/checkout.ts";
import { checkMerge } from "./tree/merge.ts";

const PROMISE = "<promise>COMPLETE</promise>";

/** What these call for does not depend on the work, so they are reported even when that is unfit too. */
const NOT_THE_AGENTS_FAULT: FailureKind[] = [
  "setup",
  "auth",
  "credit",
  "usage-limit",
  "rate-limit",
  "outage",
  "cancelled",
];

export function blankResult(nonce: string): Result {
  const texts = { message: "", notes: "", question: "", title: "", description: "" };
  const nothing = { changes: [], replies: {}, gates: [], usage: { costUsd: 0 }, seconds: 0 };
  return { version: RESULT_VERSION, nonce, status: "running", ...texts, ...nothing };
}

/** Everything that comes after the agent. */
export async function collectResult(job: Job, journal: Journal, outcome: AgentOutcome): Promise<Result> {
  const { dir, order } = job;
  const result: Result = { ...blankResult(order.nonce), ...outcome };
  try {
    restoreGitLink(dir, journal.gitLink);
    removeSkills(dir, journal.skills);
    ignoreState(dir);
    const { usage, ...state } = readState(dir, order);
    Object.assign(result, state);
    // Only a command agent has no other way to report its cost.
    if (usage && typeof order.casting.agent !== "string") result.usage = usage;
    const lastLine = outcome.message.trimEnd().split("\n").at(-1)?.trim();
    if (result.status === "running" && lastLine === PROMISE) result.status = "complete";

    if (!job.readOnly) result.changes = await fitChanges(job, journal);
    const paths = result.changes.map(({ path }) => path);
    const isJudged = !result.failure && result.status !== "error" && !job.host.baselineOnly;
    if (isJudged) result.gates = await runGates(order.gates, paths, job);
  } catch (error) {
    const unread = { kind: "withheld", message: `The work could not be read: ${messageOf(error)}` } as const;
    const failure = error instanceof IterationError ? error.failure : unread;
    if (!result.failure || !NOT_THE_AGENTS_FAULT.includes(result.failure.kind)) result.failure = failure;
  }
  if (result.failure && result.status === "complete") result.status = "running";
  return result;
}

async function fitChanges({ dir, order, secrets }: Job, { outset, conflicts }: Journal): Promise<Change[]> {
  const changes = await changesSince(dir, outset);
  if (order.mergeWith) await checkMerge(dir, order.mergeWith, conflicts, changes);
  const leak = changes.find(
    (change) =>
      secrets.foundIn(change.path) || ("content" in change && secrets.foundIn(Buffer.from(change.content, "base64"))),
  );
  if (!leak) return changes;
  throw new IterationError(
    "withheld",
    `${leak.path} holds one of this run's secrets, so the work was withheld. Keep keys out of files.`,
  );
}

/** The result with no secret in any text, and every text within its limit. */
export function redacted({ changes, nonce, ...texts }: Result, { secrets }: Job): Result {
  // A verdict or a promise stands at the end of a message.
  const message = secrets.redact(texts.message).slice(-MAX_RESULT_TEXT);
  return { ...secrets.redactAll(texts, (text) => clip(text, MAX_RESULT_TEXT)), message, nonce, changes };
}
