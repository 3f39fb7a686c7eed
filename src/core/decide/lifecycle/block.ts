import { holdOf } from "../../task/queries.ts";
import { awaitsSettings, isActive } from "../../task/status.ts";
import { waitingResultsDropped } from "../../task/transitions/runs.ts";
import { block } from "../say.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Rule } from "../step.ts";
import { resume } from "./stop-or-resume.ts";

/** These have rules of their own for a refusal, or can do without. */
const HANDLED_ELSEWHERE: NonNullable<Snapshot["refused"]>["effect"][] = [
  "merge",
  "dequeue",
  "rerun",
  "cancel",
  "close",
];

/** A `PermanentError` in this pass needs a person. */
export const blockOnRefusal: Rule = ({ task, snapshot: { refused } }) => {
  if (!refused || !isActive(task) || HANDLED_ELSEWHERE.includes(refused.effect)) return undefined;
  // `retry` must get somewhere also where GitHub will not update the branch.
  const isForRetry = task.branch.head?.outdated && task.stage !== "ready" && !holdOf(task, "base");
  if (refused.effect === "update" && isForRetry) return undefined;
  return [
    // With new directions, a result that cannot be published gives way to another try.
    refused.effect === "publish" && task.directed && waitingResultsDropped(),
    block({ kind: "refused", message: refused.message }),
  ];
};

/** One mistake blocks every task of the repository, so its fix lets them all go on. */
export const blockOnSettings: Rule = ({ task, snapshot }) => {
  const { problems } = snapshot.settings;
  if (!problems.length) return awaitsSettings(task) && resume;
  return isActive(task) && block({ kind: "bad-settings", problems });
};
