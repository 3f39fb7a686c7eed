import type { Problem } from "../core/task-lists/entry.ts";
import { refuseBeads } from "../core/task-lists/formats/beads.ts";
import { MAX_CONTEXT_CHARACTERS } from "../core/task-lists/limits.ts";
import { readList } from "../core/task-lists/list.ts";
import { tooMuchMarkup } from "../core/task-lists/markdown/markup.ts";
import { listSourceIn } from "../core/task-lists/markdown/source.ts";
import { readTasks } from "../core/task-lists/tasks.ts";
import type { ItemSpec, TaskList } from "../core/task/item.ts";
import { sanitizeLine } from "../core/text/sanitize.ts";
import { visibleText } from "../core/text/visible.ts";

/** The list that a spec folder stands for. */
export const LIST_NAMES = ["tasks.md", "prd.json", "plan.md", "tasks.json", "tasks/tasks.json"];
const CONTEXT_NAMES = ["requirements.md", "bugfix.md", "spec.md", "design.md", "plan.md"];
const LIST_FILE = /\.(?:md|markdown|jsonl?|txt)$/i;

type Read = (path: string) => Promise<string | undefined>;

/** `finished` marks a list that is valid but has no open item. */
type ListProblem = Problem & { finished?: true };

/** The items that a task's text lists or points to; undefined for a plain task. */
export async function loadTaskList(taskText: string, read: Read): Promise<TaskList | ListProblem | undefined> {
  const source = listSourceIn(taskText);
  if ("problem" in source) return { problem: `The task's text cannot be read. ${source.problem}` };
  const paths = [
    ...new Set(source.pointers.filter((pointer) => /^\S*[/.]\S*$/.test(pointer) || LIST_FILE.test(pointer))),
  ];
  if (paths.length > 1)
    return { problem: "The task has more than one `Tasks:` line. Keep one, and make a task of each other list." };
  const pointer = paths[0] ?? source.pointers.find((word) => /^[\w-]+$/.test(word));
  const found = pointer === undefined ? undefined : await findList(pointer, read);
  // "Tasks: none" and "Tasks: update the README.md" are only sentences.
  if (found && !("problem" in found)) return loadFile(found, read);
  if (found && paths[0] && !/^[^/]* /.test(paths[0])) return found;

  const tasks = readTasks("", source.checklist);
  if (!("problem" in tasks) && tasks.length === 0) return undefined;
  const items = openItems('The checklist under "Tasks"', "", source.checklist);
  return "problem" in items ? items : { items, context: [] };
}

async function findList(pointer: string, read: Read): Promise<{ file: string; text: string } | Problem> {
  const steps = pointer.split("/").filter((step) => step !== "" && step !== ".");
  const shown = sanitizeLine(pointer, 200);
  if (pointer.includes("://") || steps.includes("..")) {
    return {
      problem: `The task list ${shown} is not a path in this repository. Write it from the repository's root, as in \`Tasks: specs/login/tasks.md\`.`,
    };
  }
  const path = steps.join("/");
  const beads = refuseBeads(path);
  if (beads) return { problem: `The task list ${shown} cannot be used. ${beads.problem}` };
  const candidates = LIST_FILE.test(path) ? [path] : [...LIST_NAMES.map((name) => [...steps, name].join("/")), path];
  for (const file of candidates.filter(Boolean)) {
    const text = await read(file);
    if (text !== undefined) return { file, text };
  }
  const missing = LIST_FILE.test(path)
    ? "there is no such file"
    : `it is neither a file nor a folder that holds one of ${LIST_NAMES.join(", ")}`;
  return {
    problem: `The task list ${shown} was not found: ${missing}. Commit it to the base branch, or correct the \`Tasks:\` line.`,
  };
}

async function loadFile({ file, text }: { file: string; text: string }, read: Read): Promise<TaskList | ListProblem> {
  const name = `The task list ${sanitizeLine(file, 200)}`;
  const items = openItems(name, file, text);
  if ("problem" in items) return items;
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const paths = CONTEXT_NAMES.map((other) => folder + other).filter((path) => path !== file);
  const texts = await Promise.all(paths.map((path) => read(path)));
  const present = paths.flatMap((path, index) => (texts[index] ? [{ path, text: texts[index] }] : []));
  const names = sanitizeLine(present.map(({ path }) => path).join(", "), 400);
  if (present.reduce((sum, other) => sum + other.text.length, 0) > MAX_CONTEXT_CHARACTERS) {
    return {
      problem: `${name} comes with ${names}, which hold more than ${MAX_CONTEXT_CHARACTERS} characters. Shorten them, or move the list to a folder of its own.`,
    };
  }
  const excess = tooMuchMarkup(
    present.map(({ text }) => text),
    Infinity,
  );
  if (excess) return { problem: `${name} comes with ${names}, which cannot be used. ${excess.problem}` };
  return { items, file, context: present.map(({ path, text }) => ({ path, text: visibleText(text) })) };
}

function openItems(name: string, path: string, text: string): ItemSpec[] | ListProblem {
  const list = readList(path, text);
  if ("problem" in list) return { problem: `${name} cannot be used. ${list.problem}` };
  if (list.items.length > 0) return list.items;
  const counts = `${list.done} done${list.optional > 0 ? `, ${list.optional} optional` : ""}`;
  const fix =
    list.optional > 0 ? "Untick or add a task, or take the `*` off an optional one." : "Untick or add a task.";
  return { problem: `${name} has no open tasks (${counts}). ${list.note ?? fix}`, finished: true };
}
