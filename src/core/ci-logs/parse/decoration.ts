import { withoutEscapes } from "../../text/characters.ts";

/** `gh run view --log` puts the job and the step before the time; GitLab puts a stream number after it. */
const STAMP =
  /^(?:([^\t]{1,200})\t([^\t]{1,200})\t)?\ufeff?\[?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z\]?(?: \d\d[OE][ +]| |$)/;
/** Colours whose escape character was spelled out on the way, and GitLab's section marks. */
const SPELLED_OUT = /(?:\^\[|␛|\\u001b)\[[\d;]{0,20}[mK]|section_(?:start|end):\d+:\S*/g;
const UNUSUAL = /[^\t -\]_-~]|\^\[|\\u001b|section_/;
const UNPRINTABLE = /[^\P{Cc}\t]|\ufeff|^\ufffd{2}/gu;
const GO_EVENT = /^\{"Time":"[^"]{1,40}","Action":"(?:[\w-]+)"(?:.*,"Output":"(.*?)(?:\\n)?")?/;

export interface LogLine {
  text: string;
  /** Whether the CI system put a time before it. A check's summary and annotations have none. */
  stamped: boolean;
  job?: string;
  step?: string;
}

/** A line as its program wrote it, without what the CI system and the terminal added. */
export function undecorated(raw: string): LogLine {
  const line = UNUSUAL.test(raw) ? withoutEscapes(raw).replace(SPELLED_OUT, "").replace(UNPRINTABLE, "") : raw;
  const stamp = STAMP.exec(line);
  const text = (stamp ? line.slice(stamp[0].length) : line).trimEnd();
  const [, job, step] = stamp ?? [];
  return { text: text.startsWith('{"Time"') ? goOutput(text) : text, stamped: stamp !== null, job, step };
}

function goOutput(text: string): string {
  const event = GO_EVENT.exec(text);
  if (!event) return text;
  return (event[1] ?? "").replace(/\\([t"\\])/g, (_, character: string) => (character === "t" ? "\t" : character));
}

/** What BuildKit, Compose, Turborepo, pnpm, Lerna and the runner put before the lines of the programs they run. */
const WRAPPER =
  /^(?:##\[(?:error|warning)\]|#\d{1,4} (?:\d{1,5}\.\d{1,3} )?|\d{1,5}\.\d{3} |\[\d\d:\d\d:\d\d\] |[\w.-]{1,60}[-_]\d {1,20}\| |[\w@/.-]{1,80}[: ](?:test|build|lint|check|typecheck)(?::[a-z\d-]{1,20})?: |@[\w-]{1,40}\/[\w.-]{1,60}: |\.github:\d+: )/;

export const unwrapped = (text: string): string => text.replace(WRAPPER, "").trimStart();
