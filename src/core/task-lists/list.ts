import type { ItemSpec } from "../task/item.ts";
import { clip } from "../text/sanitize.ts";
import { dependencyResolver } from "./dependencies/resolve.ts";
import type { Entry, Problem } from "./entry.ts";
import { inOrder, tooMany } from "./dependencies/graph.ts";
import { MAX_REFERENCES, MAX_TITLE } from "./limits.ts";
import { oneLine, tooMuchMarkup, visiblePart } from "./markdown/markup.ts";
import { memoize } from "../collections.ts";
import { filesIn, isResearch, repoIn } from "./items/mentions.ts";
import { dependenciesIn } from "./dependencies/references.ts";
import { sharedVerdicts } from "./dependencies/shared-verdicts.ts";
import { boundedSpec } from "./items/spec.ts";
import { isOpen, readTasks, type ListedTask } from "./tasks.ts";
import { withWrittenOrder } from "./dependencies/written-order.ts";

const MAX_PARENT_DETAIL = 2000;

export interface ListReading {
  /** The open items, in the order in which one builder would take them. */
  items: ItemSpec[];
  done: number;
  optional: number;
  /** The first item's words, with the id that the list gives it. */
  next: string | null;
  /** What the file holds that was not read. */
  note?: string;
}

/** A list with nothing open is no problem here; one with no tasks at all is. */
export function readList(path: string, text: string): ListReading | Problem {
  const tasks = readTasks(path, text);
  if ("problem" in tasks) return tasks;
  if (tasks.length === 0)
    return { problem: "It has no tasks. Write each as `- [ ] what to do`, or under a `### Task 1` heading." };
  const items = tooMany(tasks.filter(isOpen).length) ?? tooMuchMarkup(textsOf(tasks)) ?? itemsOf(tasks);
  if ("problem" in items) return items;
  const next = tasks.find(({ id }) => id === items[0]?.id);
  return {
    items,
    done: countDone(tasks),
    optional: tasks.filter(({ entry, optional }) => optional && !entry.done).length,
    next: next ? `${oneLine(next.entry.label ?? "")} ${next.text}`.trim() : null,
    note: (tasks[0]?.parents[0] ?? tasks[0]?.entry)?.note,
  };
}

/** A ticked task above optional ones counts too, unless one of those is ticked and so counts in its place. */
function countDone(tasks: ListedTask[]): number {
  const parents = [...new Set(tasks.flatMap((task) => task.parents))];
  const aboveOptional = parents.filter(({ children }) => children.every((child) => child.optional));
  const entries = new Set([...tasks.map(({ entry }) => entry), ...aboveOptional]);
  return [...entries].filter(({ done, children }) => done && !children.some((child) => child.optional && child.done))
    .length;
}

/** Every title, and all else that goes into the open items. */
function textsOf(tasks: ListedTask[]): string[] {
  const open = tasks.filter(isOpen);
  const parents = new Set(open.flatMap((task) => task.parents));
  const sections = new Set(open.flatMap(({ entry }) => entry.sections));
  return [
    ...tasks.map(({ entry }) => entry.title),
    ...open.flatMap(({ entry }) => [entry.detail, ...entry.criteria]),
    ...[...parents].flatMap(({ title, detail }) => [title, detail]),
    ...[...sections].map(({ title }) => title),
  ];
}

function itemsOf(tasks: ListedTask[]): ItemSpec[] | Problem {
  const resolve = dependencyResolver(tasks);
  const shared = sharedVerdicts(tasks);
  const read = memoize((parent: Entry) => readEntry(parent, oneLine(parent.title)));
  const heading = memoize((title: string) => clip(oneLine(title), MAX_TITLE));
  const specs: ItemSpec[] = [];
  const vague = new Set<string>();
  let stated = false;
  let named = 0;
  for (const task of tasks.filter(isOpen)) {
    const [own, above] = [readEntry(task.entry, task.text), task.parents.map(read)];
    const withParents = [...above, own];
    const references = withParents.flatMap(({ needs }) => needs.references);
    if ((named += references.length) > MAX_REFERENCES) {
      return {
        problem: `Its items name more than ${MAX_REFERENCES} dependencies. Name a group or a range in place of its items.`,
      };
    }
    const dependsOn = resolve(task, references);
    if ("problem" in dependsOn) return dependsOn;
    stated ||= withParents.some(({ needs }) => needs.stated);
    if (withParents.some(({ needs }) => needs.vague)) vague.add(task.id);
    const ancestors = task.entry.sections
      .filter(({ depth, title }) => depth > 1 && !/^tasks$/i.test(title))
      .map(({ title }) => heading(title));
    const context = above.map(({ title, detail }) =>
      `Part of: ${clip(`${title}\n${detail}`, MAX_PARENT_DETAIL)}`.trim(),
    );
    specs.push(
      boundedSpec({
        id: task.id,
        title: task.text,
        detail: [own.detail, ...context.reverse(), ancestors.length > 0 && `Section: ${ancestors.join(" › ")}`]
          .filter(Boolean)
          .join("\n\n"),
        criteria: task.entry.criteria,
        dependsOn,
        files: task.entry.files ?? filesIn([own.title, own.detail, ...task.entry.criteria].join("\n")),
        repo: withParents.findLast(({ repo }) => repo)?.repo,
        research: withParents.some(({ research }) => research),
        verdictWith: shared.get(task.id),
      }),
    );
  }
  const sorted = inOrder(specs);
  return "problem" in sorted
    ? sorted
    : withWrittenOrder(withFixersLast(sorted), tasks, (id) => stated && !vague.has(id));
}

function readEntry(entry: Entry, title: string) {
  const detail = visiblePart(entry.detail);
  // Fenced code is left out, so that "depends on" in an example makes no dependency.
  const words = `${title}\n${detail.replace(/^[ \t]*```[^]*?(?:```|$(?![^]))/gm, "")}`;
  return {
    title,
    detail,
    needs: entry.needs
      ? { references: entry.needs.map((from) => ({ from })), stated: true, vague: false }
      : dependenciesIn(words),
    repo: entry.repo ?? repoIn(words),
    research: entry.research ?? isResearch(title),
  };
}

/** Drops `verdictWith` where a stated dependency has moved the fixing item ahead of the failing test. */
function withFixersLast(specs: ItemSpec[]): ItemSpec[] {
  const passed = new Set<string>();
  return specs.map(({ verdictWith, ...spec }) => {
    passed.add(spec.id);
    return verdictWith && !passed.has(verdictWith) ? { ...spec, verdictWith } : spec;
  });
}
