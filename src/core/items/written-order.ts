import type { ItemSpec } from "../model/item.ts";
import { chain } from "./graph.ts";
import type { Task } from "./tasks.ts";

const CHECKPOINT = /^\W{0,4}(?:final )?checkpoint\b/i;

/** Gives each item the earlier ones that it follows. `isStated` says that the list names all of its dependencies. */
export function withWrittenOrder(specs: ItemSpec[], tasks: Task[], isStated: (id: string) => boolean): ItemSpec[] {
  const runs = parallelRuns(tasks);
  const waves = new Map(tasks.map(({ id, entry }) => [id, entry.wave]));
  const checkpoints = new Set(specs.filter(({ title }) => CHECKPOINT.test(title)).map(({ id }) => id));
  return chain(specs, (later, earlier) => {
    if (earlier.verdictWith === later.id || checkpoints.has(later.id) || checkpoints.has(earlier.id)) return true;
    // No other work can be judged while a test is meant to be failing.
    if (earlier.verdictWith !== later.verdictWith) return true;
    const [wave, earlierWave] = [waves.get(later.id), waves.get(earlier.id)];
    if (wave !== undefined && earlierWave !== undefined) return earlierWave < wave;
    if (runs.size > 0) return !runs.has(later.id) || runs.get(later.id) !== runs.get(earlier.id);
    return !isStated(later.id);
  });
}

/** Neighbours under one heading and one parent that are all marked `[P]` share a number. */
function parallelRuns(tasks: Task[]): Map<string, number> {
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
