import { awaitsReview } from "../../schedule/attention.ts";
import type { Cause } from "../../task/causes.ts";
import { holdOf } from "../../task/queries.ts";
import { hasEnded, isActive, reasonOf } from "../../task/status.ts";
import type { Task } from "../../task/task.ts";
import { pausesMerges } from "../../task/watch.ts";
import { few, listOf } from "../format.ts";
import { code, phrase } from "../inline.ts";

/** What a task needs of a person: why, and the one thing to do. */
export type Need = [why: string, action: string];

/** The start of the task's reason, which goes on to say what to do. */
export const gistOfReason = (task: Task): string => phrase(reasonOf(task).split(/(?<=\.) /, 1)[0] ?? "", 160);

/** Where people talk to a task. */
export const placeOf = ({ pullRequest, id }: Task): string => `#${pullRequest?.number ?? id.key}`;

const ACTIONS: Partial<Record<Cause["kind"], (place: string) => string>> = {
  "budget-spent": (place) => `Comment \`/ralph budget <dollars>\` on ${place}`,
  "out-of-attempts": (place) => `Comment \`/ralph <directions>\` on ${place}`,
  "bad-blocker": (place) => `Comment \`/ralph go\` on ${place}, to begin anyway`,
  "blocker-cycle": (place) => `Comment \`/ralph go\` on ${place}, if it should be first`,
  "bad-settings": () => "Fix the settings",
  "checks-held": (place) => `Approve the CI run of ${place}`,
  "checks-absent": (place) => `Make CI run on ${place}`,
  "cannot-rerun": (place) => `Run CI again on ${place}`,
  "patch-offered": (place) => `Push the patch in ${place}`,
};

/** Undefined for a task that goes on by itself. `isUnderWay` tells whether an issue is a task that has not ended. */
export function needOf(task: Task, isUnderWay: (number: number) => boolean): Need | undefined {
  const { lifecycle, watch, next, blockedBy = [] } = task;
  const { kind } = lifecycle.cause;
  const place = placeOf(task);
  if (watch?.revert && pausesMerges(task)) {
    const action = watch.revert.number ? `Review and merge the revert, #${watch.revert.number}` : `Revert ${place}`;
    return [`${listOf(watch.failing)} has failed on the base since this was merged.`, action];
  }
  if (next && !next.wanted)
    return [`The research left ${code(next.list, 100)}.`, `Comment \`/ralph go\` on ${place}, to have it built`];
  if (hasEnded(task)) return undefined;

  const action = kind && ACTIONS[kind]?.(place);
  if (action) return [gistOfReason(task), action];
  if (!isActive(task)) return [gistOfReason(task), `Deal with that, then comment \`/ralph retry\` on ${place}`];
  if (holdOf(task, "question")) return ["The agent has a question.", `Answer it on ${place}`];
  if (holdOf(task, "plan")) return ["There is a plan.", `Read it, and comment \`/ralph go\` on ${place}`];
  if (task.stage === "accepting-flags") return ["Changes are flagged.", `Look at them, and approve ${place}`];
  if (awaitsReview(task))
    return kind === "ready"
      ? ["It is ready.", `Review and merge ${place}`]
      : [phrase(reasonOf(task), 200), `Review ${place}`];

  const peoples = kind === "awaiting-blockers" ? blockedBy.filter((number) => !isUnderWay(number)) : [];
  const names = few(peoples.map((number) => (number ? `#${number}` : "the issue in another repository")));
  return names
    ? ["It is blocked by work that Ralph has not started.", `Finish ${names}, or hand it to Ralph`]
    : undefined;
}
