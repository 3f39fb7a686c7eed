import { activeRuns } from "../task/queries.ts";
import type { Spend, Task } from "../task/task.ts";
import { heldOn, sum } from "./spend.ts";

/** Less than this buys nothing. */
const MIN_ALLOWANCE_USD = 0.001;

export const spentInAll = ({ costUsd, heldUsd }: Spend): number => sum(costUsd, heldUsd);

export const spentOn = (day: string) => (spend: Spend) => sum(spend.spentByDay[day] ?? 0, heldOn(spend, day));

/**
 * What a new run may reserve of a budget that these tasks share, up to `most`. The answer is `reserved` when their
 * active runs leave too little to be worth starting on.
 */
export function allowanceOf(budget: number, tasks: Task[], spent: (spend: Spend) => number, most: number) {
  const left = sum(budget, ...tasks.map(({ spend }) => -spent(spend)));
  if (left < MIN_ALLOWANCE_USD) return "spent";
  const reserved = sum(...tasks.flatMap(activeRuns).map(({ reservedUsd }) => reservedUsd));
  const free = sum(left, -reserved);
  return reserved > 0 && free < Math.min(most, left) / 4 ? "reserved" : Math.min(most, free);
}
