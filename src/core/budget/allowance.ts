import type { Ledger } from "../formats/ledger.ts";
import { dayOf } from "../time.ts";
import { heldOn, sum } from "./spend.ts";

/** What is left of a budget, and how much of that running orders have reserved. */
export interface Balance {
  left: number;
  reserved: number;
}

/** Less than this buys nothing. */
const CRUMBS_USD = 0.001;

const reservedBy = (ledgers: Ledger[]) =>
  sum(...ledgers.flatMap(({ inFlight }) => inFlight.map((flight) => (flight.settled ? 0 : flight.reservedUsd))));

/** Linked tasks share one budget, so this takes them all. */
export const taskBalance = (budget: number, ledgers: Ledger[]): Balance => ({
  left: sum(budget, ...ledgers.flatMap((ledger) => [-ledger.costUsd, -ledger.heldUsd])),
  reserved: reservedBy(ledgers),
});

export function dayBalance(budget: number, ledgers: Ledger[], now: number): Balance {
  const day = dayOf(now);
  return {
    left: sum(budget, ...ledgers.flatMap((ledger) => [-(ledger.spentByDay[day] ?? 0), -heldOn(ledger, day)])),
    reserved: reservedBy(ledgers),
  };
}

/** What an order may reserve. It is `tied` when running orders leave too little to be worth starting on. */
export function allowanceFrom({ left, reserved }: Balance, most: number): number | "spent" | "tied" {
  if (left < CRUMBS_USD) return "spent";
  const free = sum(left, -reserved);
  return reserved > 0 && free < Math.min(most, left) / 4 ? "tied" : Math.min(most, free);
}
