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

/** Linked tasks merge only when all of them can, and in order. */
export const awaitLinkedTasks: Rule = (context) => {
  const [ids, others] = [linkedIds(context), linkedTasks(context)];
  if (!ids.length) return undefined;
  const order = ((parentOf(context) ?? context.task).merge.order ?? []).map(nameOf);
  const before = order.slice(0, order.indexOf(nameOf(context.task.id)));
  const isMerged = (other: Task) => other.lifecycle.kind === "merged";
  const holdsUp = (other: Task) =>
    other.stage !== "ready" || !other.merge.possible || (other.pullRequest && before.includes(nameOf(other.id)));
  const first = others.find((other) => !isMerged(other) && holdsUp(other));
  const awaited = first && { task: first.id, status: statusOf(first) };
  const merged = others.filter(isMerged).map(({ id }) => id);
  return [
    mergePossible(true),
    (awaited || others.length < ids.length) && wait({ kind: "merge-order", awaited, merged }),
  ];
};
