import type { Ledger } from "../../formats/ledger.ts";
import { nameOf, type TaskId } from "../../task/names.ts";
import type { Case } from "../context.ts";

const childrenOf = (ledger: Ledger): TaskId[] => ledger.items.flatMap((item) => item.task ?? []);

export const parentOf = (c: Case): Ledger | undefined =>
  c.ledger.origin?.parent && c.fact("linked", c.ledger.origin.parent);

/** The other tasks of a plan that spans repositories. */
export function relativeIds(c: Case): TaskId[] {
  const root = parentOf(c) ?? c.ledger;
  return [root.task, ...childrenOf(root)].filter((task) => nameOf(task) !== nameOf(c.ledger.task));
}

export function relativesOf(c: Case): Ledger[] {
  const tasks = relativeIds(c);
  for (const task of tasks) c.expect("linked", task);
  return tasks.flatMap((task) => c.fact("linked", task) ?? []);
}

/** Linked tasks share the first one's budget, which a writer may raise on any of them. */
export const budgetOf = (c: Case): number =>
  Math.max(c.ledger.budgetUsd ?? c.settings.budget.task, parentOf(c)?.budgetUsd ?? 0);

export function autoMerges(c: Case): boolean {
  const { origin } = c.ledger;
  if (origin?.parent) return parentOf(c)?.landing !== undefined;
  return c.ask.options.autoMerge || (origin ? origin.autoMerge : c.settings.autoMerge);
}
