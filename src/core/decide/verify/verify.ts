import { idleComment } from "../../messages/comments.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { CONFLICT, nothingChanged } from "../../prompts/feedback.ts";
import type { Item } from "../../task/item.ts";
import { hasCommits, isList, itemOf, itemsThatAre, specOf, verificationOf } from "../../task/queries.ts";
import type { Task, Verification } from "../../task/task.ts";
import { feedbackGiven, workProgressed } from "../../task/transitions/attempts.ts";
import { branchReleased, greenChanged, verificationDropped } from "../../task/transitions/branch.ts";
import { holdAdded, holdsReleased } from "../../task/transitions/holds.ts";
import { workAccepted } from "../../task/transitions/items.ts";
import { taskStopped } from "../../task/transitions/lifecycle.ts";
import { outcomeNoted, streaksChanged } from "../../task/transitions/runs.ts";
import { HOUR } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { nextConflictCheck } from "../merge/mergeability.ts";
import { isOnlyPatch } from "../results/offer-patch.ts";
import { reject } from "../results/reject.ts";
import { iterationsLeft } from "../runs/start-run.ts";
import { say } from "../say.ts";
import { firstAbout, lookAgainAt, meanwhile, type Rule, type Step } from "../step.ts";
import { hasConflict, ownDiff } from "./base.ts";
import { rejectForBots } from "./bot-findings.ts";
import { awaitCi, awaitVerdict, ciSince, expectSameChecks, stillChecking, verdictOfHead } from "./ci.ts";
import { classifyCiFailure } from "./classify-ci-failure.ts";
import { awaitProof, startProof } from "./prove.ts";
import { focusesOf, isReviewDue, seekApproval } from "./seek-approval.ts";

type Work = Verification & { owner: Item };
type Check = (context: DecisionContext, work: Work) => Step;

/** Judges the work that waits for a verdict. Other items go on meanwhile. */
export const verify: Rule = ({ task }) => {
  const verification = verificationOf(task);
  const owner = itemOf(task, verification?.item);
  const checks = [resolveConflict, prove, requireGreen, hearBots, accept, continueWork, idle, rejectNoChange];
  return verification && owner && meanwhile(firstAbout({ ...verification, owner }, checks));
};

const resolveConflict: Check = (context, { item, iteration }) =>
  hasConflict(context) && [
    outcomeNoted(iteration, OUTCOMES.conflict),
    feedbackGiven(item, CONFLICT),
    holdsReleased("base"),
    verificationDropped(),
  ];

/** The proof is of the whole change, so it is due once the last item's work is finished. */
const isProofDue = (context: DecisionContext, work: Work) =>
  context.settings.proof.command !== "" &&
  hasCommits(context.task) &&
  !isOnlyPatch(context) &&
  isFinished(context, work) &&
  context.task.items.every(({ id, status }) => id === work.item || status === "done" || status === "deferred");

const prove: Check = (context, work) => isProofDue(context, work) && startProof;

/** CI cannot have finished on a commit that this pass has made, so its checks are not worth reading yet. */
const isJustPushed = ({ snapshot, branch, tip }: DecisionContext) =>
  branch.usesPullRequests && tip === snapshot.published && tip !== snapshot.recorded?.branch.head?.sha;

/** Lets only a green head through, or a branch with nothing on it yet. */
const requireGreen: Check = (context, verification) => {
  if (!hasCommits(context.task) || isOnlyPatch(context)) return undefined;
  if (isJustPushed(context)) return [lookAgainAt(ciSince(context) + context.settings.ci.startDeadline), awaitCi];
  const verdict = verdictOfHead(context);
  if (verdict.state === "red") return classifyCiFailure(context, { ...verdict, verification });
  if (verdict.state !== "green") return awaitVerdict(context, verdict);
  // GitHub needs a moment to say whether there is a conflict. Waiting for that here saves a record.
  const checkAt = nextConflictCheck(context);
  if (checkAt) return [lookAgainAt(checkAt), stillChecking];
  return [greenChanged(context.tip), holdsReleased("base"), expectSameChecks];
};

/** With a number of iterations, or no end of them, the agent's "complete" does not end the task. */
const isEndless = (task: Task) => task.iterations !== "until-complete" && !isList(task);

const reviewsNeeded = ({ settings }: DecisionContext) =>
  settings.review.when === "never" ? 0 : focusesOf(settings).length;

function isFinished(context: DecisionContext, verification: Verification): boolean {
  const { task } = context;
  if (!isEndless(task)) return verification.complete;
  const ranTheirNumber = typeof task.iterations === "number" && task.builds >= task.iterations;
  return ranTheirNumber || iterationsLeft(context) <= reviewsNeeded(context);
}

/** A plain task has changed something only if the branch as a whole differs from its base, or it offers a patch. */
const hasChanged = (context: DecisionContext, item: Item) =>
  item.since !== undefined && (isList(context.task) || !!context.task.patch || ownDiff(context).files.length > 0);

const hearBots: Check = (context, work) =>
  isFinished(context, work) && !work.owner.unanswered && rejectForBots(context, work);

const accept: Check = (context, work) => {
  const { task } = context;
  const { iteration, changed, owner: item } = work;
  if (!isFinished(context, work) || (item.unanswered && iteration !== undefined)) return undefined;
  if (!isList(task) && !hasChanged(context, item)) {
    const mayBeIdle = isEndless(task) || (task.origin?.loop !== undefined && task.origin.filed);
    if (!mayBeIdle || task.pullRequest) return undefined;
    return [branchReleased(), outcomeNoted(iteration, OUTCOMES.idle), taskStopped("idle"), say("idle", idleComment)];
  }

  const items = [...itemsThatAre(task, "deferred").filter(({ id }) => specOf(task, id).verdictWith === item.id), item];
  const reviewed = isReviewDue(context, item, items);
  const accepted = workAccepted(items, { reviewed });
  const green = outcomeNoted(iteration, changed ? OUTCOMES.green : OUTCOMES.noChangeNeeded);
  const next = reviewed ? seekApproval(work, items, accepted) : accepted;
  const maySendBack = !isEndless(task) && iterationsLeft(context) > reviewsNeeded(context);
  return [green, isProofDue(context, work) ? awaitProof(work, { maySendBack }, next) : next];
};

const continueWork: Check = (context, work) =>
  work.changed &&
  (!isFinished(context, work) || hasChanged(context, work.owner)) && [
    outcomeNoted(work.iteration, OUTCOMES.progressed),
    workProgressed(work.item),
  ];

/** An endless task that changed nothing looks again, less and less often. */
const idle: Check = (context, verification) => {
  const { task, host, now } = context;
  if (!isEndless(task) || isFinished(context, verification)) return undefined;
  const until = now + Math.min(host.idleMs * 2 ** task.streaks.idle, HOUR);
  return [
    outcomeNoted(verification.iteration, OUTCOMES.idle),
    verificationDropped(),
    streaksChanged({ idle: task.streaks.idle + 1 }),
    task.iterations === "infinite" && holdAdded({ kind: "idle", since: now, until }),
  ];
};

const rejectNoChange: Check = ({ task }, { iteration, complete, owner: { id, since, unanswered } }) => [
  !since && branchReleased(),
  reject({
    item: id,
    iteration,
    outcome: OUTCOMES.nothingChanged,
    detail: nothingChanged(complete, unanswered ? task.feedback[id] : undefined),
    fingerprint: "nothing changed",
  }),
];
