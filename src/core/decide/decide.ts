import { recordedCause } from "../messages/reasons.ts";
import { holdOf } from "../task/queries.ts";
import { isActive, isRunning } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { outboxUpdated } from "../task/transitions/conversation.ts";
import { activityChanged, causeRecorded, recordCreated } from "../task/transitions/lifecycle.ts";
import { isSame } from "../task/transitions/transition.ts";
import { checksOf, contextFor, type DecisionContext, MISSING_FACT, type Wait } from "./context.ts";
import type { Effect, Notification, Operation } from "./effects.ts";
import { admit, explainNoTask } from "./intake/admit.ts";
import { applyChoices } from "./intake/read-choices.ts";
import { notifyOtherTasks, notifyPeople } from "./notifications.ts";
import { RULES } from "./rules.ts";
import type { FactRequest, Snapshot } from "./snapshot.ts";
import { evaluate, type Evaluation, firstOf, type Rule } from "./step.ts";

export interface Decision {
  /** The next record, to be appended before anything is done but the start of a run. Absent if nothing changed. */
  record?: { task: Task; transitions: string[] };
  /** The task as the operation is to show it, where its record can wait. */
  unrecorded?: Task;
  /** After it, the task is looked at again. */
  operation?: Operation;
  notifications: Notification[];
  /** When to look again, if nothing prompts it sooner. */
  wakeAt?: number;
}

/** Two controllers could each do these, so they are left to the one that wrote the latest record. */
const UNREPEATABLE: Effect["kind"][] = ["say", "rerun", "delegate"];

/** What follows from these can be worked out again: from a run's result and its commit's trailer, or from CI's checks. */
const DERIVED: (string | undefined)[] = ["runSettled", "greenChanged"];

/** Far more than the longest list needs. Rules that never come to rest are a bug, and must not hang the controller. */
const MAX_ROUNDS = 20_000;

/** What to do about a task; or, where that depends on facts not yet read, which to read. */
export function decide(snapshot: Snapshot, now: number): Decision | { missing: FactRequest[] } {
  const task = snapshot.recorded ?? admit(snapshot, now);
  if (!task) return { notifications: explainNoTask(snapshot, now) };
  const missing: FactRequest[] = [];
  try {
    const context = contextFor(snapshot, task, now, missing);
    const evaluation = applyRules(context);
    if (onlyFollowsBase(evaluation))
      return conclude({ context: { ...evaluation.context, task, tip: context.tip }, transitions: [] });
    if (!recordCanWait(evaluation)) return conclude(evaluation);
    const { task: unrecorded } = evaluate({ context: evaluation.context, transitions: [] }, recordCause).context;
    return { operation: evaluation.operation, unrecorded, notifications: [] };
  } catch (error) {
    if (error === MISSING_FACT) return { missing };
    throw error;
  }
}

/** A task in the queue starts from wherever the base then is, so a record for each merge before it would be wasted. */
const onlyFollowsBase = ({ context, operation, transitions }: Evaluation) =>
  !operation && !!holdOf(context.task, "slot") && transitions.join() === "baseMoved";

/** Where what can be worked out again leads to an operation that is safe to repeat, one record after it does for both. */
function recordCanWait({ context, operation, transitions }: Evaluation): boolean {
  if (operation?.kind === "publish") return transitions.every((name) => name === "runSettled");
  if (!DERIVED.includes(transitions[0]) || transitions.includes("commentHandled")) return false;
  // Out of draft, a skipped check is no longer green, so the reviewer's approval would not follow again.
  if (operation?.kind === "undraft") return !checksOf(context, context.tip).some(({ state }) => state === "skipped");
  return operation?.kind === "openPullRequest";
}

/** A record that changes nothing but who holds the lease. */
export function leaseRecord(snapshot: Snapshot, now: number): Task | undefined {
  const task = snapshot.recorded ?? admit(snapshot, now);
  const before = task && { context: contextFor(snapshot, task, now, []), transitions: [] };
  return before && evaluate(before, [!snapshot.recorded && recordCause, createRecord]).context.task;
}

/** Starts again from the first rule whenever one has changed the task. */
function applyRules(context: DecisionContext): Evaluation {
  const transitions: string[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    context = applyChoices(context);
    const after = evaluate({ context, transitions: [] }, firstOf(...RULES));
    transitions.push(...after.transitions);
    if (after.operation || after.context.task === context.task) return { ...after, transitions };
    context = { ...after.context, waits: [] };
  }
  throw new Error("The rules did not come to rest.");
}

/** Of all that the task waits for, people are told first of a run, then of anything else that is running, then of a question. */
const showActivity: Rule = ({ waits }) => {
  const causes = waits.flatMap(({ cause }) => cause ?? []);
  const isQuestion = (cause: Wait["cause"]) => cause && "hold" in cause && cause.hold.kind === "question";
  const cause =
    causes.find(({ kind }) => kind === "working") ?? causes.find(isRunning) ?? causes.find(isQuestion) ?? causes[0];
  return cause && activityChanged(cause);
};

const recordCause: Rule = (context) =>
  causeRecorded(
    recordedCause(context),
    (isActive(context.task) || !context.task.seq ? context.settings : context.task).maxAttempts,
  );

function conclude({ operation, ...evaluation }: Evaluation): Decision {
  const { context } = evaluate({ context: evaluation.context, transitions: [] }, [
    !operation && showActivity,
    recordCause,
  ]);
  const { task, snapshot, host, now } = context;
  const forOtherTasks = notifyOtherTasks(context);
  const earliest = (...more: number[]) =>
    [...context.waits.map(({ until = 0 }) => until), ...more].filter((time) => time > now).sort((a, b) => a - b)[0];
  const decision = ({ recording }: { recording: boolean }): Decision => {
    const next = recording ? evaluate({ context, transitions: [] }, createRecord).context : context;
    return {
      record: recording ? { task: next.task, transitions: evaluation.transitions } : undefined,
      operation,
      notifications: [...(operation ? [] : notifyPeople(next)), ...forOtherTasks],
      wakeAt: earliest(...(operation ? [] : unpostedTimes(next))),
    };
  };
  if (!isSame(task, snapshot.recorded)) return decision({ recording: true });

  const unchanged = decision({ recording: false });
  const leaseEnds = task.updatedAt + host.leaseMs;
  // A lease that is about to end is renewed before it is used, since another controller may be waiting for its end.
  if (holdsLease(context) && (!host.leaseMs || now < leaseEnds - host.leaseMs / 4)) return unchanged;
  const effects = operation ? [operation] : unchanged.notifications;
  // Until there is a pull request, showing the report may mean posting a comment.
  const posts = context.tracker.shown.report === undefined && !task.pullRequest;
  const risky = effects.some(({ kind }) => UNREPEATABLE.includes(kind) || (kind === "show" && posts));
  if (!holdsLease(context) && now < leaseEnds && (risky || (!operation && effects.length))) {
    return { notifications: [], wakeAt: earliest(leaseEnds, unchanged.wakeAt ?? 0) };
  }
  return risky ? decision({ recording: true }) : unchanged;
}

const holdsLease = ({ task, host }: DecisionContext) => task.writer.startsWith(`${host.id}.`);

const unpostedTimes = ({ task, tracker }: DecisionContext) =>
  task.outbox.flatMap(({ id, at }) => (tracker.shown.notes.includes(id) ? [] : at));

const createRecord: Rule = (context) => {
  const { task, snapshot, tracker, host, now } = context;
  // The last record's writer may be in the middle of posting its comments, so they stay its own until its lease ends.
  const inherited = holdsLease(context) ? [] : (snapshot.recorded?.outbox ?? []).map(({ id }) => id);
  return [
    outboxUpdated({ posted: tracker.shown.notes, inherited, leaseEnds: task.updatedAt + host.leaseMs }, now),
    recordCreated(`${host.id}.${snapshot.nonce}`, now),
  ];
};
