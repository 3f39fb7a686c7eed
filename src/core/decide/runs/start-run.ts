import { agentChoiceFor, topRung } from "../../agents/agent-choice.ts";
import { ROLES, writes } from "../../agents/roles.ts";
import { allowanceOf, spentInAll, spentOn } from "../../budget/allowance.ts";
import type { Order } from "../../formats/order.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { explain } from "../../messages/reasons.ts";
import { type Assignment, promptFor } from "../../prompts/prompt.ts";
import { roomForReview } from "../../schedule/attention.ts";
import { nextInQueue } from "../../schedule/due.ts";
import type { Activity, BlockCause } from "../../task/causes.ts";
import type { Hold } from "../../task/hold.ts";
import { WHOLE } from "../../task/item.ts";
import { activeRuns, holdOf, specOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { statusOf } from "../../task/status.ts";
import { holdAdded, holdsReleased } from "../../task/transitions/holds.ts";
import { runStarted } from "../../task/transitions/runs.ts";
import { clip } from "../../text/sanitize.ts";
import { dayOf, startOfNextDay } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { budgetOf, linkedTasks, parentOf } from "../lifecycle/linked-tasks.ts";
import { lessonsFor } from "../results/lessons.ts";
import { block } from "../say.ts";
import { type Rule, type Step, wait } from "../step.ts";

const ITERATIONS_PER_ITEM = 5;

const iterationCap = ({ task, settings }: DecisionContext) =>
  settings.maxIterations + ITERATIONS_PER_ITEM * Math.max(0, task.specs.length - 1);

export const iterationsLeft = (context: DecisionContext): number =>
  iterationCap(context) - (context.task.iteration - context.task.renewedAt);

/** The only way to a run, and so the one place where every hold and every cap is checked. */
export const startRun =
  (assignment: Assignment): Rule =>
  (context) => {
    const { task, tracker, settings, now, fact, prefetch } = context;
    if (tracker.paused) return wait({ kind: "interrupted" });
    const parent = parentOf(context);
    if (parent?.lifecycle.kind === "stopped") return wait({ kind: "linked-task", task: parent.id, status: "stopped" });
    const hold = task.holds.find((one) => holdsBack(one, assignment, now));
    if (hold) return wait({ kind: "held", hold }, hold.until);

    const { iterations } = task;
    const builds = task.builds + task.runs.filter(({ role }) => writes(role)).length;
    if (writes(assignment.role) && typeof iterations === "number" && builds >= iterations) {
      return blockOnceQuiet({ kind: "iterations-ran", limit: iterations });
    }
    if (iterationsLeft(context) <= 0)
      return blockOnceQuiet({ kind: "out-of-iterations", limit: iterationCap(context) });

    prefetch("peers");
    const pause = fact("pause");
    if (pause) return waitOutOfLine({ kind: "paused", pause });
    if (task.origin?.unasked && !task.iteration && !roomForReview(fact("peers"), settings))
      return waitOutOfLine({ kind: "too-many-ready" });
    const isBusy = activeRuns(task).length > 0;
    const ofTask = allowanceOf(
      budgetOf(context),
      [task, ...linkedTasks(context)],
      spentInAll,
      settings.budget.iteration,
    );
    if (ofTask === "reserved") return wait(isBusy ? undefined : { kind: "budget-reserved" });
    if (ofTask === "spent") return blockOnceQuiet({ kind: "budget-spent", limit: budgetOf(context) });
    const allowanceUsd = allowanceOf(settings.budget.day, [task, ...fact("peers")], spentOn(dayOf(now)), ofTask);
    if (allowanceUsd === "spent") return queue({ kind: "day", since: now, until: startOfNextDay(now) });
    if (allowanceUsd === "reserved" || !hasSlot(context)) return isBusy ? wait() : queue({ kind: "slot", since: now });
    return dispatch(context, assignment, allowanceUsd);
  };

function holdsBack(hold: Hold, { item }: Assignment, now: number): boolean {
  if (hold.kind === "question") return !hold.item || hold.item === item?.id;
  // The day's budget and the slots are counted afresh for each run.
  return hold.kind !== "slot" && hold.kind !== "day" && now < (hold.until ?? Infinity);
}

/** Work that is paid for gets its verdict before a cap ends the task. */
const blockOnceQuiet =
  (cause: BlockCause): Rule =>
  ({ task, waits }) =>
    activeRuns(task).length || waits.some((one) => one.cause) ? wait() : block(cause);

/** A task must not keep a place in the queue that it cannot use. */
const waitOutOfLine = (cause: Activity): Step => [holdsReleased("slot", "day"), wait(cause)];

const queue = (hold: Hold): Step => [holdAdded(hold), wait({ kind: "held", hold }, hold.until)];

function hasSlot({ task, snapshot, settings, now, fact }: DecisionContext): boolean {
  if (snapshot.recorded && statusOf(snapshot.recorded) === "running") return true;
  const place = { id: task.id, since: holdOf(task, "slot")?.since ?? now };
  return nextInQueue(fact("peers"), settings.maxRunning, place).includes(task.id);
}

/** The first builder's run may have been lost, and its baseline with it. */
const needsBaseline = ({ task, branch, settings }: DecisionContext, commit: string) =>
  !task.history.some(({ role }) => writes(role)) ||
  (branch.usesPullRequests && settings.gates.length > 0 && !task.baselineFailures && commit === task.branch.start);

function dispatch(context: DecisionContext, assignment: Assignment, allowanceUsd: number): Step {
  const { task, branch, settings, snapshot, now } = context;
  const { role, item, commit, mergeWith, diffFrom, focus } = assignment;
  // Nothing comes after the last attempt, so it gets the best model.
  const rung = (item?.attempt ?? 1) >= settings.maxAttempts ? topRung(settings) : (item?.rung ?? 0);
  const agentChoice = agentChoiceFor(settings, role, rung);
  const { agent, model } = agentChoice;
  const shared = {
    nonce: snapshot.nonce,
    seq: task.seq + 1,
    iteration: task.iteration + 1,
    attempt: item?.attempt ?? 1,
    role,
    commit,
    mergeWith,
  };
  const run: Run = {
    ...shared,
    item: item?.id ?? WHOLE,
    focus,
    model: clip(model || (typeof agent === "string" ? agent : "command"), 60),
    reservedUsd: allowanceUsd,
    at: now,
    location: {},
    remarks: writes(role) ? task.remarks?.made : undefined,
    directed: ROLES[role].answer === "review" ? undefined : task.directed,
  };
  const order: Order = {
    ...shared,
    ...promptFor(context, { ...assignment, lessons: lessonsFor(context) }),
    ...{ task: task.id, item: specOf(task, run.item).title, diffFrom, agentChoice, allowanceUsd },
    baseline: writes(role) && needsBaseline(context, commit),
    baselineFailures: writes(role) && branch.usesPullRequests ? [...(task.baselineFailures ?? [])] : undefined,
    setup: writes(role) ? settings.setup : "",
    base: diffFrom || (writes(role) && settings.setup) ? branch.base.head : undefined,
    gates: writes(role) ? settings.gates.map(({ timeout, ...gate }) => ({ ...gate, timeoutMs: timeout })) : [],
    timeoutMs: settings.iterationTimeout,
    meter: settings.meter,
    env: settings.env,
    skills: settings.skills,
  };
  return [runStarted(run, OUTCOMES.running), (started) => ({ kind: "start", order, why: explain(started) })];
}
