import { mergePossible } from "../../task/transitions/pull-request.ts";
import type { DecisionContext } from "../context.ts";
import { type Rule, wait } from "../step.ts";

/** An answered question looks just like a direction that was ignored, and only a writer can tell which it was. */
export const needsGoAhead = ({ task: { answered }, tracker }: DecisionContext): boolean =>
  answered !== undefined && !tracker.approvals.some(({ at }) => at > answered.askedAt);

export const awaitGoAhead: Rule = (context) =>
  needsGoAhead(context) && [mergePossible(false), wait({ kind: "answered" })];
