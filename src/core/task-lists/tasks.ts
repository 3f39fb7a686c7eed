import type { Entry, Problem } from "./entry.ts";
import { readEntries } from "./formats/index.ts";
import { Ids } from "./items/ids.ts";
import { MAX_LIST_TASKS } from "./limits.ts";
import { oneLine, tooMuchMarkup } from "./markdown/markup.ts";

/** An entry that is work in itself, rather than a group. */
export interface ListedTask {
  id: string;
  /** Its visible words, on one line. */
  text: string;
  entry: Entry;
  /** Outermost first. */
  parents: Entry[];
  optional: boolean;
}

export const isOpen = ({ entry, optional }: ListedTask): boolean => !entry.done && !optional;

/** Every task of a list in written order, finished and optional ones too, so that ticks never change an id. */
export function readTasks(path: string, text: string): ListedTask[] | Problem {
  const entries = readEntries(path, text);
  if ("problem" in entries) return entries;
  const found = entries.flatMap((entry) => workIn(entry, []));
  if (found.length > MAX_LIST_TASKS) {
    return {
      problem: `It has more than ${MAX_LIST_TASKS} tasks, finished ones included. Split it into several lists.`,
    };
  }
  const problem = tooMuchMarkup(found.map(({ entry }) => entry.title));
  if (problem) return problem;
  const ids = new Ids();
  const written = found.map(({ entry }) => entry.label && ids.claim(entry.label));
  return found
    .map(({ entry, parents }, index) => ({
      id: written[index] || ids.claim(String(index + 1)),
      text: oneLine(entry.title) || (entry.label ?? ""),
      entry,
      parents,
      optional: [...parents, entry].some(({ optional }) => optional),
    }))
    .filter(({ text }) => text !== "");
}

function workIn(entry: Entry, parents: Entry[]): Pick<ListedTask, "entry" | "parents">[] {
  const below = entry.children.flatMap((child) => workIn(child, [...parents, entry]));
  return below.length === 0 || hasOwnWork(entry) ? [{ entry, parents }, ...below] : below;
}

/** Taking such a task for a group would skip its work. */
function hasOwnWork({ label, detail, optional, children, ownWork }: Entry): boolean {
  if (optional) return false;
  // Kiro hangs optional tests under the task that they test.
  const hasOnlyTests = children.every((child) => child.optional) && /^[-*+] [^_*]/m.test(detail);
  return ownWork ?? (hasOnlyTests || (label !== undefined && holdsOtherTasks(label, children)));
}

/** `T003a` and `3.1` are parts of their parent, and `T004` is a part of `US-1`. Under `T003`, `T004` is another task. */
function holdsOtherTasks(parent: string, children: Entry[]): boolean {
  const seriesOf = (label: string) => label.replace(/\d.*/, "");
  // Plain numbers may start again under each parent.
  const labels = children.flatMap(({ label }) => (label && /\D/.test(label) ? label : []));
  const isPart = (label: string) => label.startsWith(parent) && /^\D/.test(label.slice(parent.length));
  return labels.some((label) => seriesOf(label) === seriesOf(parent)) && !labels.some(isPart);
}
