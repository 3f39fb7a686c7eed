import { groupBy } from "../collections.ts";
import { redactSecrets } from "../guards/secrets.ts";
import { hashText } from "../text/hash.ts";
import { clip } from "../text/sanitize.ts";
import { excerptOf } from "./excerpt/excerpt.ts";
import { createLogReader, type LogFindings } from "./log-reader.ts";
import { AGGREGATOR_NAME } from "./classify/patterns.ts";
import type { StepSummary } from "./step.ts";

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
/** The digest shows only the first of these categories that occurs: the others follow from it, or can wait. */
const CATEGORIES: StepSummary["category"][] = ["code", "infrastructure", "cancelled", "others"];

/** Stands in for the failed step of a check that printed nothing. */
const NO_OUTPUT: StepSummary = { category: "code", hasCause: false, short: true, fingerprint: "", lines: [] };

type FailedStep = StepSummary & { name: string; notes?: StepSummary };
type Group = FailedStep & { names: string[] };

/** What went wrong in a commit's failed checks, for the agent that must fix it. */
export function digestOf(failures: Failure[]): Digest {
  const steps = failures.flatMap(failedStepsOf);
  const category = CATEGORIES.find((one) => steps.some((step) => step.category === one));
  const alike = groupBy(
    steps.filter((step) => step.category === category),
    (step) => step.fingerprint,
  );
  const groups = [...alike.values()].map((same): Group => ({ ...same[0], names: same.map(({ name }) => name) }));
  return {
    kind: category === "infrastructure" || category === "cancelled" ? "infrastructure" : "code",
    text: clip(redactSecrets(textOf(groups)), MAX_DIGEST_CHARACTERS),
    fingerprint: hashText([...alike.keys()].sort().join()),
  };
}

/** The digest of one command's output. */
export function digestText(name: string, text: string): Digest {
  const reader = createLogReader();
  reader.write(text);
  return digestOf([{ name, cancelled: false, findings: reader.end() }]);
}

function failedStepsOf({ name, cancelled, findings: { sections, notes } }: Failure): FailedStep[] {
  const withoutMatrix = name.replace(/ ?\(.*/s, "");
  const reported = sections.length > 0 ? withoutFollowOnFailures(sections) : [NO_OUTPUT];
  const stopped = cancelled && !sections.some(({ timedOut }) => timedOut);
  return reported.map((section, at) => {
    const aggregator = section.short && !section.hasCause && AGGREGATOR_NAME.test(name.slice(0, 200));
    const own = aggregator && section.category === "code" ? "others" : section.category;
    const category = stopped && own !== "infrastructure" ? "cancelled" : own;
    const fingerprint = category === "cancelled" ? category : section.fingerprint || withoutMatrix;
    return { ...section, name: section.job ?? name, category, fingerprint, notes: at === 0 ? notes : undefined };
  });
}

/** After an outage, the steps of a job that always run fail only because the earlier steps made nothing. */
function withoutFollowOnFailures(sections: StepSummary[]): StepSummary[] {
  const outageBefore = (at: number, job?: string) =>
    sections.slice(0, at).some((earlier) => earlier.job === job && earlier.category === "infrastructure");
  return sections.filter(({ job, hasCause }, at) => hasCause || !outageBefore(at, job));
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

function partOf({ names, category, command, lines, notes }: Group, room: number): string {
  const outcome = category === "cancelled" ? "was cancelled" : "failed";
  const title = `${listed(names)} ${outcome}${command ? ` in \`${clip(redactSecrets(command), 120)}\`` : ""}`;
  const shownTexts = new Set(lines.map(({ text }) => text.trim()));
  const newNotes = notes?.lines.filter(({ text }) => !shownTexts.has(text.replace(/^\S+:\d+: /, "").trim())) ?? [];
  const notesExcerpt = excerptOf(newNotes, Math.floor(room / 4));
  const body = [notesExcerpt, excerptOf(lines, room - title.length - notesExcerpt.length - 3)]
    .filter(Boolean)
    .join("\n");
  return body ? `${title}:\n${body}` : `${title}, and printed nothing.`;
}

function listed(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_NAMES).map((name) => clip(redactSecrets(name), 80));
  return shown.join(", ") + (distinct.length > shown.length ? ` and ${distinct.length - shown.length} more` : "");
}
