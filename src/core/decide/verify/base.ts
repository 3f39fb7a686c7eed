import type { Case } from "../context.ts";

export const baseHasMoved = ({ branch, ledger }: Case): boolean =>
  branch.usesPullRequests && branch.base.head !== ledger.start;

export const lacksBase = (c: Case): boolean =>
  c.fact("compare", c.branch.base.head, c.tip).mergeBase !== c.branch.base.head;

/** GitHub may still report a conflict that the head has just resolved. */
export const hasConflict = (c: Case): boolean => c.branch.pullRequest?.merge === "conflict" && lacksBase(c);

/** Until something is on the branch, the work starts from wherever the base now is. */
export function startFromBase({ ledger, branch }: Case): void {
  ledger.start = ledger.green = branch.base.head;
}
