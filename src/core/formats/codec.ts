import type { Immutable } from "immer";
import type { RecordedCause } from "../task/causes.ts";
import { TaskContext } from "../task/context.ts";
import type { Hold } from "../task/hold.ts";
import { isApproved, proofOf, questionsOf, verificationOf } from "../task/queries.ts";
import { attemptOf, awaitsLabel, hasEnded, reasonOf, statusOf, stopCauseOf } from "../task/status.ts";
import {
  type BranchWork,
  type Lifecycle,
  PlainFields,
  Spend,
  type Stage,
  type Task,
  Verification,
} from "../task/task.ts";
import { type Ledger, LEDGER_VERSION, StoredHold } from "./ledger.ts";
import { StoredContext } from "./task-context.ts";

const EMPTY_CONTEXT = StoredContext.parse({ version: 1 });

/** The fields of `from` that a schema names. */
const pick = <From, Key extends string>(from: From, { shape }: { shape: Record<Key, unknown> }) =>
  Object.fromEntries(Object.entries(from as object).filter(([key]) => key in shape)) as Pick<From, Key & keyof From>;

/** What other programs may rely on, in the ledger and in `--json`. */
export const publicFieldsOf = (task: Task) => ({
  ...{ version: LEDGER_VERSION, status: statusOf(task), reason: reasonOf(task), attempt: attemptOf(task) },
  ...{
    maxAttempts: task.maxAttempts,
    iteration: task.iteration,
    costUsd: task.spend.costUsd,
    proof: proofOf(task)?.outcome,
  },
});

export function encodeLedger(task: Task): Immutable<Ledger> {
  const { lifecycle, branch, merge } = task;
  const cause: Partial<RecordedCause> = lifecycle.cause;
  const verification = verificationOf(task);
  const [hold, ...otherHolds] = encodeHolds(task);
  return {
    ...publicFieldsOf(task),
    ...pick(task, PlainFields),
    ...task.spend,
    task: task.id,
    cause: cause.kind && { kind: cause.kind, commit: cause.commit },
    grant: task.triggerLabelId,
    enlisting: awaitsLabel(task) || undefined,
    planning: task.stage === "planning" || undefined,
    stoppedBy: stopCauseOf(task),
    hold,
    otherHolds: otherHolds.length ? otherHolds : undefined,
    branch: branch.name,
    start: branch.start,
    head: branch.head && { ...branch.head, approved: isApproved(task) || undefined },
    green: branch.green,
    approvedCommit: isApproved(task) ? undefined : branch.approved,
    holder: branch.work.item,
    trial: verification && pick(verification, Verification),
    proposal: task.pullRequest,
    landing: merge.order,
    landable: merge.possible,
    mergeRequested: merge.request === "requested" || undefined,
    dequeuing: merge.request === "withdrawn" || undefined,
    turn: merge.turn,
    onto: merge.onto,
    leftAt: merge.leftAt,
    ejectedAt: merge.ejectedAt,
    inFlight: task.runs.map(({ location, ...run }) => ({ ...run, run: location })),
  };
}

/** The first release keeps only the first of these, which is the one that it would be worst to lose. */
function encodeHolds({ holds, stage, lifecycle, updatedAt }: Task): StoredHold[] {
  const kind = lifecycle.cause.kind === "budget-spent" ? "budget" : stage === "accepting-flags" && "flags";
  return [...(kind ? [{ kind, since: updatedAt } as const] : []), ...holds.map((hold) => pick(hold, StoredHold))];
}

/** The first release knows of no other base than the default branch, unless a pull request names one. */
const mayGoToWrongBase = ({ base, choices, pullRequest }: Task) => !pullRequest && Boolean(base ?? choices?.problem);

export function encodeContext(task: Task): Immutable<StoredContext> {
  const { specFiles: context, handledComments: heard, pullRequestText: pitch, ...sameKeys } = pick(task, TaskContext);
  const [question, ...others] = questionsOf(task).map(({ text }) => text);
  return {
    // The first release would forget a patch and call the work ready without it, or begin before its blockers.
    version: mayGoToWrongBase(task) || task.patch || (task.blockedBy && !hasEnded(task)) ? 2 : 1,
    ...sameKeys,
    context,
    heard,
    pitch,
    question,
    otherQuestions: others.length ? others : undefined,
  };
}

/** Without its context, a task has no texts: that is enough to count its slot and its spend, or to report on it. */
export function decodeTask(ledger: Immutable<Ledger>, stored: Immutable<StoredContext> = EMPTY_CONTEXT): Task {
  const { head: { approved, ...head } = { sha: "", at: 0 } } = ledger;
  return {
    ...pick(ledger, PlainFields),
    ...pick(stored, TaskContext),
    specFiles: stored.context,
    handledComments: stored.heard,
    pullRequestText: stored.pitch,
    id: ledger.task,
    triggerLabelId: ledger.grant,
    lifecycle: decodeLifecycle(ledger),
    stage: decodeStage(ledger),
    holds: decodeHolds(ledger, stored),
    runs: ledger.inFlight.map(({ run: location, ...run }) => ({ ...run, location })),
    spend: pick(ledger, Spend),
    branch: {
      name: ledger.branch,
      start: ledger.start,
      head: ledger.head && head,
      work: decodeWork(ledger),
      green: ledger.green,
      approved: approved ? head.sha : ledger.approvedCommit,
    },
    pullRequest: ledger.proposal,
    merge: {
      request: ledger.dequeuing ? "withdrawn" : ledger.mergeRequested ? "requested" : undefined,
      turn: ledger.turn,
      onto: ledger.onto,
      leftAt: ledger.leftAt,
      ejectedAt: ledger.ejectedAt,
      order: ledger.landing,
      possible: ledger.landable,
    },
  };
}

/** Anyone may have written the ledger in a body, so the task gets no authority from it beyond a writer's own label. */
export const decodeShownTask = (ledger: Ledger, id: Task["id"], { byWriter }: { byWriter: boolean }): Task =>
  decodeTask({
    ...ledger,
    task: id,
    grant: byWriter ? ledger.grant : undefined,
    origin: undefined,
    enlisting: undefined,
    watch: undefined,
    lessons: undefined,
    next: undefined,
  });

function decodeLifecycle({
  status,
  reason,
  hold,
  stoppedBy = "command",
  enlisting,
  ...ledger
}: Immutable<Ledger>): Lifecycle {
  // Rules only ever ask whether the kind is one that they know, so a later release's kind is harmless.
  const kind = (
    hold?.kind === "budget" && status === "blocked" ? "budget-spent" : ledger.cause?.kind
  ) as RecordedCause["kind"];
  const cause = { kind, status, reason, commit: ledger.cause?.commit };
  if (status === "blocked") return { kind: status, cause, awaitingLabel: enlisting };
  if (status === "stopped") return { kind: status, by: stoppedBy, cause };
  if (status === "merged") return { kind: status, cause };
  return { kind: enlisting ? "awaiting-label" : "active", cause };
}

function decodeStage({ status, hold, planning, items }: Immutable<Ledger>): Stage {
  if (status === "ready") return "ready";
  if (hold?.kind === "flags") return "accepting-flags";
  if (planning) return "planning";
  return items.length ? "building" : "reading";
}

function decodeHolds({ hold, otherHolds = [] }: Immutable<Ledger>, stored: Immutable<StoredContext>): Hold[] {
  const texts = [stored.question, ...(stored.otherQuestions ?? [])];
  return [...(hold ? [hold] : []), ...otherHolds].flatMap(({ kind, since, until, item }): Hold | [] => {
    if (kind === "flags" || kind === "budget") return [];
    return kind === "question" ? { kind, since, item, text: texts.shift() ?? "" } : { kind, since, until };
  });
}

function decodeWork({ trial, holder }: Immutable<Ledger>): BranchWork {
  if (trial) return { kind: "verifying", ...trial };
  return holder === undefined ? { kind: "clean" } : { kind: "unfinished", item: holder };
}
