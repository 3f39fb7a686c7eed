import { flag, toolCall, withDelta, type Agent } from "./agent.ts";

interface Event {
  type?: string;
  data?: { status?: string; sessionId?: string; finalText?: string; message?: string; update?: Update };
}

/** As in the Agent Client Protocol. */
interface Update {
  sessionUpdate?: string;
  content?: { text?: string };
  title?: string;
  rawInput?: unknown;
  _meta?: { kiro?: { promptTurnSummaries?: { unit?: string; usage: number }[] } };
}

/** Written from Kiro's documentation and its users' reports. It counts in credits, so its cost in dollars stays unknown. */
export const kiro: Agent<Event> = {
  title: "Kiro",
  binary: "kiro-cli",
  installScript: `curl --fail --silent --show-error --location https://cli.kiro.dev/install | bash
echo "$HOME/.local/bin" >> "$GITHUB_PATH"`,
  models: { cheap: "claude-haiku-5.5", mid: "claude-sonnet-5.5", top: "claude-opus-5.5" },
  efforts: { low: "low", full: "max" },
  keys: ["KIRO_API_KEY"],
  variables: /^KIRO_HOME$/,
  loads: { writing: ["AGENTS.md"], reading: ["AGENTS.md"] },
  skills: ".kiro/skills",

  launch: ({ model, effort, readOnly, session }) => ({
    args: [
      ...["chat", "--v3", "--no-interactive", "--output-format", "stream-json"],
      ...flag("--model", model),
      ...flag("--effort", effort),
      ...flag("--resume-id", session?.id),
      // Unattended, it denies each tool that would need approval.
      ...(readOnly ? [] : ["--trust-all-tools"]),
    ],
  }),

  read({ type, data = {} }, transcript, { log }) {
    const { update } = data;
    transcript.session = data.sessionId ?? transcript.session;
    const credits = update?._meta?.kiro?.promptTurnSummaries?.filter(({ unit = "credit" }) => unit === "credit");
    if (credits?.length) transcript.usage = { credits: credits.reduce((sum, { usage }) => sum + usage, 0) };

    if (update?.sessionUpdate === "agent_message_chunk") {
      transcript.message = withDelta(transcript.message, update.content?.text);
    } else if (update?.sessionUpdate === "tool_call") {
      if (transcript.message) log(transcript.message);
      transcript.message = "";
      log(toolCall(update.title, update.rawInput));
    } else if (type === "runError") {
      transcript.failure = { text: data.message ?? "" };
    } else if (type === "runFinished") {
      transcript.finished = true;
      // `finalText` may be cut short, and a reviewer's verdict is at the end.
      transcript.message ||= data.finalText ?? "";
      if (transcript.message) log(transcript.message);
      if (data.status !== "success") transcript.failure ??= { text: transcript.message || `${data.status}` };
    }
  },
};
