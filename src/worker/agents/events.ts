import type { Agent, ReadContext, Transcript } from "../../core/agents/clis/agent.ts";
import { readJson } from "../../core/formats/versions.ts";
import { lineReader } from "../process/lines.ts";

/** A longer event is a tool's output, and is skipped. */
export const MAX_EVENT_BYTES = 8 * 1024 * 1024;

/** Makes a transcript of a CLI's output as it comes. `other` takes the lines that are no events. */
export function readEvents(agent: Agent, context: ReadContext, other: (line: string) => void) {
  const transcript: Transcript = { message: "", usage: {} };
  const tolerantly = (read: () => void) => {
    try {
      read();
    } catch {
      // Another release of the CLI may shape an event otherwise. What is missed shows as unknown.
    }
  };
  const lines = lineReader(MAX_EVENT_BYTES, (line) => {
    const event = line.trimStart().startsWith("{") ? readJson(line.trim()) : undefined;
    if (event) tolerantly(() => agent.read(event as never, transcript, context));
    else other(line);
  });
  const end = (code: number | undefined) => {
    lines.end();
    tolerantly(() => agent.close?.(transcript, context, code));
    if (typeof transcript.message !== "string") transcript.message = "";
  };
  return { transcript, write: lines.write, end };
}
