import type { Ledger } from "../model/ledger.ts";
import { inertLine } from "../text/inert.ts";

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A cost too small for cents is still not nothing. */
export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "under $0.01" : `$${usd.toFixed(2)}`);

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** Text from outside, on one line, in which GitHub does not take `__init__.py` or `*.ts` for emphasis. */
export const code = (text: string, most: number): string => `\`${inertLine(text.replaceAll("`", "'"), most)}\``;

/** Would be read as emphasis, or as the end of the sentence. */
const MISREAD = /[*~]|\b_|_\b|\.$/;

/** A few names that came from outside, as text. */
export function listOf(names: string[], most = 3): string {
  const shown = names.slice(0, most).map((name) => (MISREAD.test(name) ? code : inertLine)(name, 60));
  return shown.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** What a task has cost. An unknown cost is never shown as nothing. */
export function spendOf({ costUsd, unpriced, heldUsd, notional }: Ledger): string {
  const known = dollars(costUsd) + (notional ? " (notional: a subscription paid)" : "");
  if (!unpriced) return known;
  const unknown = costUsd
    ? `${known}, and an unknown amount for ${plural(unpriced, "iteration")}`
    : "an unknown amount";
  return heldUsd ? `${unknown} (${dollars(heldUsd)} of the budget is kept for it)` : unknown;
}
