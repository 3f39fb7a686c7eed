import type { Usage } from "../formats/result.ts";
import type { Run } from "../task/run.ts";
import type { Spend, Task } from "../task/task.ts";
import { dayOf } from "../time.ts";

/** No iteration costs this much, so a report of more is not believed. */
const MAX_COST_USD = 10_000;
const MAX_UNCOUNTED = 1_000_000;
const DAYS_KEPT = 31;
const MODELS_KEPT = 12;

/** Adds dollars, without floating-point error. */
export const sum = (...amounts: number[]): number => Math.round(amounts.reduce((a, b) => a + b, 0) * 1e6) / 1e6;

/**
 * The task's spend once a run has ended, and the run's cost if that is known. Where it is not, the meter's estimate or else
 * the run's reservation is kept, unless this agent never reports a cost. `usage` is undefined for a run that started and was lost.
 */
export function afterRun(
  task: Task,
  run: Run,
  usage: Usage | undefined,
  now: number,
): { spend: Spend; costUsd?: number } {
  const [day, costUsd] = [dayOf(now), usage?.costUsd];
  const spend = { ...task.spend, notional: usage?.notional || task.spend.notional };
  if (usage && !usage.metered && costUsd !== 0) spend.unmetered = (spend.unmetered ?? 0) + 1;
  if (usage?.uncounted) spend.uncounted = Math.min((spend.uncounted ?? 0) + usage.uncounted, MAX_UNCOUNTED);

  if (costUsd !== undefined && costUsd >= 0 && costUsd <= MAX_COST_USD) {
    spend.costUsd = sum(spend.costUsd, costUsd);
    if (costUsd > 0) {
      spend.spentByDay = added(spend.spentByDay, day, costUsd, DAYS_KEPT);
      spend.spentByModel = added(spend.spentByModel, run.model, costUsd, MODELS_KEPT);
    }
    return { spend, costUsd };
  }

  spend.unpriced++;
  const shouldHaveReported =
    !usage ||
    costUsd !== undefined ||
    usage.inputTokens !== undefined ||
    usage.metered ||
    task.history.some((row) => row.role === run.role && row.costUsd);
  if (shouldHaveReported) {
    const heldUsd = usage?.estimateUsd && usage.estimateUsd <= MAX_COST_USD ? usage.estimateUsd : run.reservedUsd;
    spend.heldUsd = sum(spend.heldUsd, heldUsd);
    spend.heldToday = { day, usd: sum(heldOn(spend, day), heldUsd) };
  }
  return { spend };
}

function added(totals: Record<string, number>, key: string, amount: number, kept: number): Record<string, number> {
  const before = Object.hasOwn(totals, key) ? (totals[key] ?? 0) : 0;
  return Object.fromEntries(Object.entries({ ...totals, [key]: sum(before, amount) }).slice(-kept));
}

export const heldOn = ({ heldToday }: Spend, day: string): number => (heldToday?.day === day ? heldToday.usd : 0);
