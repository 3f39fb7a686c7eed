import type { Check } from "../../checks/check.ts";
import { namesOf } from "../../checks/verdict.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { failsOnBaseToo } from "../../prompts/feedback.ts";
import { holdOf } from "../../task/queries.ts";
import { holdAdded, holdsReleased } from "../../task/transitions/holds.ts";
import { outcomeNoted } from "../../task/transitions/runs.ts";
import { baseFailureSeen } from "../../task/transitions/verification.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import { updateBranch } from "../results/commits.ts";
import { reject } from "../results/reject.ts";
import { lookAgainAt, meanwhile, poll } from "../step.ts";
import { lacksBase, ownDiff } from "./base.ts";
import { awaitCi, ciSince, expectSameChecks, waitUntilDeadline } from "./ci.ts";
import { type Explanation, rerunOnce } from "./rerun.ts";

/** A failure that the base has too, or had where the branch left it, is waited out and costs no attempt. */
export const baseFailure: Explanation = (context, failure) => {
  const { task, branch, settings, now, fact } = context;
  if (!branch.usesPullRequests) return undefined;
  const { failed } = failure;
  const { kind, fingerprint } = fact("digest", failed);
  const onBase = sameChecksOn(context, branch.base.head, failed);
  const isInherited = failsAlikeOn(context, forkOf(context), failed);
  // A runner that is lost twice says nothing of the base.
  if (isInherited && kind === "infrastructure") return holdsReleased("base");

  const hold = holdOf(task, "base");
  // The first release did not record what it waited for.
  const isAwaited = hold && (task.baseFailure ?? fingerprint) === fingerprint;
  if (!isAwaited && !isInherited && !failsAlikeOn(context, branch.base.head, failed)) {
    // The base's own run of this check may be about to show the same failure.
    const until = ciSince(context) + settings.ci.startDeadline;
    const mayShowIt = now < until && onBase.some(({ state }) => state === "pending");
    return hold ? holdsReleased("base") : mayShowIt && [meanwhile(poll), lookAgainAt(until), awaitCi];
  }

  const isRepaired = onBase.length > 0 && onBase.every(({ state }) => state === "passed");
  const seen = baseFailureSeen(fingerprint);
  if (!hold) {
    const mayBeTheTask = isInherited && !isRepaired && task.baseFailure === undefined;
    return [seen, mayBeTheTask ? showToBuilder(context, failure) : holdAdded({ kind: "base", since: now })];
  }
  if (isRepaired && !lacksBase(context)) return [holdsReleased("base"), rerunOnce(context, failure)];
  return [
    seen,
    meanwhile(isRepaired ? updateBranch("The base has been repaired.") : poll),
    waitUntilDeadline({ kind: "base-failing", names: namesOf(failed) }, hold.since),
  ];
};

const showToBuilder: Explanation = ({ fact }, { verification: { item, iteration }, failed }) => {
  const { text, fingerprint } = fact("digest", failed);
  const outcome = OUTCOMES.failedAsOnBase(namesOf(failed));
  return [
    expectSameChecks,
    outcomeNoted(iteration, outcome),
    reject({ item, iteration: undefined, outcome, detail: failsOnBaseToo(text), fingerprint }),
  ];
};

/** The latest commit of the base that the branch holds. An adopted branch may be older than the task. */
function forkOf(context: DecisionContext): string {
  const { task, branch } = context;
  return branch.base.head === task.branch.start && !branch.adopted ? task.branch.start : ownDiff(context).mergeBase;
}

const sameChecksOn = (context: DecisionContext, commit: string, checks: Check[]) =>
  checksOf(context, commit).filter(({ name }) => checks.some((check) => check.name === name));

function failsAlikeOn(context: DecisionContext, commit: string, failed: Check[]): boolean {
  const broken = sameChecksOn(context, commit, failed).filter(({ state }) => state === "failed");
  return broken.length > 0 && context.fact("digest", broken).fingerprint === context.fact("digest", failed).fingerprint;
}
