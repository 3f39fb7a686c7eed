import { clip } from "../../text/sanitize.ts";
import type { Entry, Mark } from "../entry.ts";
import { readEntries } from "../formats/index.ts";
import { MAX_TITLE } from "../limits.ts";
import { indexBy } from "../../collections.ts";
import { BOX } from "./outline.ts";
import { readTasks, type ListedTask } from "../tasks.ts";

const LINE_BOX = new RegExp(String.raw`^(\ufeff?[ \t]*(?:(?:[-+*•–]|\d{1,9}[.)]|#{1,6}(?!#))[ \t]*){1,6})${BOX}`, "gm");
/** Also those under a tag of Task Master's that is not read. */
const STATUS = /"status": ?"[\w-]{1,20}"/g;

interface Progress {
  id: string;
  title: string;
  done: boolean;
}

/** Makes these items' boxes, and their parents', say what the ledger says. No other byte changes. */
export function syncBoxes(path: string, text: string, items: Progress[]): string {
  const tasks = readTasks(path, text);
  if ("problem" in tasks) return text;
  const wanted = match(items, tasks);
  const groups = new Map<Entry, boolean>();
  for (const task of wanted.keys()) for (const parent of task.parents) groups.set(parent, true);
  for (const task of tasks) {
    if (task.optional || (wanted.get(task) ?? task.entry.done)) continue;
    for (const parent of task.parents) if (groups.has(parent)) groups.set(parent, false);
  }
  // A parent that is a task in itself has its own state.
  for (const { entry } of tasks) groups.delete(entry);
  const states = new Map([...groups, ...[...wanted].map(([{ entry }, done]) => [entry, done] as const)]);
  // An open task keeps the steps that are already ticked.
  const changes = [...states].flatMap(([entry, done]) =>
    entry.marks
      .filter(({ ticked }) => ticked !== done && (done || entry.done))
      .map((mark) => ({ ...mark, text: done ? mark.on : mark.off })),
  );
  return rewrite(text, changes);
}

/** The same for two texts that differ only in their boxes. */
export function withoutTicks(path: string, text: string): string {
  const entries = readEntries(path, text);
  const marks = "problem" in entries ? [] : entries.flatMap(marksIn);
  const unticked = marks.map((mark) => ({ ...mark, text: mark.off }));
  const plain = rewrite(text, unticked);
  return /\.json$/i.test(path) ? plain.replace(STATUS, "") : plain.replace(LINE_BOX, "$1[ ]");
}

const marksIn = ({ marks, children }: Entry): Mark[] => [...marks, ...children.flatMap(marksIn)];

/** The file may have been edited since it was read. So an id that comes from an item's position is matched only together with its title. */
function match(items: Progress[], tasks: ListedTask[]): Map<ListedTask, boolean> {
  const keys: ((id: string, title: string, labelled: boolean) => string[])[] = [
    (id, title) => [`${id} ${title}`],
    (_, title) => [title],
    (id, _, labelled) => (labelled ? [id] : []),
  ];
  const wanted = new Map<ListedTask, boolean>();
  let left = items;
  for (const keysOf of keys) {
    const free = tasks.filter((task) => !wanted.has(task));
    const under = indexBy(free, ({ id, text, entry }) => keysOf(id, clip(text, MAX_TITLE), entry.label !== undefined));
    left = left.filter(({ id, title, done }) => {
      const [task] = keysOf(id, title, true).map((key) => under(key).shift());
      if (task) wanted.set(task, done);
      return !task;
    });
  }
  return wanted;
}

function rewrite(text: string, changes: { start: number; end: number; text: string }[]): string {
  let [result, at] = ["", 0];
  for (const change of changes.sort((a, b) => a.start - b.start)) {
    result += text.slice(at, change.start) + change.text;
    at = change.end;
  }
  return result + text.slice(at);
}
