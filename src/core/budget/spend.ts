import type { Run, Ledger } from "../formats/ledger.ts";
import type { Usage } from "../formats/result.ts";
import { dayOf } from "../time.ts";

/** No iteration costs this much, so a report of more is not believed. */
const MAX_COST_USD = 10_000;
const DAYS_KEPT = 31;
const MODELS_KEPT = 12;

/** Sums of dollars, free of floating-point dust. */
export const sum = (...amounts: number[]): number => Math.round(amounts.reduce((a, b) => a + b, 0) * 1e6) / 1e6;

/**
 * Books a run that has ended, and returns its cost if that is known. `usage` is undefined for a run that started and
 * was lost. Where the cost is unknown the reservation is kept, unless this agent never reports one.
 */
export function book(ledger: Ledger, flight: Run, usage: Usage | undefined, now: number): number | undefined {
  const day = dayOf(now);
  const cost = usage?.costUsd;
  if (usage?.notional) ledger.notional = true;

  if (cost !== undefined && cost >= 0 && cost <= MAX_COST_USD) {
    ledger.costUsd = sum(ledger.costUsd, cost);
    if (cost > 0) {
      ledger.spentByDay = added(ledger.spentByDay, day, cost, DAYS_KEPT);
      ledger.spentByModel = added(ledger.spentByModel, flight.model, cost, MODELS_KEPT);
    }
    return cost;
  }

  ledger.unpriced++;
  const shouldHaveReported =
    !usage ||
    cost !== undefined ||
    usage.inputTokens !== undefined ||
    ledger.history.some((row) => row.role === flight.role && row.costUsd);
  if (shouldHaveReported) {
    ledger.heldUsd = sum(ledger.heldUsd, flight.reservedUsd);
    ledger.heldToday = { day, usd: sum(heldOn(ledger, day), flight.reservedUsd) };
  }
  return undefined;
}

function added(totals: Record<string, number>, key: string, amount: number, kept: number): Record<string, number> {
  const before = Object.hasOwn(totals, key) ? (totals[key] ?? 0) : 0;
  return Object.fromEntries(Object.entries({ ...totals, [key]: sum(before, amount) }).slice(-kept));
}

export const heldOn = (ledger: Ledger, day: string): number =>
  ledger.heldToday?.day === day ? ledger.heldToday.usd : 0;
