import type { Price } from "../../core/agents/usage.ts";

/**
 * Some models charge more for a very long request. CLIs report the sum of many requests, so that is priced as requests
 * of this size.
 */
const REQUEST_TOKENS = 100_000;

/** The pinned Claude Code uses models that are newer than the table, and prices them as it does these. */
const PRICED_AS = new Map([
  ["claude-sonnet-5-6", "claude-sonnet-5-5"],
  ["claude-opus-5-6", "claude-opus-5-5"],
]);

/** The table is large, and a command agent without a key never needs it. */
export async function loadPrices(): Promise<Price> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  return (model, tokens, requests = Math.max(1, tokens.input / REQUEST_TOKENS)) => {
    const { input, output, cacheRead = 0, cacheWrite = 0, cacheWriteHour } = tokens;
    const counted = { inputTokens: input, outputTokens: output };
    if (input + output === 0) return { ...counted, costUsd: 0 };
    const each = (tokens: number) => Math.floor(tokens / requests);
    const request = {
      input_tokens: each(input),
      cache_read_tokens: each(cacheRead),
      cache_write_tokens: each(cacheWrite),
      ...(cacheWriteHour && { cache_write_1h_tokens: each(cacheWriteHour) }),
    };
    try {
      const name = model.replace(/^.*\//, "");
      const price = calcPrice(
        { ...request, output_tokens: Math.round(output / requests) },
        PRICED_AS.get(name) ?? name,
      );
      return { ...counted, costUsd: price ? price.total_price * requests : undefined };
    } catch {
      // The counts contradict each other.
      return counted;
    }
  };
}
