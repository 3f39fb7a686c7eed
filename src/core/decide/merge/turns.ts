import { awaitsTurn, byArrival, isUsingTurn, turnsFor } from "../../schedule/turns.ts";
import type { Task, Turn } from "../../task/task.ts";
import { activityChanged } from "../../task/transitions/lifecycle.ts";
import { mergePossible } from "../../task/transitions/pull-request.ts";
import { turnAwaited, turnGivenUp, turnTaken } from "../../task/transitions/turns.ts";
import { HOUR, LAG_MS, MINUTE } from "../../time.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import type { Notification } from "../effects.ts";
import { updateBranch } from "../results/commits.ts";
import { block } from "../say.ts";
import { firstOf, lookAgainAt, meanwhile, type Rule, type Step, wait } from "../step.ts";
import { lacksBase, ownDiff } from "../verify/base.ts";
import { ciSince } from "../verify/ci.ts";
import { awaitLinkedWork } from "./merge-order.ts";

/** After people's pushes have overtaken a task this often, it merges without the latest of them. */
const MAX_OVERTAKEN = 2;
/** How long each waiting task has to take a free turn, before the one behind it may. */
const TIME_TO_TAKE = 2 * MINUTE;
const UPDATE_OVERDUE = HOUR;

/** A merge queue does the same job, and better. */
export const mergesOneAtATime = ({ settings, fact }: DecisionContext): boolean =>
  settings.merge.oneAtATime && !fact("mergeQueue").enabled;

/**
 * Lets a task through once its head holds the current base. Were every ready task updated after every merge, N of them
 * would cost N² runs of CI, so they take turns. Turns only save runs: `controller/merge.ts` keeps two merges apart.
 */
export const awaitCurrentBase: Rule = (context) => {
  if (!mergesOneAtATime(context)) return undefined;
  const turn = turnOf(context);
  const mustBeCurrent = context.branch.pullRequest?.merge === "behind";
  if (!mustBeCurrent && !lacksBase(context)) return giveWay(context, turn);
  if (!mustBeCurrent && (turn.overtaken.length >= MAX_OVERTAKEN || wouldLoseApproval(context))) return undefined;
  const next = turn.head === context.tip ? update(context, turn) : firstOf(awaitLinkedWork, seekTurn(turn));
  return [mergePossible(false), next];
};

/** The task's place in line, with what has come of its last update. New work starts afresh. */
function turnOf(context: DecisionContext): Turn {
  const { task, branch, tip, now, fact } = context;
  const { turn } = task.merge;
  if (turn?.builds !== task.builds || turn.base !== branch.base.name) {
    return { base: branch.base.name, builds: task.builds, since: now, updates: 0, overtaken: [] };
  }
  if (turn.head === undefined || turn.head === tip || !lacksBase(context)) return turn;
  // Earlier entries are checked again, since the record of the merge may not have shown then.
  const isPeoples = (base: string) => !fact("peers").some(({ merge }) => merge.onto === base);
  return { ...turn, overtaken: [...new Set([...turn.overtaken, ownDiff(context).mergeBase])].filter(isPeoples) };
}

/** The list of reviews may lag behind the approval that has just made the merge possible. */
function wouldLoseApproval({ tracker: { approvals }, tip, fact }: DecisionContext): boolean {
  const isApproved =
    approvals.some(({ commit }) => commit === tip) || (!approvals.length && fact("mergeQueue").approved);
  return isApproved === true && fact("dismissesApprovals");
}

const turnsAround = ({ branch, now, fact }: DecisionContext) => turnsFor(branch.base.name, fact("peers"), now);

/** A head that is current needs no turn. But quick tasks must not overtake a slow one again and again. */
function giveWay(context: DecisionContext, turn: Turn): Step {
  if (turn.updates > 0) return undefined;
  const { holders, freeAt } = turnsAround(context);
  const hasBeenOvertaken = ({ merge }: Task) => (merge.turn?.updates ?? 0) > 1;
  return holders.some(hasBeenOvertaken) && [mergePossible(false), waitInLine(context, turn, freeAt)];
}

const seekTurn =
  (turn: Turn): Rule =>
  (context) => {
    const { task, now } = context;
    const { holders, waiting, freeAt } = turnsAround(context);
    const ahead = waiting.filter((other) => byArrival(other, { ...task, merge: { turn } }) < 0);
    const startsAt = Math.max(freeAt, ...ahead.map(({ updatedAt }) => updatedAt)) + ahead.length * TIME_TO_TAKE;
    if (holders.length || (ahead.length && now < startsAt)) return waitInLine(context, turn, startsAt);
    return turnTaken(turn, now + lengthOfTurn(context));
  };

/** The task before it wakes it, unless that one ended just as this one began to wait. */
const waitInLine = ({ task, now }: DecisionContext, turn: Turn, until: number): Step => [
  turnAwaited(turn),
  lookAgainAt((awaitsTurn(task) ? task.updatedAt : now) + LAG_MS),
  wait({ kind: "awaiting-turn" }, until),
];

/** Twice what CI took on this head, and a minute. A task that takes longer goes on, but no longer holds up the next. */
function lengthOfTurn(context: DecisionContext): number {
  const { ci } = context.settings;
  const since = ciSince(context);
  const seenAt = context.task.branch.head?.seenAt ?? since;
  // Most checks do not run again when the draft ends, which is what moved `since` past them.
  const took = Math.max(0, ...checksOf(context, context.tip).map(({ at }) => at - (at > since ? since : seenAt)));
  return Math.min(2 * took + ci.settle + MINUTE, ci.deadline);
}

/** GitHub accepts an update that it then does not make, and says nothing. */
function update({ task, now }: DecisionContext, { until = 0 }: Turn): Step {
  const { cause } = task.lifecycle;
  if ("reason" in cause && cause.kind === "updating" && now >= Math.max(until, task.updatedAt + UPDATE_OVERDUE)) {
    return [turnGivenUp(), block({ kind: "update-overdue" })];
  }
  const why = "CI must pass with the current base before it merges.";
  return [cause.kind !== "updating" && activityChanged({ kind: "updating" }), meanwhile(updateBranch(why)), wait()];
}

/** When a task has used its turn, or has left the line, the first that waits is woken. */
export function wakeNextInLine(context: DecisionContext): Notification[] {
  const { task, snapshot } = context;
  const before = snapshot.recorded;
  if (!before || isUsingTurn(task) || !(isUsingTurn(before) || (awaitsTurn(before) && !awaitsTurn(task)))) return [];
  const [next] = turnsAround(context).waiting;
  return next ? [{ kind: "wake", task: next.id, why: "It is its turn to merge." }] : [];
}
