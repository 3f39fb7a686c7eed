import * as z from "zod";
import { Item } from "../task/item.ts";
import { Iterations, Mode, Role, Status, TaskId } from "../task/names.ts";

export const LEDGER_VERSION = 1;

/** The workflow run, or local process, that carries out an order. */
export const RunLocation = z.object({ id: z.string().optional(), url: z.string().optional() });
export type RunLocation = z.infer<typeof RunLocation>;

/** An order that has been issued and whose result has not been used yet. */
export const Run = z.object({
  nonce: z.string(),
  /** The record that holds the order. */
  seq: z.int(),
  iteration: z.int(),
  role: Role,
  item: z.string(),
  attempt: z.int(),
  commit: z.string(),
  /** The base commit that the builder merges. */
  mergeWith: z.string().optional(),
  /** A panel reviewer's focus. */
  focus: z.string().optional(),
  model: z.string(),
  reservedUsd: z.number(),
  at: z.number(),
  run: RunLocation,
  /** It carried a writer's fresh directions, so it may drop and reorder items. */
  directed: z.boolean().optional(),
  /** Ralph asked for the run to end. */
  cancelled: z.boolean().optional(),
  /** When Ralph cancelled it for outliving every time-out. */
  cutOffAt: z.number().optional(),
  /** The run is over and paid for; its result waits for its turn on the branch. */
  settled: z.boolean().optional(),
});
export type Run = z.infer<typeof Run>;

/** Work on the branch that waits for a verdict, and then perhaps for a review. */
export const Verification = z.object({
  item: z.string(),
  /** Absent when no builder's result is on trial (a person pushed, say), so that no attempt is spent. */
  iteration: z.int().optional(),
  complete: z.boolean(),
  changed: z.boolean(),
  /** The reviewers of the head that have answered, by focus. */
  reviews: z.record(z.string(), z.boolean()).default({}),
});
export type Verification = z.infer<typeof Verification>;

/** Why nothing is being ordered. A hold with `until` ends by itself. */
export const Hold = z.object({
  kind: z.enum(["question", "plan", "flags", "slot", "day", "provider", "retry", "idle", "base", "budget"]),
  since: z.number(),
  until: z.number().optional(),
});
export type Hold = z.infer<typeof Hold>;

/** One iteration, as the report shows it. */
export const Row = z.object({
  iteration: z.int(),
  role: Role,
  item: z.string(),
  model: z.string(),
  url: z.string().optional(),
  commit: z.string().optional(),
  outcome: z.string(),
  /** Absent when unknown. */
  costUsd: z.number().optional(),
  tokens: z.number().optional(),
  seconds: z.number().optional(),
});
export type Row = z.infer<typeof Row>;

/** Who gave a task that Ralph opened itself its authority. */
export const Origin = z.object({
  loop: z.string().optional(),
  parent: TaskId.optional(),
  /** Ralph opened the issue, so it may close it when there is nothing to do. */
  filed: z.boolean().optional(),
  autoMerge: z.boolean(),
  notify: z.array(z.string()).default([]),
});
export type Origin = z.infer<typeof Origin>;

/** The branch's head as Ralph last saw it, and what holds for that commit alone. */
const Head = z.object({
  sha: z.string(),
  /** When it was first seen, or CI last had cause to start on it. */
  at: z.number(),
  /** The head before it, which a lagging read may still return. */
  previous: z.string().optional(),
  /** The builder's iteration that answers for it, until the task is ready. */
  iteration: z.int().optional(),
  /** The failed checks that were re-run. */
  rerun: z.array(z.string()).optional(),
  /** Its CI began while the pull request was a draft, which it no longer is. */
  ranAsDraft: z.boolean().optional(),
  /** The reviewer approved the whole change at this commit. */
  approved: z.boolean().optional(),
  /** A writer accepted this commit's flags. */
  accepted: z.boolean().optional(),
});

/** A task's state. It stays small enough for a pull request's body however long the task runs. */
export const Ledger = z.object({
  version: z.literal(LEDGER_VERSION),
  status: Status,
  reason: z.string(),
  attempt: z.int(),
  maxAttempts: z.int(),
  iteration: z.int(),
  costUsd: z.number(),

  task: TaskId,
  title: z.string(),
  /** The number of this version's record, from 1. */
  seq: z.int(),
  /** Unique to this record, as `<controller>.<nonce>`: it names who holds the lease. */
  writer: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),

  asker: z.string(),
  /** The act, such as a labelling, that the task runs under. */
  grant: z.string().optional(),
  origin: Origin.optional(),
  /** Ralph itself must mark the task as wanted. */
  enlisting: z.boolean().optional(),
  mode: Mode,
  iterations: Iterations,
  planning: z.boolean().optional(),
  stoppedBy: z.enum(["label", "closed", "branch", "command", "idle"]).optional(),
  hold: Hold.optional(),
  /** A writer's directions wait for an agent. */
  directed: z.boolean().optional(),

  branch: z.string(),
  /** The base commit that the work began from. */
  start: z.string(),
  head: Head.optional(),
  /** The last commit that was green, or the start. Absent once someone else has pushed on top of it. */
  green: z.string().optional(),
  /** The last commit at which a reviewer had approved all of the change. */
  approvedCommit: z.string().optional(),
  /** The item whose unfinished work is on the branch. No other item's result is folded meanwhile. */
  holder: z.string().optional(),
  proposal: z.object({ number: z.int(), url: z.string(), draft: z.boolean() }).optional(),
  /** The order in which linked tasks merge. Only the first one sets it, and only when auto-merge applies. */
  landing: z.array(TaskId).optional(),
  /** A linked task that could merge at once. */
  landable: z.boolean().optional(),
  /** Ralph has asked for the merge, so a place in the merge queue is Ralph's to give up. */
  mergeRequested: z.boolean().optional(),
  /** The merge is no longer wanted, and the pull request is still in the merge queue. */
  dequeuing: z.boolean().optional(),
  /** The reviewers that the settings name have been asked. */
  reviewersAsked: z.boolean().optional(),
  /** The last builder's iteration whose work people have been told is ready. */
  announced: z.int().optional(),
  /** When the merge queue last ejected the pull request. */
  ejectedAt: z.number().optional(),

  /** Empty until the task has been read, or planned. */
  items: z.array(Item),
  inFlight: z.array(Run),
  trial: Verification.optional(),
  /** The iterations that the cap leaves out, such as those before a `retry`; and the builders' results since one. */
  renewedAt: z.int().default(0),
  builds: z.int().default(0),
  /** Runs lost, answers malformed and iterations idle, each in a row; and since when a usage limit has held. */
  streaks: z.object({ lost: z.int(), malformed: z.int(), idle: z.int(), limitedSince: z.number().optional() }),

  /** This task's own budget, in place of the settings'. */
  budgetUsd: z.number().optional(),
  /** Reservations kept for runs whose cost is unknown. */
  heldUsd: z.number().default(0),
  /** How many iterations have an unknown cost. */
  unpriced: z.int().default(0),
  /** A subscription paid, so dollars are what the tokens would have cost. */
  notional: z.boolean().optional(),
  /** Known spend by UTC day (the latest days) and by model; and today's kept reservations. */
  spentByDay: z.record(z.string(), z.number()).default({}),
  spentByModel: z.record(z.string(), z.number()).default({}),
  heldToday: z.object({ day: z.string(), usd: z.number() }).optional(),
  /** The latest iterations, oldest first. */
  history: z.array(Row),
});
export type Ledger = z.infer<typeof Ledger>;
