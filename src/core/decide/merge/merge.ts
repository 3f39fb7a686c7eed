import { readyComment } from "../../messages/comments.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { failedInQueue } from "../../prompts/feedback.ts";
import type { PolicyBreach } from "../../task/causes.ts";
import { WHOLE } from "../../task/item.ts";
import { wholeReopened } from "../../task/transitions/items.ts";
import {
  ejectionSeen,
  leftToPerson,
  mergeOrderSet,
  mergePossible,
  mergeRequested,
} from "../../task/transitions/pull-request.ts";
import { mergeBaseChosen, turnGivenUp } from "../../task/transitions/turns.ts";
import { hashText } from "../../text/hash.ts";
import { HOUR } from "../../time.ts";
import { autoMerges, linkedIds, linkedTasks } from "../lifecycle/linked-tasks.ts";
import { updateBranch } from "../results/commits.ts";
import { reject } from "../results/reject.ts";
import { block, say } from "../say.ts";
import { firstOf, meanwhile, perform, poll, type Rule, wait } from "../step.ts";
import { verdictOfHead } from "../verify/ci.ts";
import { awaitGreenBase } from "../watch/pause-merges.ts";
import { awaitGoAhead } from "./go-ahead.ts";
import { awaitLinkedTasks, mergeOrderOf } from "./merge-order.ts";
import { policyBreach } from "./policy.ts";
import { awaitCurrentBase, mergesOneAtATime } from "./turns.ts";

/** Some refusals pass, such as for a base that has just moved. One that lasts this long needs a person. */
const REFUSAL_LASTS = HOUR;

/** Merges a ready task's verified commit, within the branch's rules. */
export const merge: Rule = (context) => {
  const { task, branch } = context;
  const leadsOthers = linkedIds(context).length > 0 && !task.origin?.parent;
  const order = leadsOthers && mergeOrderSet(autoMerges(context) ? mergeOrderOf(task) : undefined);
  if (!autoMerges(context) || !branch.usesPullRequests) return [order, turnGivenUp(), wait({ kind: "ready" })];
  const breach = policyBreach(context);
  if (breach) return [order, leaveToPerson(breach)];
  return firstOf(
    order,
    awaitGoAhead,
    awaitResume,
    task.pullRequest
      ? firstOf(awaitGreenBase, followMergeQueue, awaitBranchRules, awaitCurrentBase, awaitLinkedTasks, requestMerge)
      : awaitLinkedTasks,
  );
};

const awaitResume: Rule = ({ fact, prefetch }) => {
  prefetch("peers");
  const pause = fact("pause");
  return pause && [mergePossible(false), wait({ kind: "paused", pause })];
};

/** Whoever asked expects a merge, so they are told, also when it is the settings that have changed. */
const leaveToPerson =
  (breach: PolicyBreach): Rule =>
  ({ task, tip }) => {
    const cause = { kind: "outside-policy", breach } as const;
    return [
      mergePossible(false),
      task.merge.leftAt !== tip && [leftToPerson(tip), say("ready", (view) => readyComment(view, cause))],
      wait(cause),
    ];
  };

/** Being ejected from the merge queue is a red verdict, unless a person did it. */
const followMergeQueue: Rule = ({ task, fact }) => {
  const { queued, ejected } = fact("mergeQueue");
  if (queued) return [mergeRequested(), wait({ kind: "in-merge-queue" })];
  if (!ejected || ejected.at === task.merge.ejectedAt) return undefined;
  if (ejected.manual) return [ejectionSeen(ejected.at), block({ kind: "removed-from-queue" })];
  const iteration = task.history.findLast((row) => row.commit)?.iteration ?? task.iteration;
  return [
    ejectionSeen(ejected.at),
    wholeReopened(),
    reject({
      item: WHOLE,
      iteration,
      outcome: OUTCOMES.ejected,
      detail: failedInQueue(ejected.reason),
      fingerprint: "merge queue",
    }),
  ];
};

const awaitBranchRules: Rule = (context) => {
  const state = context.branch.pullRequest?.merge;
  const verdict = verdictOfHead(context);
  const names = verdict.state === "green" ? verdict.human : [];
  if (state === "unknown" || state === "conflict") return poll;
  if (names.length) return [mergePossible(false), wait({ kind: "merge-needs-person", names })];
  if (state === "blocked") return [mergePossible(false), wait({ kind: "merge-needs-rules" })];
  if (state === "clean" || mergesOneAtATime(context)) return undefined;
  return [mergePossible(false), updateBranch("The branch must be current before it merges.")];
};

const requestMerge: Rule = (context) => {
  const { task, snapshot, settings, tip, now } = context;
  if (snapshot.refused?.effect !== "merge") {
    const why = "The work is verified, and auto-merge applies.";
    const onto = mergesOneAtATime(context) ? context.branch.base.head : undefined;
    // Two branches can be at one commit, and a merge into one need not wait for a merge into the other.
    const claim = onto && task.base ? `${onto}-${hashText(task.base)}` : onto;
    return [
      mergeRequested(),
      onto !== undefined && mergeBaseChosen(onto),
      perform({ kind: "merge", head: tip, method: settings.mergeMethod, onto: claim, why }),
    ];
  }
  const { message } = snapshot.refused;
  const merged = linkedTasks(context).flatMap(({ id, lifecycle }) => (lifecycle.kind === "merged" ? id : []));
  if (merged.length) return block({ kind: "partly-merged", merged, message });
  const hasLasted = task.lifecycle.cause.kind === "merge-refused" && now >= task.updatedAt + REFUSAL_LASTS;
  return hasLasted
    ? block({ kind: "merge-refused", message })
    : [meanwhile(poll), wait({ kind: "merge-refused", message })];
};
