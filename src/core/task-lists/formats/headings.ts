import type { Entry } from "../entry.ts";
import { LABEL } from "../labels.ts";
import { boxAt, withDescendants, type Outline, type Part } from "../markdown/outline.ts";
import { isConfirmationList } from "./sections.ts";

const TASK = new RegExp(
  String.raw`^[^\w[]{0,9}(?:(?:[Tt]ask|TASK|Iteration) #?(${LABEL}|[A-Z]\.?\d{1,3})|((?:T|TASK-|US-)\d{1,5}(?:\.\d{1,3})?))(?![\w-])[\s*:.)–—-]*`,
);
const FINISHED = /✅|✔|\[x\]|~~|[([](?:done|completed?)[)\]]|[-–—] (?:done|completed?)$/i;
const STATUS = /^[-*_ \t]{0,9}status[*_: \t]{1,9}(?:✅|done\b|completed?\b)/im;

/** Plans whose tasks are `### Task N` headings. The boxes under a heading are its steps. */
export function readHeadings({ source, parts }: Outline): Entry[] | undefined {
  const roots: Entry[] = [];
  let ancestors: { entry: Entry; depth: number; body: number }[] = [];
  let [inside, outside] = [0, 0];
  for (const part of parts) {
    const depth = part.sections.at(-1)?.depth ?? 0;
    ancestors = ancestors.filter((task) => task.depth < depth);
    const entry = entryOf(part, source);
    if (entry) {
      (ancestors.at(-1)?.entry.children ?? roots).push(entry);
      ancestors.push({ entry, depth, body: part.body });
    }
    const boxes = withDescendants(part.boxes);
    const task = ancestors.at(-1);
    if (!task) {
      outside += isConfirmationList(part) ? 0 : boxes.length;
      continue;
    }
    inside += boxes.length;
    task.entry.detail = source.slice(task.body, part.end).trim();
    task.entry.marks.push(...boxes.filter(({ optional }) => !optional).map(({ mark }) => mark));
    if (task.entry.marks.length > 0) task.entry.done = task.entry.marks.every(({ ticked }) => ticked);
  }
  // One such heading at the very top is the document's title.
  const titleOnly =
    roots.length === 1 && roots[0]?.children.length === 0 && roots[0].sections.length === 0 && isTitle(parts);
  return roots.length > 0 && inside >= outside && !titleOnly ? roots : undefined;
}

function isTitle(parts: Part[]): boolean {
  return parts.some(({ sections: [first] }) => first?.depth === 1 && TASK.test(first.title));
}

function entryOf({ sections, from, body, end }: Part, source: string): Entry | undefined {
  const heading = sections.at(-1)?.title ?? "";
  const box = boxAt(heading, from);
  const words = heading.slice(box ? box.from - from : 0).trim();
  const [whole, numbered, named] = TASK.exec(words) ?? [];
  if (whole === undefined) return undefined;
  const title = words.slice(whole.length);
  return {
    label: numbered ?? named,
    title: title.replace(/ ?\[P\]/, "").trim() || words,
    detail: "",
    criteria: [],
    done: FINISHED.test(words) || STATUS.test(source.slice(body, end)),
    optional: box?.optional ?? false,
    marks: box ? [box.mark] : [],
    children: [],
    sections: sections.slice(0, -1),
    parallel: title.includes("[P]"),
  };
}
