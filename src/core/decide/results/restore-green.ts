import { setAside } from "../../prompts/feedback.ts";
import { WHOLE } from "../../task/item.ts";
import { allDone, awaitedItems, itemOf, itemsThatAre } from "../../task/queries.ts";
import type { Task } from "../../task/task.ts";
import { feedbackGiven } from "../../task/transitions/attempts.ts";
import { branchClaimed, greenRestored } from "../../task/transitions/branch.ts";
import { readyItems } from "../runs/next-item.ts";
import { block } from "../say.ts";
import type { Rule } from "../step.ts";
import { commitChore } from "./commits.ts";

/** The branch holds the work of an item that is blocked, or that a writer has since dropped. */
export const hasAbandonedWork = (task: Task): boolean =>
  task.branch.work.item !== undefined && (itemOf(task, task.branch.work.item)?.status ?? "blocked") === "blocked";

/** Takes a blocked item's work off the branch, so that the other items can go on from a green tree. */
export const restoreGreen: Rule = ({ task, tip }) => {
  const { work, green } = task.branch;
  const isBlocked = (id: string | undefined) => itemOf(task, id)?.status === "blocked";
  // An item that never got onto the branch is still the reason for the failing test that it was to fix.
  const awaited = work.kind === "clean" && awaitedItems(task).find(isBlocked);
  if (awaited) return branchClaimed(awaited);
  if (!hasAbandonedWork(task)) return undefined;
  // With nothing else that could go on, the work stays where a person can finish it.
  const othersGoOn = readyItems(task).length > 0 || itemsThatAre(task, "delegated").length > 0;
  if (work.item === WHOLE || (isBlocked(work.item) && !othersGoOn) || !green) return block({ kind: "out-of-attempts" });
  return green === tip ? greenRestored({ reverted: false }) : commitChore("restore", green);
};

/** `commit` still holds the work that was taken off. */
export const afterRestore =
  (commit: string): Rule =>
  ({ task }) => {
    const { item = WHOLE } = task.branch.work;
    return [
      itemOf(task, item) && feedbackGiven(item, setAside(task.feedback[item] ?? "", commit)),
      greenRestored({ reverted: true }),
    ];
  };

/** Nothing can run, and some item is not done. */
export const blockOnItems: Rule = ({ task }) =>
  !allDone(task) && block({ kind: itemsThatAre(task, "blocked").length ? "out-of-attempts" : "deadlocked" });
