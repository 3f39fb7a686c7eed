import { withoutEscapes, withoutInvisibles } from "../core/text/characters.ts";
import { clip } from "../core/text/sanitize.ts";
import type { Figures } from "./figures.ts";

const MONEY = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "<$0.01" : MONEY.format(usd));
export const percent = (share: number | null): string => (share === null ? "–" : `${Math.round(share * 100)}%`);
export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** An unknown cost is never shown as zero. */
export function cost({ costUsd, unpriced }: { costUsd: number; unpriced: number }): string {
  if (unpriced === 0) return dollars(costUsd);
  return costUsd > 0 ? `${dollars(costUsd)}+` : "unknown";
}

export function oneLine(text: string, max: number): string {
  const visible = withoutInvisibles(withoutEscapes(text.slice(0, max * 4)));
  return clip(visible.replace(/\s+/g, " ").trim(), max);
}

export function caveats({ unpriced, notional }: Figures): string[] {
  return [
    ...(unpriced > 0 ? [`The cost of ${plural(unpriced, "iteration")} is unknown, and is not counted.`] : []),
    ...(notional ? ["A subscription paid for some of it: those dollars are what the tokens would have cost."] : []),
  ];
}
