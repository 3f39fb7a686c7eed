import { ROLES, writes } from "../../agents/roles.ts";
import type { Result } from "../../formats/result.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { verificationOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { resultDropped } from "../../task/transitions/runs.ts";
import { isStaleReview } from "../runs/cancel-runs.ts";
import { mayUseBranch } from "../runs/next-item.ts";
import { lostAt, stateOf } from "../runs/settle-runs.ts";
import { block } from "../say.ts";
import { lookAgainAt, poll, type Rule, type Step } from "../step.ts";
import { commitChanges } from "./commit-changes.ts";
import { retryLater, unlessProviderFailed } from "./failed-runs.ts";
import { usePlan } from "./use-plan.ts";
import { useReview } from "./use-review.ts";

/** What follows each kind of answer in the table of roles. */
const ANSWERS = {
  changes: commitChanges,
  review: (run, result) => unlessProviderFailed(run, result, useReview(run, result)),
  plan: (run, result) => unlessProviderFailed(run, result, usePlan(run, result)),
} satisfies Record<string, (run: Run, result: Result) => Step>;

/** Uses the result of a run that has ended. Changes wait until the branch is free for their item. */
export const useResult: Rule = (context) => {
  const { task } = context;
  const isWaiting = (run: Run) => writes(run.role) && (verificationOf(task) || !mayUseBranch(task, run.item));
  const run = task.runs.find((one) => one.settled && !isWaiting(one));
  if (!run) return undefined;
  if (isStaleReview(context, run)) return resultDropped(run, OUTCOMES.staleReview);

  const ended = stateOf(context, run);
  switch (ended.state) {
    case "running":
      return [lookAgainAt(lostAt(context, run)), poll];
    case "lost":
      return retryLater(run, OUTCOMES.lost(ended.why));
    case "refused":
      return [resultDropped(run, OUTCOMES.runRefused), block({ kind: "refused", message: ended.why })];
    case "finished":
      return ANSWERS[ROLES[run.role].answer](run, ended.result);
  }
};
