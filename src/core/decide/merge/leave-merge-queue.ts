import { ejectionSeen, mergeRequestEnded, mergeWithdrawn } from "../../task/transitions/pull-request.ts";
import { autoMerges } from "../lifecycle/linked-tasks.ts";
import { meanwhile, perform, type Rule } from "../step.ts";
import { pausedBy } from "../watch/pause-merges.ts";
import { policyBreach } from "./policy.ts";

/** The merge queue knows nothing of a stop, a pause, new directions or a label that is gone, and would merge regardless. */
export const leaveMergeQueue: Rule = (context) => {
  const { task, branch, snapshot, fact } = context;
  const { request } = task.merge;
  if (branch.pullRequest?.state !== "open") return undefined;
  // The first release did not record its request.
  if (!request && !(snapshot.recorded?.stage === "ready" && autoMerges(context))) return undefined;
  const isWanted = task.stage === "ready" && autoMerges(context) && request !== "withdrawn";
  // One that is paused or outside the policy may have been queued by a person, and then it stays.
  if (isWanted && !(request && (policyBreach(context) || pausedBy(context)))) return undefined;

  const { queued, ejected } = fact("mergeQueue");
  if (queued) return [mergeWithdrawn(), meanwhile(perform({ kind: "dequeue", why: "The merge is no longer wanted." }))];
  // Ralph's own removal must not be taken for a person's.
  return [request === "withdrawn" && ejectionSeen(ejected?.at), mergeRequestEnded()];
};
