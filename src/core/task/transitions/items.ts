import { castDraft, type Draft, type Immutable } from "immer";
import { type Item, type ItemSpec, type TaskList, WHOLE } from "../item.ts";
import type { TaskId } from "../names.ts";
import { allDone, hasCommits, isList, itemOf } from "../queries.ts";
import { attemptOf } from "../status.ts";
import { releaseHolds } from "./holds.ts";
import { type TaskDraft, transition } from "./transition.ts";

export function changeItem(task: TaskDraft, id: string | undefined, change: (item: Draft<Item>) => unknown): void {
  const item = task.items.find((one) => one.id === id);
  if (item) change(item);
}

/** Leaves an item with little but its outcome, so that the ledger of a long list stays small. */
export function closeItem(task: TaskDraft, id: string, outcome: Pick<Item, "status"> & Partial<Item>): void {
  task.items = task.items.map((item) =>
    item.id === id ? { id, attempt: item.attempt, task: item.task, ...outcome } : item,
  );
  if (outcome.status !== "done") return;
  for (const texts of [task.feedback, task.diagnoses]) delete texts?.[id];
  if (id === WHOLE) task.botFindings = undefined;
}

function replaceItems(task: TaskDraft, items: Item[]): void {
  task.items = items;
  if (task.stage === "reading" || task.stage === "building") task.stage = items.length ? "building" : "reading";
}

/** Makes these the task's items. Those that it already had keep their state. */
function setSpecs(task: TaskDraft, specs: Immutable<ItemSpec[]>): void {
  const known = new Map(task.items.map((item) => [item.id, item]));
  const isOwn = (repo = "") => repo.toLowerCase() === task.id.repo.toLowerCase();
  task.specs = castDraft(specs.map((spec) => (isOwn(spec.repo) ? { ...spec, repo: undefined } : spec)));
  const ids = [...specs.map(({ id }) => id), ...(known.has(WHOLE) ? [WHOLE] : [])];
  replaceItems(
    task,
    ids.map((id) => known.get(id) ?? { id, status: "open", attempt: 1 }),
  );
}

/** Takes back what held only while every item was done. */
function reopen(task: TaskDraft): void {
  task.merge.possible = undefined;
  if (task.stage === "ready") task.lifecycle = { kind: "active", cause: { kind: "reopened" } };
  if (task.stage === "ready" || task.stage === "accepting-flags") task.stage = "building";
}

export const listRead = transition("listRead", (task, list: TaskList) => {
  setSpecs(task, list.items);
  Object.assign(task, { taskFile: list.file, specFiles: list.context });
});

/** A task with no list has the one item. So has one whose plan is lost with its records, for what is left of it. */
export const plainTaskRead = transition("plainTaskRead", (task) => {
  const since = task.items.length && task.branch.head ? task.branch.start : undefined;
  replaceItems(task, [{ id: WHOLE, status: "open", attempt: attemptOf(task), since }]);
  task.branch.work = { kind: "clean" };
});

export const planRead = transition("planRead", (task, specs: ItemSpec[]) => {
  setSpecs(task, specs);
  task.taskFile = undefined;
});

export const planAccepted = transition("planAccepted", (task) => {
  releaseHolds(task, "plan");
  task.stage = task.items.length ? "building" : "reading";
});

/** Its specs stay, so that the next planner sees what it is to change. */
export const planRejected = transition("planRejected", (task) => {
  releaseHolds(task, "plan");
  task.items = [];
});

export const listEdited = transition("listEdited", (task, specs: Immutable<ItemSpec[]>) => {
  setSpecs(task, specs);
  task.holds = task.holds.filter((hold) => hold.kind !== "question" || !hold.item || itemOf(task, hold.item));
  if (!allDone(task)) reopen(task);
});

/** Opens the item for the task as a whole, for work that comes after the task's own items. */
export const wholeReopened = transition("wholeReopened", (task) => {
  if (!itemOf(task, WHOLE)) replaceItems(task, [...task.items, { id: WHOLE, status: "open", attempt: 1 }]);
  changeItem(task, WHOLE, (item) => {
    item.status = "open";
    if (hasCommits(task)) item.since = task.branch.start;
  });
  if (task.branch.work.item !== WHOLE) task.branch.work = { kind: "unfinished", item: WHOLE };
  reopen(task);
});

/** Its test is meant to fail for now, so it leaves the branch to the item that it will be judged with. */
export const itemDeferred = transition("itemDeferred", (task, id: string) => {
  changeItem(task, id, (item) => (item.status = "deferred"));
  task.branch.work = { kind: "clean" };
});

/** `linked` is its task in the other repository, once that has been opened. */
export const itemDelegated = transition("itemDelegated", (task, id: string, linked?: TaskId) =>
  changeItem(task, id, (item) => Object.assign(item, { status: "delegated", task: linked })),
);

export const linkedItemDone = transition("linkedItemDone", (task, id: string) =>
  closeItem(task, id, { status: "done" }),
);

/** These items' work is green, complete and, where a review was due, approved. */
export const workAccepted = transition("workAccepted", (task, items: Item[], { reviewed }: { reviewed: boolean }) => {
  for (const { id, since } of items) {
    closeItem(task, id, { status: "done", unproven: (!since && !reviewed && id !== WHOLE) || undefined });
  }
  task.branch.work = { kind: "clean" };
  if (!isList(task)) task.iterations = "until-complete";
  // A last look at a whole list that found nothing wrong is no item of it.
  else task.items = task.items.filter(({ id, attempt }) => id !== WHOLE || attempt > 1);
});

export function countEarlier(task: TaskDraft, attempts: number): void {
  if (attempts > 0) task.earlierAttempts = (task.earlierAttempts ?? 0) + attempts;
}
