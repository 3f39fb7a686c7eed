import { readJson } from "../../formats/versions.ts";
import { SECOND } from "../../time.ts";
import { VENDORS } from "../metering/providers.ts";
import { flag, toolCall, type Agent, type Call } from "./agent.ts";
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

const PROVIDERS: Record<string, { key: string; url: string }> = {
  anthropic: { key: "ANTHROPIC_API_KEY", url: `${VENDORS.anthropic.url}/v1` },
  openai: { key: "OPENAI_API_KEY", url: VENDORS.openai.url },
  google: { key: "GEMINI_API_KEY", url: `${VENDORS.google.url}/v1beta` },
  openrouter: { key: "OPENROUTER_API_KEY", url: "https://openrouter.ai/api/v1" },
  opencode: { key: "OPENCODE_API_KEY", url: "https://opencode.ai/zen/v1" },
};

interface Config {
  provider?: Record<string, { options?: { baseURL?: string } }>;
}

const providerOf = (model: string) => model.split("/")[0] ?? "";

function configFiles(env: Call["env"]): string[] {
  const folders = [".", ".opencode", `${env.XDG_CONFIG_HOME ?? "~/.config"}/opencode`, env.OPENCODE_CONFIG_DIR];
  const names = ["opencode.json", "opencode.jsonc", "config.json"];
  return [
    ...folders.flatMap((folder) => (folder ? names.map((name) => `${folder}/${name}`) : [])),
    env.OPENCODE_CONFIG ?? [],
  ].flat();
}

export const opencode: Agent<Event> = {
  title: "OpenCode",
  binary: "opencode",
  release: "opencode-ai@1.19.5",
  models: { cheap: "anthropic/claude-haiku-5-5", mid: "anthropic/claude-sonnet-5-5", top: "anthropic/claude-opus-5-5" },
  efforts: { low: "low", full: "max" },
  keys: Object.values(PROVIDERS).map(({ key }) => key),
  keysFor: (model) => [PROVIDERS[providerOf(model)]?.key ?? []].flat(),
  variables: /^OPENCODE_CONFIG(?:_CONTENT|_DIR)?$/,
  loads: { writing: ["AGENTS.md", "CLAUDE.md"], reading: [] },
  skills: ".agents/skills",

  provider({ model, env }, read) {
    const id = providerOf(model);
    const config = readJson(env.OPENCODE_CONFIG_CONTENT ?? "{}") as Config | undefined;
    const [known, own] = [PROVIDERS[id], config?.provider?.[id]];
    const url = own?.options?.baseURL ?? env[`${id.toUpperCase()}_BASE_URL`];
    // A gateway's key must not go to the vendor, and only OpenCode knows how its files add up.
    if (!known || !config || (!url && configFiles(env).some((path) => read(path).includes("baseURL"))))
      return undefined;
    const withUrl = (baseURL: string) => ({
      ...config.provider,
      [id]: { ...own, options: { ...own?.options, baseURL } },
    });
    return {
      url: url ?? known.url,
      keys: [known.key],
      redirect: (to) => ({ env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, provider: withUrl(to) }) } }),
    };
  },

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
