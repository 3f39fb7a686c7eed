import { nameOf, type TaskId } from "../../task/names.ts";
import type { Task } from "../../task/task.ts";
import type { DecisionContext } from "../context.ts";

export const parentOf = ({ task, fact }: DecisionContext): Task | undefined =>
  task.origin?.parent && fact("linked", task.origin.parent);

/** The other tasks of a plan that spans repositories. */
export function linkedIds(context: DecisionContext): TaskId[] {
  const root = parentOf(context) ?? context.task;
  return [root.id, ...root.items.flatMap((item) => item.task ?? [])].filter(
    (id) => nameOf(id) !== nameOf(context.task.id),
  );
}

export function linkedTasks(context: DecisionContext): Task[] {
  const ids = linkedIds(context);
  for (const id of ids) context.prefetch("linked", id);
  return ids.flatMap((id) => context.fact("linked", id) ?? []);
}

/** Linked tasks share the first one's budget, which a writer may raise on any of them. */
export const budgetOf = (context: DecisionContext): number =>
  Math.max(context.task.spend.budgetUsd ?? context.settings.budget.task, parentOf(context)?.spend.budgetUsd ?? 0);

export function autoMerges(context: DecisionContext): boolean {
  const { task, tracker, settings } = context;
  if (task.origin?.parent) return parentOf(context)?.merge.order !== undefined;
  return tracker.options.autoMerge || (task.origin ?? settings).autoMerge;
}
