import { parse } from "smol-toml";
import { DAY, MINUTE } from "../../time.ts";
import { VENDORS } from "../metering/providers.ts";
import { flag, toolCall, type Agent } from "./agent.ts";

interface Event {
  type: string;
  thread_id?: string;
  item?: { type: string; text?: string; command?: string; changes?: unknown; aggregated_output?: string };
  usage?: {
    input_tokens: number;
    output_tokens: number;
    cached_input_tokens?: number;
    cache_write_input_tokens?: number;
  };
  error?: { message: string };
}

export const codex: Agent<Event> = {
  title: "Codex",
  binary: "codex",
  release: "@openai/codex@0.177.3",
  // The newest that the price table knows: Codex reports only tokens, and a budget needs dollars.
  models: { cheap: "gpt-6-luna", mid: "gpt-6.1-sol", top: "gpt-6-astra" },
  efforts: { low: "low", full: "max" },
  keys: ["CODEX_API_KEY", "OPENAI_API_KEY", "CODEX_ACCESS_TOKEN"],
  subscriptions: ["CODEX_ACCESS_TOKEN"],
  variables: /^(?:CODEX_HOME|OPENAI_BASE_URL)$/,
  loads: { writing: ["AGENTS.md"], reading: ["AGENTS.md"] },
  // Its sandbox needs user namespaces, which Ubuntu restricts.
  prepareRunner: "sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
  skills: ".agents/skills",
  cumulative: true,

  provider({ env }, read) {
    const config = parseConfig(read(`${env.CODEX_HOME ?? "~/.codex"}/config.toml`));
    if (!config || config.profile || env.CODEX_ACCESS_TOKEN) return undefined;
    const { model_provider: id = "openai", model_providers: providers = {} } = config;
    const own = id === "openai" ? undefined : (providers[id] ?? {});
    const setting = own ? `model_providers.${id}.base_url` : "openai_base_url";
    return {
      url: own ? (own.base_url ?? "") : (env.OPENAI_BASE_URL ?? config.openai_base_url ?? VENDORS.openai.url),
      keys: ["CODEX_API_KEY", "OPENAI_API_KEY", ...(own?.env_key ? [own.env_key] : [])],
      redirect: (url) => ({ args: ["-c", `${setting}=${JSON.stringify(url)}`] }),
    };
  },

  launch: ({ model, effort, readOnly, session, env, redirect = [] }) => ({
    args: [
      ...["exec", "--json", "-c", "check_for_update_on_startup=false", "-c", "analytics.enabled=false"],
      // It does not read this variable itself.
      ...flag("-c", env.OPENAI_BASE_URL && `openai_base_url=${JSON.stringify(env.OPENAI_BASE_URL)}`),
      ...redirect,
      ...flag("-m", model),
      ...flag("-c", effort && `model_reasoning_effort=${effort}`),
      ...(readOnly ? ["--sandbox", "read-only"] : ["--dangerously-bypass-approvals-and-sandbox"]),
      ...flag("resume", session?.id),
      "-",
    ],
    // `codex exec` reads its key from this variable alone.
    env: { CODEX_API_KEY: env.CODEX_API_KEY ?? (env.CODEX_ACCESS_TOKEN ? undefined : env.OPENAI_API_KEY) },
  }),

  // Plain `error` events also announce retries, so only `turn.failed` counts.
  read({ type, thread_id, item, usage, error }, transcript, { call, price, log, now }) {
    transcript.session = thread_id ?? transcript.session;
    if (type === "item.completed" && item && item.type !== "error") {
      if (item.type === "agent_message") transcript.message = item.text ?? "";
      if (item.type === "command_execution" && transcript.blind !== false)
        transcript.blind = /^bwrap: .*/.exec(item.aggregated_output?.trim() ?? "")?.[0] ?? false;
      log(item.text ?? toolCall(item.type, item.command ?? item.changes));
    } else if (type === "turn.completed" && usage) {
      transcript.finished = true;
      transcript.usage = price(call.model, {
        input: usage.input_tokens,
        output: usage.output_tokens,
        cacheRead: usage.cached_input_tokens,
        cacheWrite: usage.cache_write_input_tokens,
      });
    } else if (type === "turn.failed" && error) {
      transcript.failure = { text: error.message, resetAt: resetIn(error.message, now()) };
    }
  },

  // With a sandbox that cannot start, it still ends in success.
  close(transcript, { call }) {
    if (!call.readOnly || !transcript.blind) return;
    transcript.failure ??= { kind: "setup", text: transcript.blind, sentence: NO_SANDBOX };
  },
};

const NO_SANDBOX =
  "Codex could read no file, because its sandbox did not start. Allow unprivileged user namespaces on this machine, or give the role to another agent.";

interface Config {
  profile?: string;
  openai_base_url?: string;
  model_provider?: string;
  model_providers?: Record<string, { base_url?: string; env_key?: string }>;
}

function parseConfig(text: string): Config | undefined {
  try {
    return parse(text);
  } catch {
    // Codex will say what is wrong with it.
    return undefined;
  }
}

/** "try again at 8:44 AM", or "at Jan 2nd, 2027 8:44 AM", in this machine's zone and without the seconds. */
function resetIn(message: string, now: number): number | undefined {
  const [, day, time] = /try again at (\w{3} \d\d?\w\w, \d{4} )?(\d\d?:\d\d [AP]M)/i.exec(message) ?? [];
  const date = day?.replace(/(?<=\d)[a-z]{2},/, ",") ?? new Date(now).toDateString();
  const at = Date.parse(`${date} ${time}`) + MINUTE;
  if (!time || Number.isNaN(at)) return undefined;
  return day || at > now ? at : at + DAY;
}
