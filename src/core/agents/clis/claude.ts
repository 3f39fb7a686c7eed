import { SECOND } from "../../time.ts";
import type { FailureKind } from "../../formats/result.ts";
import { flag, toolCall, type Agent } from "./agent.ts";
import { CLOUDS } from "../clouds.ts";
import { usualProvider } from "../metering/providers.ts";
import { sumOf } from "../usage.ts";

interface Event {
  type: string;
  subtype?: string;
  session_id?: string;
  message?: { content: { type: string; text?: string; name?: string; input?: unknown }[] };
  error?: string;
  rate_limit_info?: { status: string; resetsAt?: number };
  is_error?: boolean;
  api_error_status?: number | null;
  terminal_reason?: string;
  result?: string;
  errors?: string[];
  total_cost_usd?: number;
  modelUsage?: Record<string, Record<`${"input" | "output" | "cacheReadInput" | "cacheCreationInput"}Tokens`, number>>;
}

const KINDS: Record<string, FailureKind> = {
  authentication_failed: "auth",
  billing_error: "credit",
  server_error: "outage",
  prompt_too_long: "context",
  budget_exhausted: "allowance",
};

const BUILD = ["--dangerously-skip-permissions"];
const READ = ["--restricted", "--strict-mcp-config", "--tools", "Read,Grep,Glob", "--permission-mode", "dontAsk"];

export const claude: Agent<Event> = {
  title: "Claude Code",
  binary: "claude",
  release: "@anthropic-ai/claude-code@2.1.358",
  models: { cheap: "haiku", mid: "sonnet", top: "opus" },
  efforts: { low: "low", full: "max" },
  keys: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_AUTH_TOKEN"],
  subscriptions: ["CLAUDE_CODE_OAUTH_TOKEN"],
  variables: /^(?:ANTHROPIC_(?:BASE_URL|\w*MODEL)|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:MAX_\w+|USE_\w+))$/,
  clouds: Object.values(CLOUDS),
  loads: { writing: ["CLAUDE.md", ".claude/CLAUDE.md"], reading: [] },
  skills: ".claude/skills",
  cumulative: true,

  provider: ({ env }) =>
    env.CLAUDE_CODE_OAUTH_TOKEN
      ? undefined
      : usualProvider("anthropic", env, ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"]),

  launch: ({ model, effort, readOnly, allowanceUsd, session }) => ({
    args: [
      ...["-p", "--output-format", "stream-json", "--verbose"],
      ...flag("--model", model),
      ...flag("--effort", effort),
      ...flag("--max-budget-usd", String(allowanceUsd)),
      ...flag("--resume", session?.id),
      ...(readOnly ? READ : BUILD),
    ],
    // Without `IS_SANDBOX`, it refuses to skip permissions as root, which is how containers run.
    env: { IS_SANDBOX: "1", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" },
  }),

  read(event, transcript, { log }) {
    transcript.session = event.session_id ?? transcript.session;
    if (event.rate_limit_info?.status === "rejected") {
      const { resetsAt } = event.rate_limit_info;
      transcript.failure = { text: "", kind: "usage-limit", resetAt: resetsAt && resetsAt * SECOND };
    } else if (event.type === "assistant" && event.error) {
      if (KINDS[event.error]) transcript.failure = { text: "", kind: KINDS[event.error] };
    } else if (event.type === "assistant") {
      // The model has answered, so what went wrong before is over.
      transcript.failure = undefined;
      for (const { type, text, name, input } of event.message?.content ?? []) {
        if (type === "tool_use") log(toolCall(name, input));
        else if (text) log((transcript.message = text));
      }
    } else if (event.type === "result") {
      const models = Object.values(event.modelUsage ?? {}).map((used) => ({
        inputTokens: used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens,
        outputTokens: used.outputTokens,
      }));
      transcript.usage = { ...sumOf(models), costUsd: event.total_cost_usd };
      transcript.finished = true;
      // A failed request has the subtype "success" too.
      if (!event.is_error) return void Object.assign(transcript, { message: event.result ?? "", failure: undefined });
      transcript.failure = {
        ...transcript.failure,
        text: event.result ?? event.errors?.join(" ") ?? "",
        kind: KINDS[event.terminal_reason ?? ""] ?? transcript.failure?.kind,
        status: event.api_error_status ?? undefined,
      };
    }
  },
};
