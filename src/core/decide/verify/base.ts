import type { DecisionContext } from "../context.ts";

export const lacksBase = ({ branch, tip, fact }: DecisionContext): boolean =>
  fact("compare", branch.base.head, tip).mergeBase !== branch.base.head;

/** GitHub may still report a conflict that the head has just resolved. */
export const hasConflict = (context: DecisionContext): boolean =>
  context.branch.pullRequest?.merge === "conflict" && lacksBase(context);

/** The pull request's own diff. */
export const ownDiff = ({ branch, tip, fact }: DecisionContext) => fact("compare", branch.base.head, tip);
