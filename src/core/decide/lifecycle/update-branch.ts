import { UPDATE_REPLIES } from "../../messages/update.ts";
import { hasEnded } from "../../task/status.ts";
import { updateAsked, updateEnded, updateStarted } from "../../task/transitions/base.ts";
import { MINUTE } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { updateBranch } from "../results/commits.ts";
import { say } from "../say.ts";
import { meanwhile, poll, type Rule, type Step } from "../step.ts";
import { hasConflict, lacksBase } from "../verify/base.ts";

/** GitHub accepts an update that it then does not make, and says nothing. */
const UPDATE_WITHIN = 10 * MINUTE;

/** `/ralph update`. */
export function askForUpdate(context: DecisionContext, thread: string | undefined): Step {
  const { task, branch } = context;
  if (hasEnded(task)) return say("reply", UPDATE_REPLIES.stopped, thread);
  if (branch.pullRequest?.state !== "open") return say("reply", UPDATE_REPLIES.noPullRequest, thread);
  return lacksBase(context) ? updateAsked(branch.base.head) : say("reply", UPDATE_REPLIES.current, thread);
}

/** Merges the base between two runs, so that no paid work is overtaken. `followHead` then has the new head judged. */
export const updateOnRequest: Rule = (context) => {
  const { task, tip, now, fact } = context;
  if (!task.update) return undefined;
  if (hasEnded(task)) return updateEnded();
  if (task.runs.length) return undefined;
  const { commit, since } = task.update;
  const isBlocked = task.lifecycle.kind === "blocked";
  if (fact("compare", commit, tip).mergeBase === commit)
    return [updateEnded(), isBlocked && say("reply", UPDATE_REPLIES.stillBlocked)];
  // An active task's builder resolves a conflict without being asked.
  if (hasConflict(context)) return [updateEnded(), isBlocked && say("reply", UPDATE_REPLIES.conflict)];
  if (since === undefined) return updateStarted(now);
  if (now >= since + UPDATE_WITHIN) return [updateEnded(), say("reply", UPDATE_REPLIES.overdue)];
  return [meanwhile(updateBranch("A writer asked for it.")), poll];
};
