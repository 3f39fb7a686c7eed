import type { Usage } from "../../core/model/result.ts";

export interface Tokens {
  /** All input, the cached included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** The usage of these tokens. Its cost is left out when the price table does not know the model. */
export type Price = (model: string, tokens: Tokens) => Usage;

/**
 * Some models charge more for a very long request. CLIs report the sum of many requests, so that is priced as requests
 * of this size.
 */
const REQUEST_TOKENS = 100_000;

/** The table is large, and a command agent never needs it. */
export async function loadPrices(): Promise<Price> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  return (model, { input, output, cacheRead = 0, cacheWrite = 0 }) => {
    const counted = { inputTokens: input, outputTokens: output };
    if (input + output === 0) return { ...counted, costUsd: 0 };
    const requests = Math.max(1, input / REQUEST_TOKENS);
    const each = (tokens: number) => Math.floor(tokens / requests);
    const request = {
      input_tokens: each(input),
      cache_read_tokens: each(cacheRead),
      cache_write_tokens: each(cacheWrite),
    };
    try {
      const price = calcPrice({ ...request, output_tokens: Math.round(output / requests) }, model.replace(/^.*\//, ""));
      return { ...counted, costUsd: price ? price.total_price * requests : undefined };
    } catch {
      // The counts contradict each other.
      return counted;
    }
  };
}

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
