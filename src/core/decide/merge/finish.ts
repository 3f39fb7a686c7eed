import { writes } from "../../agents/roles.ts";
import { flagsComment, readyComment } from "../../messages/comments.ts";
import { hasCommits, isApproved } from "../../task/queries.ts";
import { becameReady, ejectionSeen, flagsRaised, readyAnnounced } from "../../task/transitions/pull-request.ts";
import type { DecisionContext } from "../context.ts";
import { mayUndraft, reviewersToAsk, undraft } from "../lifecycle/follow-pull-request.ts";
import { autoMerges, linkedIds } from "../lifecycle/linked-tasks.ts";
import { awaitPatch, isOnlyPatch } from "../results/offer-patch.ts";
import { isOutdated } from "../results/reword.ts";
import { block, say } from "../say.ts";
import { firstOf, lookAgainAt, type Rule, wait } from "../step.ts";
import { hasConflict, ownDiff } from "../verify/base.ts";
import { newBotFindings } from "../verify/bot-findings.ts";
import { verdictOfHead } from "../verify/ci.ts";
import { lacksProof } from "../verify/prove.ts";
import { findFlags } from "../verify/seek-approval.ts";
import { verifyWhole } from "../verify/verify-whole.ts";
import { pausedBy } from "../watch/pause-merges.ts";
import { needsGoAhead } from "./go-ahead.ts";
import { merge } from "./merge.ts";
import { nextConflictCheck } from "./mergeability.ts";
import { policyBreach } from "./policy.ts";

/** Every item is done. What is left is to make sure of the head as a whole, and then to merge it. */
export const finish: Rule = (context) => {
  const { task } = context;
  const isAllElsewhere = !hasCommits(task) && !task.origin?.parent && linkedIds(context).length > 0;
  if (isAllElsewhere) return task.stage === "ready" ? merge : becomeReady;
  if (task.stage === "ready")
    return firstOf(lookAgainAt(nextConflictCheck(context)), confirmHead, leaveDraft, updatePullRequest, merge);
  return firstOf(confirmHead, awaitPatch, requireChange, leaveDraft, updatePullRequest, awaitFlags, becomeReady);
};

const confirmHead: Rule = (context) => {
  const { task, snapshot, settings, tip } = context;
  if (!hasCommits(task) || isOnlyPatch(context)) return undefined;
  const verdict = verdictOfHead(context);
  if (hasConflict(context) || verdict.state === "red" || newBotFindings(context).length) return verifyWhole;
  const hasPassed =
    tip === snapshot.recorded?.branch.head?.sha && (task.stage === "ready" || task.stage === "accepting-flags");
  // Ralph's own edit of the body may have restarted CI on a commit that has already passed.
  if (hasPassed && verdict.state === "pending")
    return { ...wait(undefined, verdict.until ?? task.updatedAt + settings.ci.deadline), ciIsRunning: true };
  if (hasPassed && verdict.state === "absent") return wait();
  const lacksReview = !isApproved(task) && settings.review.when !== "never";
  return (verdict.state !== "green" || (task.stage !== "ready" && (lacksReview || lacksProof(context)))) && verifyWhole;
};

const requireChange: Rule = (context) => [
  findFlags,
  ownDiff(context).files.every(({ path }) => path === context.task.taskFile) && block({ kind: "empty-change" }),
];

/** A person may turn a ready pull request back into a draft. Only auto-merge overrules that. */
const leaveDraft: Rule = (context) =>
  mayUndraft(context) &&
  (context.task.stage !== "ready" || (autoMerges(context) && !policyBreach(context))) &&
  undraft(context, "The work is done.");

/** A pull request that is already out of draft gets the agent's latest words, and its reviewers if it has had none. */
const updatePullRequest: Rule = (context) => {
  if (context.task.pullRequest?.draft !== false || context.branch.adopted) return undefined;
  if (reviewersToAsk(context).length) return undraft(context, "The work is done.");
  return isOutdated(context) && undraft(context, "The agent has reworded the pull request.");
};

const awaitFlags: Rule = ({ task, tracker, tip }) => {
  const isAccepted = task.branch.head?.accepted || tracker.approvals.some(({ commit }) => commit === tip);
  if (!task.flags.length || isAccepted) return undefined;
  return [task.stage !== "accepting-flags" && [say("flags", flagsComment), flagsRaised()], wait({ kind: "flagged" })];
};

const becomeReady: Rule = (context) => {
  const { task, fact } = context;
  const checkAt = nextConflictCheck(context);
  if (checkAt) return wait({ kind: "checks-pending" }, checkAt);
  // A push, or Ralph itself, may have taken it out of the merge queue before. That was no verdict on this work.
  const ejection = task.pullRequest && autoMerges(context) && ejectionSeen(fact("mergeQueue").ejected?.at);
  // While a merge waits, each update of the branch makes it ready anew, and so does an answer. That is no news.
  const built = task.history.findLast(({ role }) => writes(role))?.iteration ?? 0;
  const isRepeat = task.announced === built && (autoMerges(context) || task.answered?.commit === context.tip);
  const isNews = !mergesAtOnce(context) && !isRepeat;
  // A change outside the policy is announced by `merge`, along with the reason.
  const isLeft = autoMerges(context) && policyBreach(context) !== undefined;
  const cause = autoMerges(context) && needsGoAhead(context) ? ({ kind: "answered" } as const) : undefined;
  return [
    ejection,
    becameReady(),
    isNews && !isLeft && [readyAnnounced(built), say("ready", (view) => readyComment(view, cause))],
  ];
};

/** Then the comment that it is merged is the only one needed. */
function mergesAtOnce(context: DecisionContext): boolean {
  if (!autoMerges(context) || context.branch.pullRequest?.merge === "blocked" || pausedBy(context)) return false;
  if (needsGoAhead(context)) return false;
  const verdict = context.task.branch.head && verdictOfHead(context);
  return verdict?.state !== "green" || !verdict.human.length;
}
