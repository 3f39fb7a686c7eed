import { WHOLE } from "../../task/item.ts";
import { verificationStarted } from "../../task/transitions/branch.ts";
import { wholeReopened } from "../../task/transitions/items.ts";
import type { Rule } from "../step.ts";

/** Has the head judged as a whole. An attempt is at stake only if a builder's iteration is still charged with it. */
export const verifyWhole: Rule = ({ task }) => [
  wholeReopened(),
  verificationStarted({ item: WHOLE, iteration: task.branch.head?.iteration, complete: true, changed: true }),
];
