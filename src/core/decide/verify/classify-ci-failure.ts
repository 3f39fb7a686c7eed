import type { Check } from "../../checks/check.ts";
import { namesOf } from "../../checks/verdict.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { holdOf } from "../../task/queries.ts";
import type { Verification } from "../../task/task.ts";
import { holdAdded, holdsReleased } from "../../task/transitions/holds.ts";
import { rerunRefused, rerunRequested } from "../../task/transitions/verification.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import { reject } from "../results/reject.ts";
import { block } from "../say.ts";
import { firstAbout, lookAgainAt, meanwhile, perform, poll, type Step } from "../step.ts";
import { lacksBase } from "./base.ts";
import { awaitCi, ciSince, expectSameChecks, waitUntilDeadline } from "./ci.ts";

interface CiFailure {
  verification: Verification;
  failed: Check[];
  /** No check is still running. */
  finished: boolean;
}
type Explanation = (context: DecisionContext, failure: CiFailure) => Step;

/** Finds whose failure it is. Only what nothing else explains is the builder's. */
export function classifyCiFailure(context: DecisionContext, failure: CiFailure): Step {
  if (hasBaseMoved(context)) context.prefetch("checks", context.branch.base.head);
  context.prefetch("digest", failure.failed);
  return firstAbout(failure, [rerunUnderWay, brokenBase, infrastructure, flaky, theWork]);
}

const hasBaseMoved = ({ task, branch }: DecisionContext) =>
  branch.usesPullRequests && branch.base.head !== task.branch.start;

/** Until the new tries appear, the failures on show are the old ones. */
const rerunUnderWay: Explanation = (context, { failed }) => {
  const { task, snapshot, settings, now } = context;
  const checks = failed.filter(({ id }) => task.branch.head?.rerun?.includes(id));
  if (!checks.length) return undefined;
  if (snapshot.refused?.effect === "rerun") return rerunRefused();
  const rerun = perform({ kind: "rerun", checks, why: "The failure may not be the work's." });
  return [now < ciSince(context) + settings.ci.deadline && meanwhile(rerun), awaitCi];
};

const brokenBase: Explanation = (context, { failed }) => {
  const { task, branch, settings, tip, now, fact } = context;
  if (!hasBaseMoved(context)) return undefined;
  const names = namesOf(failed);
  const onBase = checksOf(context, branch.base.head).filter(
    ({ name }) => names.includes(name) && !task.baseFailing.includes(name),
  );

  const hold = holdOf(task, "base");
  if (hold) {
    const isRepaired = onBase.length > 0 && onBase.every(({ state }) => state === "passed");
    if (isRepaired && !lacksBase(context)) return holdsReleased("base");
    const next = isRepaired ? perform({ kind: "update", head: tip, why: "The base has been repaired." }) : poll;
    return [meanwhile(next), waitUntilDeadline({ kind: "base-failing", names }, hold.since)];
  }
  const broken = onBase.filter(({ state }) => state === "failed");
  if (broken.length && fact("digest", broken).fingerprint === fact("digest", failed).fingerprint) {
    return holdAdded({ kind: "base", since: now });
  }
  // The base's own run of this check may be about to show the same failure.
  const until = ciSince(context) + settings.ci.startDeadline;
  return (
    now < until && onBase.some(({ state }) => state === "pending") && [meanwhile(poll), lookAgainAt(until), awaitCi]
  );
};

const infrastructure: Explanation = (context, failure) => {
  const { kind, text } = context.fact("digest", failure.failed);
  if (kind !== "infrastructure") return undefined;
  if (!failure.finished) return awaitCi;
  const names = namesOf(failure.failed);
  if (context.task.branch.head?.rerun?.length) return block({ kind: "infrastructure", names, message: text });
  return rerunOnce(context, failure) || waitUntilDeadline({ kind: "cannot-rerun", names });
};

/** An agent that looks at a failure and changes nothing takes it to be flaky. */
const flaky: Explanation = (context, failure) =>
  !failure.verification.changed && failure.finished && rerunOnce(context, failure);

const rerunOnce: Explanation = ({ task: { branch }, now }, { failed }) => {
  const ids = failed.filter((check) => check.rerunnable).map(({ id }) => id);
  return branch.head && !branch.head.rerun && ids.length > 0 && rerunRequested(ids, now);
};

const theWork: Explanation = ({ branch, fact }, { verification: { item, iteration }, failed }) => {
  const { text, fingerprint } = fact("digest", failed);
  const names = namesOf(failed.filter(({ state }) => state === "failed"));
  const outcome = branch.usesPullRequests ? OUTCOMES.ciFailed(names) : OUTCOMES.gateFailed(names);
  return [expectSameChecks, reject({ item, iteration, outcome, detail: text, fingerprint })];
};
