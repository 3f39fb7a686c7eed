import type { ItemSpec } from "../../task/item.ts";
import { predecessors } from "./graph.ts";
import type { ListedTask } from "../tasks.ts";

const CHECKPOINT = /^\W{0,4}(?:final )?checkpoint\b/i;

/** Gives each item the earlier ones that it follows. `isStated` says that the list names all of its dependencies. */
export function withWrittenOrder(
  specs: ItemSpec[],
  tasks: ListedTask[],
  isStated: (id: string) => boolean,
): ItemSpec[] {
  const runs = parallelRuns(tasks);
  const waves = new Map(tasks.map(({ id, entry }) => [id, entry.wave]));
  // Every two items may be compared, so all that is compared is looked up first.
  const items = specs.map(({ id, title, verdictWith }) => ({
    id,
    verdictWith,
    checkpoint: CHECKPOINT.test(title),
    wave: waves.get(id),
    run: runs.get(id),
    stated: isStated(id),
  }));
  const followed = predecessors(items, (later, earlier) => {
    if (earlier.verdictWith === later.id || later.checkpoint || earlier.checkpoint) return true;
    // No other work can be judged while a test is meant to be failing.
    if (earlier.verdictWith !== later.verdictWith) return true;
    if (later.wave !== undefined && earlier.wave !== undefined) return earlier.wave < later.wave;
    if (runs.size > 0) return later.run === undefined || later.run !== earlier.run;
    return !later.stated;
  });
  return specs.map((spec, index) => ({ ...spec, after: followed[index]?.map(({ id }) => id) ?? [] }));
}

/** Neighbours under one heading and one parent that are all marked `[P]` share a number. */
function parallelRuns(tasks: ListedTask[]): Map<string, number> {
  const runs = new Map<string, number>();
  for (const [index, { id, entry, parents }] of tasks.entries()) {
    if (!entry.parallel) continue;
    const before = tasks[index - 1];
    const together =
      before && before.entry.sections.at(-1) === entry.sections.at(-1) && before.parents.at(-1) === parents.at(-1);
    runs.set(id, (together ? runs.get(before.id) : undefined) ?? index);
  }
  return runs;
}
