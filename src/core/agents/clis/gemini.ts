import { MAX_RESULT_TEXT } from "../../formats/result.ts";
import { flag, toolCall, type Agent } from "./agent.ts";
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
toolName = ["enter_plan_mode", "invoke_agent", "write_file", "replace", "run_shell_command"]
decision = "deny"
priority = 999
`;

export const gemini: Agent<Event> = {
  title: "Gemini CLI",
  binary: "gemini",
  release: "@google/gemini-cli@0.72.0",
  models: { cheap: "flash-lite", mid: "flash", top: "pro" },
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  variables: /^(?:GEMINI_CLI_HOME|GOOGLE_(?:GEMINI_BASE_URL|GENAI_USE_\w+|CLOUD_PROJECT|CLOUD_LOCATION))$/,
  skills: ".agents/skills",
  refusesIgnoredFiles: true,

  launch: ({ model, readOnly, session, scratch }) => ({
    args: [
      ...["-o", "stream-json", "--skip-trust"],
      ...flag("-m", model),
      ...flag("--resume", session?.id),
      ...(readOnly ? ["--approval-mode", "default", "--policy", `${scratch}/read.toml`] : ["--approval-mode", "yolo"]),
    ],
    files: { "read.toml": READ_POLICY },
  }),

  read(event, transcript, { price, log }) {
    transcript.session = event.session_id ?? transcript.session;
    if (event.type === "message" && event.role === "assistant") {
      transcript.message += event.content ?? "";
      if (transcript.message.length > 4 * MAX_RESULT_TEXT)
        transcript.message = transcript.message.slice(-2 * MAX_RESULT_TEXT);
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
