import * as z from "zod";
import { readJson } from "../../formats/versions.ts";
import type { Entry, Section } from "../entry.ts";
import { splitLabel } from "../labels.ts";
import { dedent } from "../markdown/blocks.ts";
import { withDescendants, type Box, type Outline, type Part } from "../markdown/outline.ts";
import { isConfirmationList, isPhase } from "./sections.ts";

const PARALLEL = /(?<=^|[\s\]*`])(?:\[P\]|\(P\))(?=$|[\s[*`]) ?/;
/** A line such as `**Files**: a.ts` ends the title, even without a blank line before it. */
const FIELD = /\n[ \t]*(?:[*_]|[A-Z][\w ]{0,30}:)/;
const Waves = z.object({ waves: z.array(z.object({ tasks: z.array(z.union([z.string(), z.number()])) })) });

/** Boxes in lists: an issue's checklist, Kiro's and spec-kit's `tasks.md`, and plain plans. */
export function readChecklist({ source, parts }: Outline): Entry[] {
  const waves = wavesOf(parts);
  const all = parts.map((part) => ({
    part,
    entries: part.boxes.map((box) => entryOf(box, part.sections, source, waves)),
  }));
  const roots = all.flatMap(({ entries }) => entries);
  // Spec-kit gives every task an id, so a section without one holds something else, unless it is a phase.
  const specKit = roots.filter(hasSpecKitId).length >= Math.max(3, roots.length / 4);
  const work = all.filter(({ part, entries }) => {
    if (entries.some(hasSpecKitId)) return true;
    return specKit ? isPhase(part) : !isConfirmationList(part) || entries.some(({ label }) => label?.includes("."));
  });
  const found = work.flatMap(({ entries }) => entries);
  return nestByNumber(found.length > 0 ? found : roots);
}

const hasSpecKitId = ({ label, title }: Entry): boolean => /^\W{0,3}T(?:-?\d|XXX)/.test(label ?? title);

function entryOf(box: Box, sections: Section[], source: string, waves: Map<string, number>): Entry {
  const tasks = box.children.filter((child) => !child.criterion);
  const checks = withDescendants(box.children.filter((child) => child.criterion));
  const field = box.text.includes("<!--") ? -1 : box.text.search(FIELD);
  const words = field < 0 ? box.text : box.text.slice(0, field);
  const { label, rest } = splitLabel(words.replace(PARALLEL, "").trim());

  let at = box.from + words.length;
  let detail = "";
  for (const { start, end } of [...box.children, { start: box.end, end: box.end }]) {
    detail += source.slice(at, Math.max(at, start));
    at = end;
  }
  return {
    label,
    title: rest,
    detail: dedent(detail),
    criteria: checks.map(({ text }) => text),
    done: box.mark.ticked,
    optional: box.optional,
    marks: [box, ...checks].map(({ mark }) => mark),
    children: nestByNumber(tasks.map((child) => entryOf(child, sections, source, waves))),
    sections,
    parallel: PARALLEL.test(words),
    wave: waves.get(label ?? ""),
  };
}

/** Kiro often writes 2.1 under 2 without indenting it. */
function nestByNumber(entries: Entry[]): Entry[] {
  const roots: Entry[] = [];
  let ancestors: Entry[] = [];
  for (const entry of entries) {
    ancestors = ancestors.filter(({ label }) => label !== undefined && entry.label?.startsWith(`${label}.`));
    (ancestors.at(-1)?.children ?? roots).push(entry);
    ancestors.push(entry);
  }
  return roots;
}

/** Kiro's "Task Dependency Graph": a block of JSON that lists the tasks of each wave. */
function wavesOf(parts: Part[]): Map<string, number> {
  const block = parts.flatMap(({ code }) => code).findLast((code) => /^\s*\{\s*"waves"/.test(code));
  // Without a readable block the tasks run in their written order, which is always safe.
  const waves = Waves.safeParse(readJson(block ?? "")).data?.waves ?? [];
  return new Map(waves.flatMap(({ tasks }, wave) => tasks.map((task) => [String(task), wave] as const)));
}
