import type { Tokens } from "../usage.ts";
import type { Vendor } from "./providers.ts";

/** What one response has said of itself so far. */
export interface Reading {
  vendor: Vendor;
  model?: string;
  tokens: Tokens;
}

/** One shape for Anthropic's, and for OpenAI's chat and responses. */
interface Usage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  cache_creation?: { ephemeral_1h_input_tokens?: number };
  input_tokens_details?: Details;
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: Details;
}
type Details = { cached_tokens?: number; cache_write_tokens?: number };

interface Body {
  type?: string;
  model?: string;
  usage?: Usage;
  message?: Body;
  response?: Body;
  modelVersion?: string;
  usageMetadata?: Record<
    `${"prompt" | "toolUsePrompt" | "cachedContent" | "candidates" | "thoughts"}TokenCount`,
    number
  >;
}

const sum = (...counts: unknown[]): number =>
  counts.reduce<number>((total, count) => total + (Number.isSafeInteger(count) ? Math.max(0, count as number) : 0), 0);

/** Takes in a whole body, or one event of a stream. In every format a later count includes the earlier ones. */
export function withEvent(before: Reading | undefined, event: unknown): Reading | undefined {
  if (Array.isArray(event)) return event.reduce<Reading | undefined>(withEvent, before);
  const now = readingOf(Object(event) as Body);
  if (!now || !before) return now ?? before;
  const names = Object.keys(now.tokens) as (keyof Tokens)[];
  const most = names.map((name) => [name, Math.max(now.tokens[name] ?? 0, before.tokens[name] ?? 0)]);
  return { ...before, model: now.model ?? before.model, tokens: Object.fromEntries(most) as Tokens };
}

function readingOf(event: Body): Reading | undefined {
  const {
    usage,
    usageMetadata: gemini,
    modelVersion,
    model = modelVersion,
  } = { ...event, ...(event.response ?? event.message) };
  const vendor = gemini ? "google" : String(event.type).startsWith("message") ? "anthropic" : "openai";
  const tokens = gemini ? geminiTokens(gemini) : usage && tokensOf(usage);
  if (!tokens || tokens.input + tokens.output === 0) return undefined;
  return { vendor, model: typeof model === "string" ? model : undefined, tokens };
}

const geminiTokens = (usage: NonNullable<Body["usageMetadata"]>): Tokens => ({
  input: sum(usage.promptTokenCount, usage.toolUsePromptTokenCount),
  output: sum(usage.candidatesTokenCount, usage.thoughtsTokenCount),
  cacheRead: sum(usage.cachedContentTokenCount),
});

/** Anthropic counts cached input beside the rest, and OpenAI within it. Some who follow OpenAI show reasoning only in the total. */
function tokensOf(usage: Usage): Tokens {
  const { cache_read_input_tokens: read, cache_creation_input_tokens: written } = usage;
  const details = usage.input_tokens_details ?? usage.prompt_tokens_details;
  const input = usage.prompt_tokens === undefined ? sum(usage.input_tokens, read, written) : sum(usage.prompt_tokens);
  return {
    input,
    output: Math.max(sum(usage.output_tokens ?? usage.completion_tokens), sum(usage.total_tokens) - input),
    cacheRead: sum(read ?? details?.cached_tokens),
    cacheWrite: sum(written ?? details?.cache_write_tokens),
    cacheWriteHour: sum(usage.cache_creation?.ephemeral_1h_input_tokens),
  };
}
