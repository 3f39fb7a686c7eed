import type { Cause } from "../task/causes.ts";
import { isActive } from "../task/status.ts";
import type { Task } from "../task/task.ts";

/** The causes of a task that is on its way from an update to its merge. With any other, its turn is over. */
const ON_ITS_WAY: (Cause["kind"] | undefined)[] = [
  "updating",
  "reopened",
  "checks-pending",
  "proving",
  "working",
  "ready",
  // GitHub may still say this for a moment after a required check has passed.
  "merge-needs-rules",
];

/** Whether the task has the turn, or would have it but for the deadline. */
export const isUsingTurn = (task: Task): boolean =>
  task.merge.turn?.until !== undefined &&
  task.merge.turn.builds === task.builds &&
  isActive(task) &&
  ON_ITS_WAY.includes(task.lifecycle.cause.kind) &&
  task.runs.every(({ role }) => role !== "builder");

export const awaitsTurn = ({ lifecycle, merge }: Task): boolean =>
  lifecycle.cause.kind === "awaiting-turn" && merge.turn !== undefined;

/** First come, first served. */
export const byArrival = (a: Task, b: Task): number =>
  (a.merge.turn?.since ?? 0) - (b.merge.turn?.since ?? 0) || Number(a.id.key) - Number(b.id.key);

/** Who has a turn to merge into this branch, who waits for one, and when either last changed. */
export function turnsFor(base: string, tasks: Task[], now: number) {
  const involved = tasks.filter(({ merge }) => merge.turn?.base === base);
  const deadlines = involved.filter(isUsingTurn).map(deadlineOf);
  return {
    holders: involved.filter((task) => isUsingTurn(task) && deadlineOf(task) > now),
    waiting: involved.filter(awaitsTurn).sort(byArrival),
    /** In the future while somebody has the turn. */
    freeAt: Math.max(0, ...deadlines, ...involved.filter(hasHadTurn).map(({ updatedAt }) => updatedAt)),
  };
}

const deadlineOf = ({ merge }: Task) => merge.turn?.until ?? 0;
const hasHadTurn = ({ merge }: Task) => merge.turn?.updates !== 0;
