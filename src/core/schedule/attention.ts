import type { Settings } from "../settings/settings.ts";
import type { Cause } from "../task/causes.ts";
import { hasEnded, isActive } from "../task/status.ts";
import type { Task } from "../task/task.ts";

/** The first release recorded no kind. */
const LEFT_TO_A_PERSON: (Cause["kind"] | undefined)[] = [
  "answered",
  "outside-policy",
  "merge-needs-person",
  "merge-needs-rules",
  "merge-refused",
  undefined,
];

/** The work is finished and green, and it is a person who must look at its pull request. */
export function awaitsReview(task: Task): boolean {
  const { stage, lifecycle, merge } = task;
  if (!isActive(task) || !task.pullRequest) return false;
  if (stage !== "ready") return stage === "accepting-flags";
  return lifecycle.cause.kind === "ready" ? !merge.request : LEFT_TO_A_PERSON.includes(lifecycle.cause.kind);
}

/** One that people have been told is ready still counts while it is reworked or blocked, since it will be back. */
export const takesRoom = (task: Task): boolean =>
  awaitsReview(task) || (task.announced !== undefined && task.stage !== "ready" && !hasEnded(task));

/** How many more pull requests may come to wait for a person, before nothing starts by itself. */
export const roomForReview = (tasks: readonly Task[], { maxReady }: Pick<Settings, "maxReady">): number =>
  Math.max(0, (maxReady ?? Infinity) - tasks.filter(takesRoom).length);
