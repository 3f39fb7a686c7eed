import type { TaskId } from "../task/names.ts";
import { activeRuns, holdOf, owesNextTask, verificationOf } from "../task/queries.ts";
import { awaitsLabel, awaitsSettings, isActive, statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { isWatched } from "../task/watch.ts";

/** The tasks that may have something to do although nobody has touched them: what a sweep looks at. */
export function dueTasks(tasks: Task[], maxRunning: number, now: number): TaskId[] {
  const due = tasks.filter((task) => isDue(task, now)).map(({ id }) => id);
  return [...new Set([...due, ...nextInQueue(tasks, maxRunning)])];
}

export function isDue(task: Task, now: number): boolean {
  const status = statusOf(task);
  // CI, approvals, the base and linked tasks all change without a trace on the issue.
  if (awaitsLabel(task) || activeRuns(task).length || status === "running" || status === "ready") return true;
  if (status !== "waiting") return isWatched(task) || owesNextTask(task) || awaitsSettings(task);
  if (!task.holds.length || holdOf(task, "base") || task.lifecycle.cause.kind === "paused") return true;
  return task.holds.some(({ kind, until }) =>
    until === undefined ? verificationOf(task) && kind !== "slot" : until <= now,
  );
}

/** The tasks that may go on, or have something to say, now that the issue with this number has changed its state. */
export const waitingOn = (number: number, tasks: Task[]): TaskId[] =>
  tasks
    .filter(
      (task) => isActive(task) && (task.blockedBy?.includes(number) || task.lifecycle.cause.kind === "too-many-ready"),
    )
    .map(({ id }) => id);

/** The queued tasks for which there is a slot, first come first. `arriving` is one more that would join the queue. */
export function nextInQueue(tasks: Task[], maxRunning: number, ...arriving: { id: TaskId; since: number }[]): TaskId[] {
  const free = maxRunning - tasks.filter((task) => statusOf(task) === "running").length;
  const queued = tasks.flatMap((task) => {
    const hold = statusOf(task) === "waiting" && holdOf(task, "slot");
    return hold ? { id: task.id, since: hold.since } : [];
  });
  return [...arriving, ...queued]
    .sort((a, b) => a.since - b.since || Number(a.id.key) - Number(b.id.key))
    .slice(0, Math.max(0, free))
    .map(({ id }) => id);
}
