import { namesOf } from "../../checks/verdict.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import type { DecisionContext } from "../context.ts";
import { reject } from "../results/reject.ts";
import { block } from "../say.ts";
import { firstAbout, type Step } from "../step.ts";
import { baseFailure } from "./base-failure.ts";
import { awaitCi, expectSameChecks, waitUntilDeadline } from "./ci.ts";
import {
  type CiFailure,
  type Explanation,
  failedBeforeRetry,
  failedBeforeRewording,
  rerunOnce,
  rerunUnderWay,
} from "./rerun.ts";

/** Finds whose failure it is. Only what nothing else explains is the builder's. */
export function classifyCiFailure(context: DecisionContext, failure: CiFailure): Step {
  if (context.branch.usesPullRequests) context.prefetch("checks", context.branch.base.head);
  context.prefetch("digest", failure.failed);
  return firstAbout(failure, [
    rerunUnderWay,
    failedBeforeRetry,
    baseFailure,
    infrastructure,
    failedBeforeRewording,
    flaky,
    theWork,
  ]);
}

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

const theWork: Explanation = ({ branch, fact }, { verification: { item, iteration }, failed }) => {
  const { text, fingerprint } = fact("digest", failed);
  const names = namesOf(failed.filter(({ state }) => state === "failed"));
  const outcome = branch.usesPullRequests ? OUTCOMES.ciFailed(names) : OUTCOMES.gateFailed(names);
  return [expectSameChecks, reject({ item, iteration, outcome, detail: text, fingerprint })];
};
