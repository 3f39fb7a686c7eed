import type { PullRequest } from "../decide/world.ts";
import { holdOf, owesNextTask } from "../task/queries.ts";
import { statusOf, stopCauseOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";

/** Such a task takes no room under `maxReady` yet, so a backlog that went on would start too many. */
const isAboutToRun = (task: Task): boolean =>
  task.lifecycle.cause.kind === "starting" || holdOf(task, "slot") !== undefined || holdOf(task, "retry") !== undefined;

/** What became of a loop's task. It is open while its issue or pull request is, or while it may yet hand over. */
export function outcomeOf(task: Task | undefined, isIssueOpen: boolean, pull: PullRequest["state"] | undefined) {
  const status = task && statusOf(task);
  // Whether research hands over is known only once its merge is recorded.
  const mayHandOver =
    !!task && (owesNextTask(task) || (!!task.origin?.handOver && pull === "merged" && status !== "merged"));
  return {
    // Ralph closes the issue of merged work itself, as it records the merge.
    open: pull === "open" || (isIssueOpen && pull !== "closed") || mayHandOver,
    running: status === "running" || (!!task && status === "waiting" && isAboutToRun(task)),
    idle: !!task && stopCauseOf(task) === "idle",
  };
}
