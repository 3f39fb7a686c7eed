import { flag, toolCall, type Agent } from "./agent.ts";
import { sumOf } from "../usage.ts";

interface Event {
  type: string;
  sessionId?: string;
  exitCode?: number;
  data?: { content?: string; toolName?: string; arguments?: unknown; message?: string; statusCode?: number };
}

interface UsageFile {
  modelMetrics?: Record<string, { usage: Record<`${"input" | "output" | "cacheRead" | "cacheWrite"}Tokens`, number> }>;
}

const USAGE_FILE = "copilot-usage.json";
const CREDITS_PER_USD = 100;
/** The CLI refuses a lower cap. */
const MIN_CREDITS = 30;

const READ = ["--allow-all-tools", "--available-tools=view,grep,glob,rg", "--disable-builtin-mcps"];
const LOADS = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"];
const KEYS = ["COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BEARER_TOKEN"];

export const copilot: Agent<Event> = {
  title: "Copilot CLI",
  binary: "copilot",
  release: "@github/copilot@1.0.102",
  models: { cheap: "claude-haiku-5.5", mid: "claude-sonnet-5.5", top: "claude-opus-5.5" },
  efforts: { low: "low", full: "max" },
  keys: KEYS,
  subscriptions: ["COPILOT_GITHUB_TOKEN"],
  variables: /^(?:COPILOT_(?:HOME|OFFLINE|PROVIDER_\w+)|GH_HOST)$/,
  loads: { writing: LOADS, reading: LOADS },
  skills: ".agents/skills",
  cumulative: true,

  // Without a provider of the user's own, GitHub serves the model.
  provider: ({ env }) => ({
    url: env.COPILOT_PROVIDER_BASE_URL ?? "",
    keys: KEYS.slice(1),
    redirect: (url) => ({ env: { COPILOT_PROVIDER_BASE_URL: url } }),
  }),

  launch({ model, effort, readOnly, allowanceUsd, session, scratch }) {
    const credits = Math.ceil((allowanceUsd + (session?.spent.costUsd ?? 0)) * CREDITS_PER_USD);
    return {
      args: [
        ...["--output-format", "json", "--no-ask-user", "--no-auto-update", "--disable-client-telemetry"],
        ...["--usage-output-file", `${scratch}/${USAGE_FILE}`, `--secret-env-vars=${KEYS.join(",")}`],
        ...["--max-ai-credits", String(Math.max(credits, MIN_CREDITS))],
        ...flag("--model", model),
        ...flag("--reasoning-effort", effort),
        ...(session ? [`--resume=${session.id}`] : []),
        ...(readOnly ? READ : ["--allow-all"]),
      ],
    };
  },

  read({ type, sessionId, exitCode, data }, transcript, { log }) {
    if (type === "assistant.message" && data?.content) log((transcript.message = data.content));
    else if (type === "tool.execution_start") log(toolCall(data?.toolName, data?.arguments));
    else if (type === "session.error") transcript.failure = { text: data?.message ?? "", status: data?.statusCode };
    else if (type === "result") {
      transcript.session = sessionId;
      transcript.finished = exitCode === 0;
      if (transcript.finished) transcript.failure = undefined;
    }
  },

  close(transcript, { price, readScratch }) {
    const file = readScratch(USAGE_FILE) as UsageFile | undefined;
    const models = Object.entries(file?.modelMetrics ?? {}).map(([model, { usage }]) =>
      price(model, {
        input: usage.inputTokens,
        output: usage.outputTokens,
        cacheRead: usage.cacheReadTokens,
        cacheWrite: usage.cacheWriteTokens,
      }),
    );
    if (models.length > 0) transcript.usage = sumOf(models);
  },
};
