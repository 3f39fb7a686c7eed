import * as z from "zod";
import { Change } from "./change.ts";
import { ItemEdits } from "../task/item.ts";
import { Proof } from "./proof.ts";
import { NewerFormat, parseStored, UnknownValue } from "./versions.ts";

export const RESULT_VERSION = 1;

/** Of the result's JSON. The largest change set that the guards let through fits, as base64. */
export const MAX_RESULT_BYTES = 40 * 1024 * 1024;
/** Of each text in a result. The worker cuts longer ones. */
export const MAX_RESULT_TEXT = 200_000;
export const MAX_RESULT_LESSONS = 20;

/** The artifact that a run uploads (its name ends in the run's attempt), and the one file in it. */
export const RESULT_ARTIFACT = "ralph-result-1";
export const RESULT_FILE = "result.json";
/** The artifact with the prompt and all that the agent printed, which is only for people. */
export const TRANSCRIPT_ARTIFACT = "ralph-transcript-1";

const Text = z.string().max(MAX_RESULT_TEXT).default("");

export const FailureKind = z.enum([
  // Only a person can fix these.
  "setup", // `setup` failed, or the agent could not be installed or started
  "auth",
  "credit",
  // These are nobody's fault, and spend no attempt.
  "usage-limit",
  "rate-limit",
  "outage",
  "cancelled",
  // These are rejections. The work so far is kept.
  "crash",
  "timeout",
  "silent",
  "context",
  "allowance",
  // So are these, but of the work only what fits the size limits is kept, or nothing.
  "unresolved", // a conflict is left
  "withheld", // it was too large, held one of the worker's secrets, or could not be stored as git would
]);
export type FailureKind = z.infer<typeof FailureKind>;

/** `message` is a sentence for a person; for `auth` it names the secret to set. `resetAt` is in epoch milliseconds. */
export const Failure = z.object({ kind: FailureKind, message: Text, resetAt: z.number().optional() });
export type Failure = z.infer<typeof Failure>;

/** What is unknown is left out. A run that ended before the agent started costs a known 0. */
export const Usage = z.object({
  /** As reported: the controller decides whether to believe it. */
  costUsd: z.number().optional(),
  notional: z.boolean().optional(),
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  /** For an agent that counts in these, and not in dollars. */
  credits: z.number().optional(),
  /** The meter saw this run's traffic. */
  metered: z.boolean().optional(),
  /** How many of the responses that it saw had no usage. */
  uncounted: z.int().min(0).optional(),
  /** Where a model has no price: what the run counted against its allowance. */
  estimateUsd: z.number().min(0).optional(),
});
export type Usage = z.infer<typeof Usage>;

/** What an iteration hands back. It is the worker's word, and nothing in it is trusted. */
export const Result = z.object({
  version: z.literal(RESULT_VERSION),
  nonce: z.string(),
  status: z.enum(["running", "complete", "waiting", "error"]),
  failure: Failure.optional(),
  changes: z.array(Change).default([]),
  /** The agent's final message. */
  message: Text,
  /** What it appended to `progress.md` and to `feedback.md`. */
  notes: Text,
  question: Text,
  /** The first line of `pr.md`, and the rest. */
  title: Text,
  description: Text,
  /** The first line of `commit.txt`. */
  subject: Text,
  /** From `replies.json`: answers by review thread. */
  replies: z.record(z.string(), Text).default({}),
  /** The entries of `lessons.md`. */
  lessons: z.array(Text).max(MAX_RESULT_LESSONS).optional(),
  /** From `items.json`. */
  items: ItemEdits.optional(),
  /** The gates that ran after the agent, with a digest of each failed one's output. */
  gates: z
    .array(z.object({ command: Text, passed: z.boolean(), output: Text, asAtBaseline: z.boolean().optional() }))
    .default([]),
  /** Fingerprints of the gates that failed before any change. Only for an order that has both `baseline` and `baselineFailures`. */
  baselineFailures: z.array(z.string().max(16)).max(1000).optional(),
  /** The answer to an order for a proof. */
  proof: Proof.optional(),
  /** What this worker can do that the first release's could not, such as `proof`. */
  capabilities: z.array(z.string().max(40)).max(40).optional(),
  usage: Usage.default({}),
  seconds: z.number().min(0).default(0),
});
export type Result = z.infer<typeof Result>;

/** How a run stands. `started` is false when the agent cannot have run, so that nothing was spent. */
export type RunState =
  | { state: "running" }
  | { state: "finished"; result: Result; transcriptId?: number }
  | { state: "lost"; started: boolean; why: string }
  /** Another try would end the same way until a person fixes something, such as a policy that forbids the run. */
  | { state: "refused"; started?: boolean; why: string };

/** A result's text as a run's state: an unsound result, or another order's, counts as lost. */
export function readResult(json: string, nonce: string): RunState {
  const lost = (why: string): RunState => ({ state: "lost", started: true, why });
  if (json.length > MAX_RESULT_BYTES) return lost(`its result is over ${MAX_RESULT_BYTES / 2 ** 20} MB`);
  try {
    const result = parseStored("result", Result, RESULT_VERSION, json);
    if (!result) return lost("its result is malformed");
    return result.nonce === nonce ? { state: "finished", result } : lost("its result belongs to another order");
  } catch (error) {
    if (!(error instanceof NewerFormat)) throw error;
    if (error instanceof UnknownValue && error.isTooLarge) return lost("its result is over a limit");
    return { state: "refused", started: true, why: error.message };
  }
}
