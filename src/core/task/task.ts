import type { Immutable } from "immer";
import * as z from "zod";
import { Choices } from "../settings/choices.ts";
import type { Activity, BlockCause, RecordedCause, StopCause } from "./causes.ts";
import type { TaskContext } from "./context.ts";
import type { Hold } from "./hold.ts";
import { Item } from "./item.ts";
import { Iterations, Mode, TaskId } from "./names.ts";
import { ProofRun } from "./proof.ts";
import { HistoryRow, type Run } from "./run.ts";
import { Watch } from "./watch.ts";

/** Whether Ralph may act on the task at all, and why. */
export type Lifecycle =
  /** Ralph opened the task, or was told to retry it, and has yet to put the `ralph` label on it. */
  | { kind: "awaiting-label"; cause: Activity | RecordedCause }
  | { kind: "active"; cause: Activity | RecordedCause }
  /** Only a writer can make it go on. It still follows its branch and its pull request. */
  | { kind: "blocked"; cause: BlockCause | RecordedCause; awaitingLabel?: boolean }
  | { kind: "stopped"; by: StopCause; cause: { kind: "stopped"; by: StopCause } | RecordedCause }
  | { kind: "merged"; cause: { kind: "merged" } | RecordedCause };

/** How far the work has come. Only an active task is ever `ready`. */
export type Stage = "reading" | "planning" | "building" | "accepting-flags" | "ready";

/** Work that waits for CI's verdict, and then perhaps for a review. */
export const Verification = z.object({
  item: z.string(),
  /** The builder's iteration that is being judged. Absent after a person's push, which spends no attempt. */
  iteration: z.int().optional(),
  complete: z.boolean(),
  changed: z.boolean(),
  /** Whether each reviewer that has answered approved, by focus. */
  reviews: z.record(z.string(), z.boolean()).default({}),
});
export type Verification = Immutable<z.infer<typeof Verification>>;

/** Unfinished work on the branch belongs to one item, so that a failure is never shared between items. */
export type BranchWork =
  { kind: "clean"; item?: undefined } | { kind: "unfinished"; item: string } | ({ kind: "verifying" } & Verification);

/** The branch's head as Ralph last saw it, and what holds for that commit alone. */
export const Head = z.object({
  sha: z.string(),
  /** When CI last had cause to start on it. */
  at: z.number(),
  /** When it was first seen. */
  seenAt: z.number().optional(),
  /** The head before it, which a lagging read may still return. */
  previous: z.string().optional(),
  /** The builder's iteration that a failure on it is charged to, until the task is ready. */
  iteration: z.int().optional(),
  /** Ids of the failed checks that were re-run. */
  rerun: z.array(z.string()).optional(),
  /** It was red when a writer said `retry`. */
  outdated: z.boolean().optional(),
  /** The builder's iteration that last changed the pull request's text. */
  reworded: z
    .object({
      iteration: z.int(),
      /** Ids of the checks that had seen the old text, and not passed. */
      checks: z.array(z.string()),
      /** The edit has yet to be made. */
      due: z.boolean().optional(),
      /** It is not the first to have done so on this commit. */
      again: z.boolean().optional(),
    })
    .optional(),
  /** Its CI began while the pull request was a draft, which it no longer is. */
  ranAsDraft: z.boolean().optional(),
  /** A writer accepted this commit's flags. */
  accepted: z.boolean().optional(),
});

export const Spend = z.object({
  /** What is known to have been spent. */
  costUsd: z.number(),
  /** This task's own budget, in place of the settings'. */
  budgetUsd: z.number().optional(),
  /** Reservations that are kept because their runs' cost is unknown. */
  heldUsd: z.number().default(0),
  /** How many iterations have an unknown cost. */
  unpriced: z.int().default(0),
  /** How many iterations the meter did not see, and how many responses that it saw had no usage. */
  unmetered: z.int().optional(),
  uncounted: z.int().optional(),
  /** A subscription paid, so dollars are what the tokens would have cost. */
  notional: z.boolean().optional(),
  /** By UTC day, for the latest days. */
  spentByDay: z.record(z.string(), z.number()).default({}),
  spentByModel: z.record(z.string(), z.number()).default({}),
  heldToday: z.object({ day: z.string(), usd: z.number() }).optional(),
});
export type Spend = Immutable<z.infer<typeof Spend>>;

/** Where a task that Ralph opened itself came from. */
export const Origin = z.object({
  loop: z.string().optional(),
  parent: TaskId.optional(),
  /** Ralph opened the issue, so it may close it when there is nothing to do. */
  filed: z.boolean().optional(),
  /** No writer asked for it just now, so `maxReady` may hold it back. */
  unasked: z.boolean().optional(),
  /** The task list that this research writes is started without anyone's asking. */
  handOver: z.boolean().optional(),
  autoMerge: z.boolean(),
  notify: z.array(z.string()).default([]),
});
export type Origin = Immutable<z.infer<typeof Origin>>;

/** A task's place among those that take turns to be brought up to date with their base, and to merge. */
export const Turn = z.object({
  /** The name of the base branch. */
  base: z.string(),
  /** The task's `builds` when it joined the line. */
  builds: z.int(),
  since: z.number(),
  /** How many turns it has had. */
  updates: z.int(),
  /** The base commits that it had been updated to when a person pushed past them. */
  overtaken: z.array(z.string()),
  /** The head that its latest turn was to update, and when that turn ends. Both are absent while it waits. */
  head: z.string().optional(),
  until: z.number().optional(),
});
export type Turn = Immutable<z.infer<typeof Turn>>;

/** The task list that merged research wrote. Once it is `wanted`, it gets an issue: the task with that `key`. */
const NextTask = z.object({
  list: z.string(),
  /** `by` is absent when a loop's settings ask for it. */
  wanted: z.object({ by: z.string().optional() }).optional(),
  key: z.string().optional(),
});

/** The fields that the ledger stores as they are. */
export const PlainFields = z.object({
  maxAttempts: z.int(),
  /** How many runs have been started, in every role. */
  iteration: z.int(),
  title: z.string(),
  /** The number of the latest record, from 1. */
  seq: z.int(),
  /** `<controller>.<nonce>`: unique to the record, and names the controller that holds the lease. */
  writer: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),
  asker: z.string(),
  origin: Origin.optional(),
  mode: Mode,
  iterations: Iterations,
  /** The branch that the work is for, unless that is the default branch. */
  base: z.string().optional(),
  choices: Choices.optional(),
  /** A writer asked for this commit of the base to be merged into the branch. `since` is when GitHub was first asked. */
  update: z.object({ commit: z.string(), since: z.number().optional() }).optional(),
  /** A writer gave directions that no run has been sent yet. */
  directed: z.boolean().optional(),
  /** The reviewers that the settings name have been asked. */
  reviewersAsked: z.boolean().optional(),
  /** The last builder's iteration whose work people have been told is ready. */
  announced: z.int().optional(),
  /** Empty until the task has been read, or planned. */
  items: z.array(Item),
  /** How many iterations `maxIterations` leaves out, such as those before a `retry`. */
  renewedAt: z.int().default(0),
  /** The attempts that a writer's word has taken off the items' counters, or sent back. Only `ralph report` reads it. */
  earlierAttempts: z.int().optional(),
  /** How many builders' results have been used, which a number in `iterations` limits. */
  builds: z.int().default(0),
  /** Runs lost, answers malformed and iterations idle, each in a row; and since when a usage limit has held. */
  streaks: z.object({ lost: z.int(), malformed: z.int(), idle: z.int(), limitedSince: z.number().optional() }),
  /** What the latest result said that its worker can do. */
  workerCapabilities: z.array(z.string()).optional(),
  proofRun: ProofRun.optional(),
  /** The latest iterations, oldest first. */
  history: z.array(HistoryRow),
  /** Only a task that Ralph merged has one. */
  watch: Watch.optional(),
  /** The open issues that the task waits for before it begins. One in another repository is 0. */
  blockedBy: z.array(z.int()).optional(),
  /** What its builders learned. They reach other tasks once this one is merged. */
  lessons: z.array(z.string()).optional(),
  next: NextTask.optional(),
});

/** All that Ralph knows of a task. Rules read it, and only the transitions in this folder make a new one. */
export type Task = Immutable<
  z.infer<typeof PlainFields> &
    TaskContext & {
      id: TaskId;
      /** Which applying of the `ralph` label the task runs under. */
      triggerLabelId?: string;
      lifecycle: Lifecycle;
      stage: Stage;
      holds: Hold[];
      /** The runs that have been started and whose results have not been used yet. */
      runs: Run[];
      spend: Spend;
      branch: {
        name: string;
        /** The base commit that the work began from. */
        start: string;
        head?: z.infer<typeof Head>;
        work: BranchWork;
        /** The last commit that was green, or the start. Absent once someone else has pushed on top of it. */
        green?: string;
        /** The last commit at which a reviewer had approved all of the change. */
        approved?: string;
      };
      pullRequest?: { number: number; url: string; draft: boolean };
      merge: {
        /** `requested` once Ralph has asked for the merge, and `withdrawn` until it has left the merge queue again. */
        request?: "requested" | "withdrawn";
        /** When the merge queue last ejected the pull request. */
        ejectedAt?: number;
        /** The order in which linked tasks merge. Only the first one sets it, and only when auto-merge applies. */
        order?: TaskId[];
        /** Nothing but its linked tasks keeps it from merging. */
        possible?: boolean;
        /** The head of which people were last told that it is outside the policy. */
        leftAt?: string;
        turn?: Turn;
        /** The base commit that Ralph last set out to merge onto, by which other tasks tell its merge from a push. */
        onto?: string;
      };
    }
>;
