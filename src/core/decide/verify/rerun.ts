import type { Check } from "../../checks/check.ts";
import type { Verification } from "../../task/task.ts";
import { verificationStarted } from "../../task/transitions/branch.ts";
import { checksOutdated, rerunRefused, rerunRequested } from "../../task/transitions/verification.ts";
import { SECOND } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { commitChore, updateBranch } from "../results/commits.ts";
import { lookAgainAt, meanwhile, perform, type Rule, type Step } from "../step.ts";
import { lacksBase } from "./base.ts";
import { awaitCi, ciSince, verdictOfHead } from "./ci.ts";

// The ways to get a fresh verdict in place of a failure that may no longer hold.

export interface CiFailure {
  verification: Verification;
  failed: Check[];
  /** No check is still running. */
  finished: boolean;
}
export type Explanation = (context: DecisionContext, failure: CiFailure) => Step;

/** The least time that CI gets to start by itself after an edit of the pull request. */
const EDIT_GRACE = 10 * SECOND;

export const rerunOnce: Explanation = ({ task: { branch }, now }, { failed }) => {
  const ids = failed.filter((check) => check.rerunnable).map(({ id }) => id);
  return branch.head && !branch.head.rerun && ids.length > 0 && rerunRequested(ids, now);
};

/** Until the new tries appear, the failures on show are the old ones. */
export const rerunUnderWay: Explanation = (context, { failed }) => {
  const { task, snapshot, settings, now } = context;
  const checks = failed.filter(({ id }) => task.branch.head?.rerun?.includes(id));
  if (!checks.length) return undefined;
  if (snapshot.refused?.effect === "rerun") return rerunRefused();
  const rerun = perform({ kind: "rerun", checks, why: "The failure may not be the work's." });
  return [now < ciSince(context) + settings.ci.deadline && meanwhile(rerun), awaitCi];
};

/** After `/ralph retry`, a red head is judged again before any builder is told of its failure. */
export const lookAfresh: Rule = (context) => {
  const { task, branch, snapshot } = context;
  if (branch.pullRequest?.state !== "open" || !task.branch.head || snapshot.refused) return undefined;
  if (verdictOfHead(context).state !== "red") return undefined;
  const { work } = task.branch;
  const isNext = work.kind === "unfinished" && !task.runs.length && !task.directed;
  // Only a builder can say that the work is complete.
  return [
    checksOutdated(context.now),
    isNext && verificationStarted({ item: work.item, complete: false, changed: true }),
  ];
};

/** A re-run would test the old merge with the base again, so a branch that is behind is updated instead. */
export const failedBeforeRetry: Explanation = (context, failure) => {
  const { task, snapshot, settings, now } = context;
  if (!task.branch.head?.outdated) return undefined;
  if (!lacksBase(context) || snapshot.refused?.effect === "update")
    return failure.finished && rerunOnce(context, failure);
  const update = updateBranch("The failure may have been the base's.");
  return [now < ciSince(context) + settings.ci.deadline && meanwhile(update), awaitCi];
};

/** A re-run would see the old title again, so a check that no edit restarts needs a new commit. */
export const failedBeforeRewording: Explanation = (context, { failed }) => {
  const { task, settings, now } = context;
  if (!failed.every(({ id }) => task.branch.head?.reworded?.checks.includes(id))) return undefined;
  const until = ciSince(context) + Math.max(settings.ci.settle, EDIT_GRACE);
  return now < until ? [lookAgainAt(until), awaitCi] : commitChore("reworded");
};
