import * as z from "zod";
import { Status, TaskId } from "../task/names.ts";
import { Run, RunLocation } from "../task/run.ts";
import { Head, PlainFields, Spend, Turn, Verification } from "../task/task.ts";
import { ProofOutcome } from "./proof.ts";

export const LEDGER_VERSION = 1 as const;

/** `flags` and `budget` are how the stage `accepting-flags` and a spent budget are stored. */
export const StoredHold = z.object({
  kind: z.enum(["question", "plan", "flags", "slot", "day", "provider", "retry", "idle", "base", "budget"]),
  since: z.number(),
  until: z.number().optional(),
  item: z.string().optional(),
});
export type StoredHold = z.infer<typeof StoredHold>;

/**
 * A task's state as it is stored, in each record and in the pull request's body. `codec.ts` says what each key means.
 * Older releases read it too: no field may get a new value, and a new field must be one that they may safely erase.
 */
export const Ledger = z.object({
  version: z.literal(LEDGER_VERSION),
  status: Status,
  reason: z.string(),
  attempt: z.int(),
  proof: ProofOutcome.optional(),
  ...Spend.shape,
  ...PlainFields.shape,
  task: TaskId,
  cause: z.object({ kind: z.string(), commit: z.string().optional() }).optional(),
  grant: z.string().optional(),
  enlisting: z.boolean().optional(),
  planning: z.boolean().optional(),
  stoppedBy: z.enum(["label", "closed", "branch", "command", "idle"]).optional(),
  hold: StoredHold.optional(),
  otherHolds: z.array(StoredHold).optional(),
  branch: z.string(),
  start: z.string(),
  head: Head.extend({ approved: z.boolean().optional() }).optional(),
  green: z.string().optional(),
  approvedCommit: z.string().optional(),
  holder: z.string().optional(),
  trial: Verification.optional(),
  proposal: z.object({ number: z.int(), url: z.string(), draft: z.boolean() }).optional(),
  landing: z.array(TaskId).optional(),
  landable: z.boolean().optional(),
  mergeRequested: z.boolean().optional(),
  dequeuing: z.boolean().optional(),
  turn: Turn.optional(),
  onto: z.string().optional(),
  leftAt: z.string().optional(),
  ejectedAt: z.number().optional(),
  inFlight: z.array(Run.omit({ location: true }).extend({ run: RunLocation })),
});
export type Ledger = z.infer<typeof Ledger>;
