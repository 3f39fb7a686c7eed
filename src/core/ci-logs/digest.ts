import { redactSecrets } from "../guards/secrets.ts";
import { hashText } from "../text/hash.ts";
import { clip } from "../text/sanitize.ts";
import { excerptOf } from "./excerpt.ts";
import { createLogReader, type LogFindings } from "./log-reader.ts";
import { AGGREGATOR_NAME } from "./signals.ts";
import type { Section } from "./step.ts";

export interface Failure {
  name: string;
  cancelled: boolean;
  findings: LogFindings;
}

export interface Digest {
  kind: "code" | "infrastructure";
  text: string;
  /** The same for one failure in every run and on every leg of a matrix. */
  fingerprint: string;
}

export const MAX_DIGEST_CHARACTERS = 8_000;
/** Different failures that get an excerpt. The rest are named. */
const MAX_SHOWN_FAILURES = 8;
const MAX_NAMES = 4;
/** Only failures of the first blame that occurs are told: the others follow from them, or can wait. */
const BLAMES: Section["blame"][] = ["code", "infrastructure", "cancelled", "others"];

type Entry = Pick<Section, "blame" | "fingerprint" | "command" | "lines"> & { name: string; notes?: Section };
type Group = Entry & { names: string[] };

/** What went wrong in a commit's failed checks, for the agent that must fix it. */
export function digestOf(failures: Failure[]): Digest {
  const entries = failures.flatMap(entriesOf);
  const blame = BLAMES.find((one) => entries.some((entry) => entry.blame === one));
  const groups = new Map<string, Group>();
  for (const entry of entries.filter((one) => one.blame === blame)) {
    const group = groups.get(entry.fingerprint) ?? { ...entry, names: [] };
    group.names.push(entry.name);
    groups.set(entry.fingerprint, group);
  }
  return {
    kind: blame === "infrastructure" || blame === "cancelled" ? "infrastructure" : "code",
    text: clip(redactSecrets(textOf([...groups.values()])), MAX_DIGEST_CHARACTERS),
    fingerprint: hashText([...groups.keys()].sort().join()),
  };
}

/** The digest of one command's output. */
export function digestText(name: string, text: string): Digest {
  const reader = createLogReader();
  reader.write(text);
  return digestOf([{ name, cancelled: false, findings: reader.end() }]);
}

function entriesOf({ name, cancelled, findings: { sections, notes } }: Failure): Entry[] {
  const withoutMatrix = name.replace(/ ?\(.*/s, "");
  const silent = { blame: "code", fingerprint: "", lines: [], short: true, hasCause: false } satisfies Partial<Section>;
  const told: (Partial<Section> & Pick<Section, keyof typeof silent>)[] =
    sections.length > 0 ? withoutEchoes(sections) : [silent];
  const stopped = cancelled && !sections.some(({ timedOut }) => timedOut);
  return told.map((section, at) => {
    const aggregator = section.short && !section.hasCause && AGGREGATOR_NAME.test(name.slice(0, 200));
    const own = aggregator && section.blame === "code" ? "others" : section.blame;
    const blame = stopped && own !== "infrastructure" ? "cancelled" : own;
    const fingerprint = blame === "cancelled" ? blame : section.fingerprint || withoutMatrix;
    return {
      name: section.job ?? name,
      blame,
      fingerprint,
      command: section.command,
      lines: section.lines,
      notes: at === 0 ? notes : undefined,
    };
  });
}

/** After an outage, the steps of a job that always run fail for want of what the earlier ones would have made. */
function withoutEchoes(sections: Section[]): Section[] {
  return sections.filter(({ job, hasCause }, at) => {
    return (
      hasCause || !sections.slice(0, at).some((earlier) => earlier.job === job && earlier.blame === "infrastructure")
    );
  });
}

function textOf(groups: Group[]): string {
  const shown = groups.slice(0, MAX_SHOWN_FAILURES);
  const rest = groups.slice(MAX_SHOWN_FAILURES).flatMap(({ names }) => names);
  const closing = rest.length > 0 ? [`Also failed: ${listed(rest)}.`] : [];
  const needs = new Map(shown.map((group) => [group, partOf(group, MAX_DIGEST_CHARACTERS).length]));
  const parts = new Map<Group, string>();
  let room = MAX_DIGEST_CHARACTERS - closing.join("").length;
  // The shortest go first, and leave what they do not need to the longer ones.
  for (const group of shown.toSorted((a, b) => (needs.get(a) ?? 0) - (needs.get(b) ?? 0))) {
    const part = partOf(group, Math.floor(room / (shown.length - parts.size)) - 2);
    parts.set(group, part);
    room -= part.length + 2;
  }
  return [...shown.map((group) => parts.get(group)), ...closing].join("\n\n");
}

function partOf({ names, blame, command, lines, notes }: Group, room: number): string {
  const outcome = blame === "cancelled" ? "was cancelled" : "failed";
  const title = `${listed(names)} ${outcome}${command ? ` in \`${clip(redactSecrets(command), 120)}\`` : ""}`;
  const said = new Set(lines.map(({ text }) => text.trim()));
  const news = notes?.lines.filter(({ text }) => !said.has(text.replace(/^\S+:\d+: /, "").trim())) ?? [];
  const aside = excerptOf(news, Math.floor(room / 4));
  const body = [aside, excerptOf(lines, room - title.length - aside.length - 3)].filter(Boolean).join("\n");
  return body ? `${title}:\n${body}` : `${title}, and printed nothing.`;
}

function listed(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_NAMES).map((name) => clip(redactSecrets(name), 80));
  return shown.join(", ") + (distinct.length > shown.length ? ` and ${distinct.length - shown.length} more` : "");
}
