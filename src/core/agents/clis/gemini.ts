import { cloudOf, GEMINI_ON_VERTEX } from "../clouds.ts";
import { usualProvider } from "../metering/providers.ts";
import { flag, toolCall, withDelta, type Agent, type Call } from "./agent.ts";
import { sumOf } from "../usage.ts";

interface Event {
  type: string;
  session_id?: string;
  role?: string;
  content?: string;
  tool_name?: string;
  parameters?: unknown;
  status?: string;
  error?: { message: string };
  stats?: {
    models?: Record<string, { total_tokens: number; input_tokens: number; output_tokens: number; cached: number }>;
  };
}

/** Plan mode is not read-only: unattended, the model may leave it, and may then do anything. */
const READ_POLICY = `[[rule]]
toolName = ["enter_plan_mode", "invoke_agent", "write_file", "replace", "run_shell_command", "google_web_search", "web_fetch"]
decision = "deny"
priority = 999
`;

const OTHER_SIGN_IN = /"selectedType"\s*:\s*"(?!gemini-api-key")/;

/** Left to itself it ignores `GOOGLE_API_KEY`, and takes a base URL for a kind of sign-in that it then refuses. */
function signIn(env: Call["env"]): Call["env"] {
  const key = env.GEMINI_API_KEY ?? env.GOOGLE_API_KEY;
  if (!key || env.GOOGLE_GENAI_USE_GCA || cloudOf(gemini, env)) return {};
  // It drops the override from its environment, which a process that it relaunched would then lack.
  const forBaseUrl = { GEMINI_CLI_AUTH_OVERRIDE: "gemini-api-key", GEMINI_CLI_NO_RELAUNCH: "true" };
  return { GEMINI_API_KEY: key, ...(env.GOOGLE_GEMINI_BASE_URL && forBaseUrl) };
}

export const gemini: Agent<Event> = {
  title: "Gemini CLI",
  binary: "gemini",
  release: "@google/gemini-cli@0.72.0",
  models: { cheap: "flash-lite", mid: "flash", top: "pro" },
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  variables:
    /^(?:GEMINI_CLI_(?:HOME|TRUST_WORKSPACE)|GOOGLE_(?:GEMINI_BASE_URL|GENAI_USE_\w+|CLOUD_PROJECT|CLOUD_LOCATION))$/,
  clouds: [GEMINI_ON_VERTEX],
  loads: { writing: ["GEMINI.md"], reading: ["GEMINI.md"] },
  skills: ".agents/skills",
  refusesIgnoredFiles: true,

  provider: ({ env }, read) =>
    env.GOOGLE_GENAI_USE_GCA || OTHER_SIGN_IN.test(read(`${env.GEMINI_CLI_HOME ?? "~"}/.gemini/settings.json`))
      ? undefined
      : usualProvider("google", env, ["GEMINI_API_KEY", "GOOGLE_API_KEY"]),

  launch: ({ model, readOnly, session, scratch, env }) => ({
    args: [
      ...["-o", "stream-json", "--skip-trust"],
      ...flag("-m", model),
      ...flag("--resume", session?.id),
      ...(readOnly ? ["--approval-mode", "default", "--policy", `${scratch}/read.toml`] : ["--approval-mode", "yolo"]),
    ],
    // With trust it would run the repository's hooks and servers, which can write.
    env: { ...signIn(env), ...(readOnly && { GEMINI_CLI_TRUST_WORKSPACE: undefined }) },
    files: { "read.toml": READ_POLICY },
  }),

  read(event, transcript, { price, log }) {
    transcript.session = event.session_id ?? transcript.session;
    if (event.type === "message" && event.role === "assistant") {
      transcript.message = withDelta(transcript.message, event.content);
    } else if (event.type === "tool_use") {
      if (transcript.message) log(transcript.message);
      transcript.message = "";
      log(toolCall(event.tool_name, event.parameters));
    } else if (event.type === "result") {
      if (transcript.message) log(transcript.message);
      const models = Object.entries(event.stats?.models ?? {}).map(([model, used]) => {
        // Thinking is billed as output, and shows only in the total.
        const output = Math.max(used.output_tokens, used.total_tokens - used.input_tokens);
        return price(model, { input: used.input_tokens, output, cacheRead: used.cached });
      });
      if (models.length > 0) transcript.usage = sumOf(models);
      transcript.finished = true;
      if (event.status !== "success") transcript.failure = { text: event.error?.message ?? "" };
    }
  },

  // It exits with the HTTP status, modulo 256.
  close({ failure }, _, code) {
    if (failure && code !== undefined)
      failure.status = [401, 403, 404, 429, 500, 502, 503, 504].find((status) => status % 256 === code);
  },
};
