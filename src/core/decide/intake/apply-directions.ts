import { OUTCOMES } from "../../messages/outcomes.ts";
import { WHOLE } from "../../task/item.ts";
import { allDone, holdOf, verificationOf } from "../../task/queries.ts";
import { verificationDropped } from "../../task/transitions/branch.ts";
import { completeWorkReopened, itemRedirected } from "../../task/transitions/conversation.ts";
import { holdsReleased } from "../../task/transitions/holds.ts";
import { planRejected, wholeReopened } from "../../task/transitions/items.ts";
import { outcomeNoted } from "../../task/transitions/runs.ts";
import { approvalVoided } from "../../task/transitions/verification.ts";
import type { Rule } from "../step.ts";

/**
 * A writer's directions come before any verdict: they set aside a plan on offer, a verification or a finished state.
 * Where they reopen the task as a whole, they also void its approval, unless they may be a question: then it
 * stands until something is committed.
 */
export const applyDirections: Rule = ({ task }) => {
  if (!task.directed) return undefined;
  if (holdOf(task, "plan")) return planRejected();
  const verification = verificationOf(task);
  if (!verification && !allDone(task)) return undefined;
  const item = verification?.item ?? WHOLE;
  const mayBeQuestion = task.request && !task.request.needsChange;
  return [
    verification ? [outcomeNoted(verification.iteration, OUTCOMES.redirected), verificationDropped()] : wholeReopened(),
    itemRedirected(item),
    holdsReleased("base"),
    (verification?.complete ?? true) && completeWorkReopened(),
    item === WHOLE && !mayBeQuestion && approvalVoided(),
  ];
};
