import { activeRuns, holdOf, specOf, verificationOf } from "../../task/queries.ts";
import { baseMoved } from "../../task/transitions/branch.ts";
import { meanwhile, type Rule, wait } from "../step.ts";
import { hasConflict } from "../verify/base.ts";
import { mayUseBranch, nextItem } from "./next-item.ts";
import { startRun } from "./start-run.ts";

/** On a laptop a researcher shares its branch with builders. What they commit before it does is not its work to answer for. */
export const startResearchFromHead: Rule = ({ task, branch, tip }) =>
  task.mode === "research" &&
  !branch.usesPullRequests &&
  task.items.every(({ status, since }) => status === "open" && !since) &&
  baseMoved(tip);

export const startPlanner: Rule = ({ task, tip }) =>
  task.stage === "planning" &&
  !task.items.length &&
  !task.runs.length &&
  meanwhile(startRun({ role: "planner", commit: tip }));

/** Sends a builder, or a researcher, to the next item that is ready. */
export const startBuilder: Rule = (context) => {
  const { task, branch, settings, tip } = context;
  const item = nextItem(task, settings.maxParallel);
  if (!item) return undefined;
  if (!task.branch.head && !task.runs.length && tip !== branch.base.head) return baseMoved(branch.base.head);
  const onHead = mayUseBranch(task, item.id);
  // Another item's unfinished work is no ground to build on.
  const commit = onHead ? tip : task.branch.green;
  if (!commit) return undefined;
  const merges = (task.branch.work.item === item.id || (onHead && !task.runs.length)) && hasConflict(context);
  const researches = task.mode === "research" || specOf(task, item.id).research;
  const role = researches && !merges ? "researcher" : "builder";
  return meanwhile(startRun({ role, item, commit, mergeWith: merges ? branch.base.head : undefined }));
};

/** While anything is under way, the rules for a finished task do not apply. */
export const waitForWork: Rule = ({ task, waits }) => {
  const hold = holdOf(task, "question") ?? holdOf(task, "plan");
  if (activeRuns(task).length) return wait({ kind: "working" });
  if (hold) return wait({ kind: "held", hold });
  return (waits.some(({ cause }) => cause) || verificationOf(task) !== undefined) && wait();
};
