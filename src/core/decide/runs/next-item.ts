import type { Immutable } from "immer";
import { editItems } from "../../task-lists/edits.ts";
import { type Item, type ItemEdits, type ItemSpec, WHOLE } from "../../task/item.ts";
import { awaitedItems, itemOf, itemsThatAre, questionsOf, specOf, verificationOf } from "../../task/queries.ts";
import type { Task } from "../../task/task.ts";

export const dependenciesOf = (spec: Immutable<ItemSpec>): string[] => [...spec.dependsOn, ...spec.after];

/** The open items whose dependencies are met, in order. */
export function readyItems(task: Task): Item[] {
  const specs = new Map(task.specs.map((spec) => [spec.id, spec]));
  const unmet = new Set(itemsThatAre(task, "open", "blocked", "delegated").map((item) => item.id));
  return itemsThatAre(task, "open").filter(({ id }) => {
    const spec = specs.get(id);
    return !spec || id === task.branch.work.item || !dependenciesOf(spec).some((other) => unmet.has(other));
  });
}

/** The item whose verdict this one shares, while that is still to come. */
export function sharedVerdict(task: Task, id: string): string | undefined {
  const target = itemOf(task, specOf(task, id).verdictWith);
  return target?.status === "open" || target?.status === "deferred" ? target.id : undefined;
}

/** Whether an item's work may go onto the branch now. Unfinished work there belongs to one item, or to those that share a verdict. */
export function mayUseBranch(task: Task, id: string): boolean {
  if (task.branch.work.item) return task.branch.work.item === id;
  const awaited = awaitedItems(task);
  const inGroup = (other: string) =>
    awaited.includes(other) || awaited.includes(specOf(task, other).verdictWith ?? WHOLE);
  return !awaited.length || inGroup(id) || !readyItems(task).some((item) => inGroup(item.id));
}

/** The item that the next builder should work on, if one may start now. */
export function nextItem(task: Task, maxParallel: number): Item | undefined {
  const onBranch = task.branch.work.item;
  // An item that waits for an answer keeps its place among those that run at once.
  const busy = new Set([...task.runs, ...questionsOf(task), verificationOf(task)].flatMap((one) => one?.item ?? []));
  const ready = readyItems(task).filter(({ id }) => !busy.has(id) && !specOf(task, id).repo);
  const unfinished = ready.find(({ id }) => id === onBranch);
  if (unfinished) return unfinished;

  if (onBranch) busy.add(onBranch);
  // The branch is red until a shared verdict comes, so its items go one at a time, ahead of any results that wait.
  if (itemsThatAre(task, "deferred").length) {
    return [...busy].some((id) => mayUseBranch(task, id)) ? undefined : ready.find(({ id }) => mayUseBranch(task, id));
  }
  if (busy.size >= maxParallel) return undefined;
  const taken = [...busy].flatMap((id) => specOf(task, id).files);
  return ready.find(({ id }) => !specOf(task, id).files.some((file) => taken.some((other) => overlap(file, other))));
}

/** One path is the other, or lies inside it. */
export function overlap(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => `${path.replace(/^\.\/|\/$/g, "").toLowerCase()}/`) as [string, string];
  return first.startsWith(second) || second.startsWith(first);
}

/** The list with these edits, or why they cannot be made. Work that is done or under way cannot be dropped. */
export function editList(task: Task, edits: ItemEdits) {
  const { work, green } = task.branch;
  const canBeUndone = green !== undefined && itemOf(task, work.item)?.status === "blocked";
  const underWay = [canBeUndone ? [] : (work.item ?? []), task.runs.map(({ item }) => item), awaitedItems(task)].flat();
  const fixed = [...itemsThatAre(task, "done", "deferred", "delegated").map(({ id }) => id), ...underWay];
  return editItems(task.specs as ItemSpec[], edits, fixed);
}
