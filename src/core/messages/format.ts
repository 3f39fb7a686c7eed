import type { Spend } from "../task/task.ts";
import { name } from "./inline.ts";

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A cost too small for cents is still not nothing. */
export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "under $0.01" : `$${usd.toFixed(2)}`);

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** The first few of these, and how many are left. */
export const few = (texts: string[], most = 3): string =>
  texts.slice(0, most).join(", ") + (texts.length > most ? ` and ${texts.length - most} more` : "");

/** A few names that came from outside, as text. */
export const listOf = (names: readonly string[], most = 3): string =>
  few(
    names.map((one) => name(one, 60)),
    most,
  );

/** What a task has cost. An unknown cost is never shown as nothing. */
export function spendOf({
  costUsd,
  unpriced,
  heldUsd,
  notional,
}: Pick<Spend, "costUsd" | "unpriced" | "heldUsd" | "notional">): string {
  const known = dollars(costUsd) + (notional ? " (notional: a subscription paid)" : "");
  if (!unpriced) return known;
  const unknown = costUsd
    ? `${known}, and an unknown amount for ${plural(unpriced, "iteration")}`
    : "an unknown amount";
  return heldUsd ? `${unknown} (${dollars(heldUsd)} of the budget is kept for it)` : unknown;
}
