import type { Usage } from "../formats/result.ts";

export interface Tokens {
  /** All input, the cached included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** Of those written, the ones that are kept for an hour. */
  cacheWriteHour?: number;
}

/** The usage of these tokens, from several requests unless `requests` is 1. It has no cost if the model has no price. */
export type Price = (model: string, tokens: Tokens, requests?: number) => Usage;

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

/** Of the meter's count and the agent's own, the one that costs more. An agent's $0 never hides an unknown cost. */
export function largerOf(metered: Usage, own: Usage): Usage {
  if (!metered.metered) return own;
  const { costUsd = 0, inputTokens = metered.inputTokens, outputTokens = metered.outputTokens } = own;
  return costUsd > (metered.costUsd ?? metered.estimateUsd ?? 0)
    ? { ...metered, costUsd, inputTokens, outputTokens }
    : metered;
}

function soundFigures(figure: (name: (typeof FIGURES)[number]) => number): Usage {
  const figures = FIGURES.map((name) => [name, Math.round(figure(name) * 1e9) / 1e9] as const);
  return Object.fromEntries(figures.filter(([, value]) => Number.isFinite(value)));
}
