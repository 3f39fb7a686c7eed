import type { Usage } from "../formats/result.ts";

interface Tokens {
  /** All input, the cached included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** The usage of these tokens. Its cost is left out when the price table does not know the model. */
export type Price = (model: string, tokens: Tokens) => Usage;

const FIGURES = ["costUsd", "inputTokens", "outputTokens"] as const;

/** A figure that is unknown in any part is unknown in the sum. */
export function sumOf(parts: Usage[]): Usage {
  const total = (name: (typeof FIGURES)[number]) => parts.reduce((sum, part) => sum + (part[name] ?? NaN), 0);
  return soundFigures(total);
}

/** What a conversation has used since `before`. A total that has fallen was started afresh. */
export function usedSince(before: Usage, now: Usage): Usage {
  return soundFigures((name) => {
    const [total = NaN, paid = 0] = [now[name], before[name]];
    return total >= paid ? total - paid : total;
  });
}

function soundFigures(figure: (name: (typeof FIGURES)[number]) => number): Usage {
  const figures = FIGURES.map((name) => [name, Math.round(figure(name) * 1e9) / 1e9] as const);
  return Object.fromEntries(figures.filter(([, value]) => Number.isFinite(value)));
}
