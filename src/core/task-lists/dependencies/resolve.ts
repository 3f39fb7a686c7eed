import type { Problem } from "../entry.ts";
import { unknownDependency } from "./graph.ts";
import { labelKey } from "../labels.ts";
import { indexBy } from "../../collections.ts";
import type { Reference } from "./references.ts";
import { isOpen, type ListedTask } from "../tasks.ts";

/** Turns the labels that a task names into the ids of the open tasks behind them. */
export function dependencyResolver(
  tasks: ListedTask[],
): (task: ListedTask, references: Reference[]) => string[] | Problem {
  const byLabel = indexBy(tasks, ({ id, parents, entry }) => {
    const labels = [id, ...[...parents, entry].flatMap(({ label }) => label ?? [])];
    return new Set(labels.map(labelKey));
  });
  const named = (label: string) =>
    [label, `T${label}`].map((key) => byLabel(labelKey(key))).find(({ length }) => length);
  const place = new Map(tasks.map((task, index) => [task, index]));
  const placeOf = (task: ListedTask | undefined) => (task && place.get(task)) ?? 0;

  return (task, references) => {
    const ids = new Set<string>();
    for (const { from, to, doubtful } of references) {
      const first = named(from);
      // "T004-007" ends at T007.
      const last = to === undefined ? first : (named(from.replace(/(?<!\d)\d+$/, "") + to) ?? named(to));
      if (doubtful && !(first && last)) continue;
      if (!first || !last) return unknownDependency(task.id, first ? (to ?? from) : from);
      const targets = to === undefined ? first : tasks.slice(placeOf(first[0]), placeOf(last.at(-1)) + 1);
      // A task that names its own group, or a range around itself, means the tasks before it there.
      const around = targets.length > 1 && targets.includes(task);
      for (const target of around ? targets.slice(0, targets.indexOf(task)) : targets)
        if (isOpen(target)) ids.add(target.id);
    }
    return [...ids];
  };
}
