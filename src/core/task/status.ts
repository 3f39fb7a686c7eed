import { DAY } from "../time.ts";
import type { Activity, Cause, RecordedCause } from "./causes.ts";
import type { Status } from "./names.ts";
import type { Task } from "./task.ts";
import { pausesMerges } from "./watch.ts";

/** The activities that count as `running`. Any other is `waiting`: for a person, a slot, a reset or the base. */
const RUNNING: Cause["kind"][] = ["reopened", "working", "interrupted", "checks-pending", "checks-absent", "proving"];

export const isRunning = (activity: Activity | RecordedCause): boolean =>
  "reason" in activity ? activity.status === "running" : RUNNING.includes(activity.kind);

/** The public `status`. */
export function statusOf({ lifecycle, stage }: Task): Status {
  if (lifecycle.kind !== "active" && lifecycle.kind !== "awaiting-label") return lifecycle.kind;
  if (stage === "ready") return "ready";
  return isRunning(lifecycle.cause) ? "running" : "waiting";
}

/** The public `reason` of a task that has been recorded. */
export const reasonOf = ({ lifecycle: { cause } }: Task): string => ("reason" in cause ? cause.reason : "");

/** The public `attempt`: the highest among the unfinished items, or else the last item's. */
export function attemptOf({ items }: Task): number {
  const unfinished = items.filter(({ status }) => status !== "done").map(({ attempt }) => attempt);
  return unfinished.length ? Math.max(...unfinished) : (items.at(-1)?.attempt ?? 1);
}

export const isActive = ({ lifecycle: { kind } }: Task): boolean => kind === "active" || kind === "awaiting-label";

export const hasEnded = ({ lifecycle: { kind } }: Task): boolean => kind === "stopped" || kind === "merged";

export const awaitsLabel = ({ lifecycle }: Task): boolean =>
  lifecycle.kind === "awaiting-label" || (lifecycle.kind === "blocked" && lifecycle.awaitingLabel === true);

export const awaitsSettings = ({ lifecycle }: Task): boolean => lifecycle.cause.kind === "bad-settings";

export const stopCauseOf = ({ lifecycle }: Task) => (lifecycle.kind === "stopped" ? lifecycle.by : undefined);

/** Whether the task still counts towards its repository's slots, this day's budget, when others may merge, or what they are told. */
export const countsOn = (task: Task, day: string): boolean =>
  !hasEnded(task) ||
  pausesMerges(task) ||
  task.lessons !== undefined ||
  day in task.spend.spentByDay ||
  task.spend.heldToday?.day === day ||
  (task.merge.onto !== undefined && task.updatedAt > Date.parse(day) - DAY);
