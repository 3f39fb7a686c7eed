import { Result, RESULT_VERSION } from "../../formats/result.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { PUSHED_OVER } from "../../prompts/feedback.ts";
import { WHOLE } from "../../task/item.ts";
import { allDone, isApproved, isList, itemsThatAre, proofOf, verificationOf } from "../../task/queries.ts";
import { hasEnded } from "../../task/status.ts";
import { feedbackGiven } from "../../task/transitions/attempts.ts";
import {
  approvalKept,
  greenChanged,
  headMoved,
  verificationDropped,
  verificationStarted,
} from "../../task/transitions/branch.ts";
import { wholeReopened } from "../../task/transitions/items.ts";
import { outcomeNoted } from "../../task/transitions/runs.ts";
import { MINUTE } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { stateOf } from "../runs/settle-runs.ts";
import { poll, type Rule, type Step } from "../step.ts";
import { isSameDiff } from "../verify/same-diff.ts";
import { verifyWhole } from "../verify/verify-whole.ts";
import { choreIn, isCommitOf } from "./commits.ts";
import { afterRestore, hasAbandonedWork } from "./restore-green.ts";
import { useChanges } from "./use-changes.ts";

/** How long a read of the branch on GitHub may still return the head before the last. */
const LAG = MINUTE;

/**
 * Works out what came onto the branch: a builder's commit, one of Ralph's own, or somebody's push. An approval names a
 * commit, so a new head voids it. It is kept only for Ralph's own commit that touches nothing but the task file, and
 * for a push that leaves the pull request's own diff as it was.
 */
export const followHead: Rule = (context) => {
  const { task, branch, host, tip: before, now, fact } = context;
  const old = task.branch.head;
  if (!branch.head || branch.head === old?.sha || hasEnded(task)) return undefined;
  if (!host.local && branch.head === old?.previous && now < old.at + LAG) return poll;

  const { mergeBase, commits, files } = fact("arrivals", before, branch.head);
  const moved = headMoved(branch.head, now);
  const isAlone = mergeBase === before && commits.length === 1;

  for (const run of task.runs) {
    const commit = commits.find(({ message }) => isCommitOf(message, run));
    if (!commit) continue;
    // Another controller has committed a result whose run this one still reads as going.
    if (!run.settled) return poll;
    const ended = stateOf(context, run);
    const result =
      ended.state === "finished"
        ? ended.result
        : Result.parse({ version: RESULT_VERSION, nonce: "", status: "running" });
    // The last green tree lacks whatever else has come with this commit, so it can no longer be restored.
    const losesGreen = !isAlone || run.mergeWith !== undefined;
    return [moved, losesGreen && greenChanged(undefined), useChanges(run, result, { sha: commit.sha, parent: before })];
  }

  const chore = isAlone ? choreIn(commits[0]?.message ?? "") : undefined;
  if (chore === "restore" && hasAbandonedWork(task)) return [moved, afterRestore(before)];
  if (chore && files.every(({ path }) => path === task.taskFile)) {
    const kept = approvalKept({ sha: before, accepted: old?.accepted, iteration: old?.iteration });
    return [moved, kept, task.branch.green === before && greenChanged(branch.head)];
  }
  if ((isApproved(task) || proofOf(task) || old?.accepted) && hasSameDiff(context, branch.head)) {
    return [moved, approvalKept({ sha: before, accepted: old?.accepted }), afterPush(context, { rewritten: false })];
  }
  return [moved, afterPush(context, { rewritten: old !== undefined && mergeBase !== before })];
};

/** As after a clean merge of the base. */
function hasSameDiff({ branch, tip, fact, prefetch }: DecisionContext, head: string): boolean {
  prefetch("compare", branch.base.head, head);
  return isSameDiff(fact("compare", branch.base.head, tip), fact("compare", branch.base.head, head));
}

/** Somebody else's commits get a verdict of their own, and cost no attempt. */
function afterPush({ task, branch }: DecisionContext, { rewritten }: { rewritten: boolean }): Step {
  const [verification, unfinished] = [verificationOf(task), task.branch.work.item];
  const steps: Step[] = [greenChanged(undefined), outcomeNoted(verification?.iteration, OUTCOMES.overtaken)];
  if (rewritten && !branch.adopted && (unfinished || allDone(task))) {
    // The agent's "complete" was said of commits that may be gone.
    return [
      steps,
      unfinished ? verificationDropped() : wholeReopened(),
      feedbackGiven(unfinished ?? WHOLE, PUSHED_OVER),
    ];
  }
  if (verification) return [steps, verificationStarted({ ...verification, iteration: undefined, changed: true })];
  const isBetweenItems = isList(task) && task.stage !== "planning" && !itemsThatAre(task, "deferred").length;
  return [steps, !unfinished && (allDone(task) || isBetweenItems) && verifyWhole];
}
