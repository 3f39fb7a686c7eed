import { ROLES } from "../../agents/roles.ts";
import { activeRuns, verificationOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { hasEnded } from "../../task/status.ts";
import { runCancelled, runCutOff, waitingResultsDropped } from "../../task/transitions/runs.ts";
import { SECOND } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { firstOf, lookAgainAt, meanwhile, perform, poll, type Rule, type Step } from "../step.ts";
import { deadlineOf } from "./settle-runs.ts";

const CANCEL_AGAIN_AFTER = 20 * SECOND;

/** Cancels a run that has outlived every time-out. That is recorded only once it is done, so a crash repeats it. */
export const cancelOverdueRuns: Rule = (context) => {
  const { task, now } = context;
  const cutOff = (run: Run): Step =>
    now < deadlineOf(context, run)
      ? lookAgainAt(deadlineOf(context, run))
      : [meanwhile(perform({ kind: "cancel", run, why: "It has outlived every time-out." })), runCutOff(run, now)];
  return firstOf(...activeRuns(task).map((run) => run.cutOffAt === undefined && cutOff(run)));
};

/** Ends the runs whose work nobody wants any more. A builder's partial work is kept, for when the task goes on. */
export const cancelUnwantedRuns: Rule = (context) => {
  const { task, now } = context;
  const cancel = (run: Run): Step => {
    // A run takes a while to end, so it is asked again only when the request may have been lost.
    if (run.cancelled && now < task.updatedAt + CANCEL_AGAIN_AFTER) return poll;
    const { nonce, seq, at, location } = run;
    return [
      runCancelled(run),
      perform({ kind: "cancel", run: { nonce, seq, at, location }, why: "Its work is no longer wanted." }),
    ];
  };
  const unwanted = activeRuns(task).filter((run) => run.cancelled || hasEnded(task) || isStaleReview(context, run));
  return [task.lifecycle.kind === "merged" && waitingResultsDropped(), unwanted.map((run) => meanwhile(cancel(run)))];
};

export const isStaleReview = ({ task, tip }: DecisionContext, run: Run): boolean =>
  ROLES[run.role].answer === "review" && (run.commit !== tip || verificationOf(task)?.item !== run.item);
