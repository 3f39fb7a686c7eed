import { dollars } from "../../core/messages/format.ts";
import { readJson } from "../../core/formats/versions.ts";
import { formatDuration } from "../../core/time.ts";
import { fit } from "./style.ts";

const MAX_ACTION = 200;
/** Of one piece of output, only the end is searched for the latest action. */
const MAX_SEARCHED = 8000;
/** What a tool's input calls the thing that it acts on, in the agents' own words. */
const SUBJECTS = ["command", "file_path", "filePath", "pattern", "path", "url", "query", "description"];

/** Something that is going on now: an agent, a gate or a proof. */
export interface Live {
  label: string;
  title: string;
  since: number;
  agent?: { model: string; costUsd: () => number | undefined; output?: string };
  /** What a pipe was last told. */
  reported?: { action: string; at: number };
}

/** Where room is short, the title gives way first and then the model, so that the time and the cost stay. */
export function headlineOf({ label, title, since, agent }: Live, now: number, width: number): string {
  const time = formatDuration(now - since);
  if (!agent) return `${fit(`${label} ${title}`, width - time.length - 2)}  ${time}`;
  const cost = agent.costUsd();
  const figures = `${time}, ${cost === undefined ? "$?" : dollars(cost)}`;
  const model = fit(agent.model, width - `${label} () ${figures}`.length);
  const head = model ? `${label} (${model})` : fit(label, width - figures.length - 1);
  const rest = fit(title, width - `${head} ${figures}  `.length);
  return `${head} ${figures}  ${rest}`.trim();
}

/** The last thing that an agent's output says, as one plain line. Of a tool call, that is the tool and its subject. */
export function actionIn(output: string): string {
  const lines = output.slice(-MAX_SEARCHED).split(/[\r\n]/);
  const line = lines.map((one) => fit(one, Infinity).trim()).findLast(Boolean) ?? "";
  const [, tool, input = ""] = /^> ([^{["]{1,100}) ([{["].*)$/.exec(line) ?? [];
  return fit(tool ? `${tool} ${subjectIn(input) ?? input}` : line, MAX_ACTION);
}

/** The log cuts a long input short, so it need not be whole JSON. */
function subjectIn(input: string): string | undefined {
  const starts = input.startsWith('"') ? [""] : SUBJECTS.map((name) => `"${name}":`);
  const text = starts.map((start) => new RegExp(String.raw`${start}"((?:[^"\\]|\\.)*)`).exec(input)?.[1]).find(Boolean);
  return text && (readJson(`"${text}"`) as string | undefined);
}
