import type { Cause } from "../../task/causes.ts";
import { nameOf, type TaskId } from "../../task/names.ts";
import { itemOf, specOf } from "../../task/queries.ts";
import { statusOf } from "../../task/status.ts";
import type { Task } from "../../task/task.ts";
import { mergePossible } from "../../task/transitions/pull-request.ts";
import { linkedIds, linkedTasks, parentOf } from "../lifecycle/linked-tasks.ts";
import { dependenciesOf } from "../runs/next-item.ts";
import { type Rule, wait } from "../step.ts";

/** The linked tasks in dependency order. This one comes after every item that its own items build on. */
export function mergeOrderOf(task: Task): TaskId[] {
  const sorted = new Set<string>();
  const visit = (id: string): void => {
    if (sorted.has(id)) return;
    dependenciesOf(specOf(task, id)).forEach(visit);
    sorted.add(id);
  };
  const ids = task.specs.map(({ id }) => id);
  ids.filter((id) => !itemOf(task, id)?.task).forEach(visit);
  const before = sorted.size;
  ids.forEach(visit);
  const tasks = (some: string[]) => some.flatMap((id) => itemOf(task, id)?.task ?? []);
  return [...tasks([...sorted].slice(0, before)), task.id, ...tasks([...sorted].slice(before))];
}

/** The causes of a ready task that only a person can move on. */
const NEEDS_PERSON: (Cause["kind"] | undefined)[] = [
  "answered",
  "merge-needs-person",
  "merge-needs-rules",
  "outside-policy",
];

/** An update would be wasted on a task whose linked tasks are still far from merging. */
export const awaitLinkedWork: Rule = (context) => {
  const others = linkedTasks(context);
  const first = others.find(
    (other) => !isMerged(other) && (other.stage !== "ready" || NEEDS_PERSON.includes(other.lifecycle.cause.kind)),
  );
  return first && waitFor(first, others);
};

/** Linked tasks merge only when all of them can, and in order. */
export const awaitLinkedTasks: Rule = (context) => {
  const [ids, others] = [linkedIds(context), linkedTasks(context)];
  if (!ids.length) return undefined;
  const order = ((parentOf(context) ?? context.task).merge.order ?? []).map(nameOf);
  const before = order.slice(0, order.indexOf(nameOf(context.task.id)));
  const holdsUp = (other: Task) =>
    other.stage !== "ready" || !other.merge.possible || (other.pullRequest && before.includes(nameOf(other.id)));
  const first = others.find((other) => !isMerged(other) && holdsUp(other));
  return [mergePossible(true), (first || others.length < ids.length) && waitFor(first, others)];
};

const isMerged = (task: Task) => task.lifecycle.kind === "merged";

function waitFor(other: Task | undefined, linked: Task[]) {
  const awaited = other && { task: other.id, status: statusOf(other) };
  return wait({ kind: "merge-order", awaited, merged: linked.filter(isMerged).map(({ id }) => id) });
}
