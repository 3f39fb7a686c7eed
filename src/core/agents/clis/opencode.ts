import { SECOND } from "../../time.ts";
import { flag, toolCall, type Agent } from "./agent.ts";
import { sumOf } from "../usage.ts";

interface Event {
  type: string;
  sessionID?: string;
  part?: {
    text?: string;
    tool?: string;
    state?: { input?: unknown };
    reason?: string;
    cost?: number;
    tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
  };
  error?: { name: string; data?: { message?: string; statusCode?: number; responseHeaders?: Record<string, string> } };
}

const QUIET = { OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1" };
const READ = {
  OPENCODE_PERMISSION: JSON.stringify({ "*": "deny", read: "allow", grep: "allow", glob: "allow" }),
  OPENCODE_DISABLE_PROJECT_CONFIG: "1",
};

const PROVIDER_KEYS: Record<string, string> = {
  anthropic: "ANTHROPIC_API_KEY",
  openai: "OPENAI_API_KEY",
  google: "GEMINI_API_KEY",
  openrouter: "OPENROUTER_API_KEY",
  opencode: "OPENCODE_API_KEY",
};

export const opencode: Agent<Event> = {
  title: "OpenCode",
  binary: "opencode",
  release: "opencode-ai@1.19.5",
  models: { cheap: "anthropic/claude-haiku-5-5", mid: "anthropic/claude-sonnet-5-5", top: "anthropic/claude-opus-5-5" },
  efforts: { low: "low", full: "max" },
  keys: Object.values(PROVIDER_KEYS),
  keysFor: (model) => [PROVIDER_KEYS[model.split("/")[0] ?? ""] ?? []].flat(),
  variables: /^OPENCODE_CONFIG(?:_CONTENT|_DIR)?$/,
  skills: ".agents/skills",

  launch: ({ model, effort, readOnly, session }) => ({
    args: [
      // With a title given, it spends no request on making one up.
      ...["run", "--format", "json", "--title", "ralph"],
      ...flag("-m", model),
      ...flag("--variant", effort),
      ...flag("--session", session?.id),
      readOnly ? "--pure" : "--auto",
    ],
    env: { ...QUIET, ...(readOnly && READ) },
  }),

  read({ type, sessionID, part, error }, transcript, { call, price, log, now }) {
    transcript.session = sessionID ?? transcript.session;
    if (type === "text" && part?.text) log((transcript.message = part.text));
    else if (type === "tool_use") log(toolCall(part?.tool, part?.state?.input));
    else if (type === "step_finish" && part?.tokens) {
      const { input, output, reasoning, cache } = part.tokens;
      const tokens = { input: input + cache.read + cache.write, output: output + reasoning };
      const priced = price(call.model, { ...tokens, cacheRead: cache.read, cacheWrite: cache.write });
      // It reports a cost of 0 for a subscription, and for a model that it has no price for.
      const step = { ...priced, costUsd: part.cost || priced.costUsd };
      transcript.usage = transcript.usage.inputTokens === undefined ? step : sumOf([transcript.usage, step]);
      transcript.finished = part.reason !== "tool-calls";
      transcript.failure = undefined;
    } else if (type === "error" && error) {
      const wait = Number(error.data?.responseHeaders?.["retry-after"]) * SECOND;
      transcript.failure = {
        text: error.data?.message ?? error.name,
        kind: ({ ContextOverflowError: "context", ProviderAuthError: "auth" } as const)[error.name],
        status: error.data?.statusCode,
        resetAt: wait ? now() + wait : undefined,
      };
    }
  },
};
