import type { Cause } from "../task/causes.ts";
import { activeRuns, owesNextTask } from "../task/queries.ts";
import { isActive, statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { DAY, HOUR, startOfNextDay } from "../time.ts";

/** A wait this short is not left to the daily job, which GitHub may delay or drop. */
const SHORT_WAIT = 6 * HOUR;
/** These wait for CI on another branch than the task's, whose end starts no job. */
const AWAITING_CI: (Cause["kind"] | undefined)[] = ["in-merge-queue", "base-failing", "merge-paused"];

/** When a task may next move on although nobody touches it. Undefined if it has ended, or waits for a person. */
export function nextMoveOf(task: Task, now: number): number | undefined {
  const awaitsCi = AWAITING_CI.includes(task.lifecycle.cause.kind);
  if (activeRuns(task).length || statusOf(task) === "running" || awaitsCi || owesNextTask(task)) return now;
  const ends = isActive(task) ? endsOfHolds(task).filter((end) => end > now) : [];
  return ends.length ? Math.min(...ends) : undefined;
}

/**
 * Without a server, whether a job every five minutes is worth its minutes. The daily job, just after midnight UTC, takes up
 * what is due later, and a task that has not moved for a day.
 */
export function needsTimer(dueAt: number, task: Task | undefined, now: number): boolean {
  const isStalled = task && now > Math.max(task.updatedAt, ...endsOfHolds(task)) + DAY;
  return !isStalled && dueAt < Math.max(startOfNextDay(now), now + SHORT_WAIT);
}

const endsOfHolds = (task: Task) => task.holds.flatMap(({ until }) => until ?? []);
