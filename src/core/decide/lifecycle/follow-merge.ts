import { mergedComment } from "../../messages/comments.ts";
import { taskMerged } from "../../task/transitions/lifecycle.ts";
import type { DecisionContext } from "../context.ts";
import { say } from "../say.ts";
import { meanwhile, perform, type Rule } from "../step.ts";
import { startWatch } from "../watch/watch-merge.ts";
import { offerList } from "./hand-over.ts";
import { autoMerges, linkedIds, linkedTasks } from "./linked-tasks.ts";

/** Whoever merged it. The issue is closed first, so that a crash between the two leaves a task that a sweep finds. */
export const followMerge: Rule = (context) => {
  const { task, tracker, branch } = context;
  if (task.lifecycle.kind === "merged") return undefined;
  if (branch.pullRequest?.state !== "merged" && !isMergedElsewhere(context)) return undefined;
  return [
    tracker.open && meanwhile(perform({ kind: "close", outcome: "completed", why: "The work is merged." })),
    () =>
      task.stage === "ready" &&
      autoMerges(context) &&
      task.lifecycle.cause.kind !== "outside-policy" &&
      say("merged", mergedComment),
    offerList,
    startWatch,
    taskMerged(),
  ];
};

/** A task whose items were all for other repositories has no pull request of its own. */
function isMergedElsewhere(context: DecisionContext): boolean {
  if (context.task.stage !== "ready" || context.task.pullRequest) return false;
  const { length } = linkedIds(context);
  return length > 0 && linkedTasks(context).filter(({ lifecycle }) => lifecycle.kind === "merged").length === length;
}
