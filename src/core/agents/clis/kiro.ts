import { flag, type Agent } from "./agent.ts";

interface Event {
  type?: string;
  data?: { status?: string; sessionId?: string; finalText?: string; message?: string };
}

/** Written from Kiro's documentation. It counts in credits, so its cost in dollars stays unknown. */
export const kiro: Agent<Event> = {
  title: "Kiro",
  binary: "kiro-cli",
  models: { cheap: "claude-haiku-5.5", mid: "claude-sonnet-5.5", top: "claude-opus-5.5" },
  efforts: { low: "low", full: "max" },
  keys: ["KIRO_API_KEY"],
  variables: /^KIRO_HOME$/,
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

  read({ type, data }, transcript, { log }) {
    transcript.session = data?.sessionId ?? transcript.session;
    if (type === "runError") transcript.failure = { text: data?.message ?? "" };
    if (type !== "runFinished") return;
    transcript.finished = true;
    if (data?.finalText) log((transcript.message = data.finalText));
    if (/error|fail/i.test(data?.status ?? "")) transcript.failure ??= { text: transcript.message };
  },
};
