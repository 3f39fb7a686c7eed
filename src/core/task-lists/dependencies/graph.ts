import { MAX_ITEMS, type ItemSpec } from "../../task/item.ts";
import { sanitizeLine } from "../../text/sanitize.ts";
import type { Problem } from "../entry.ts";
import { indexBy } from "../../collections.ts";

export const waitsFor = (spec: ItemSpec): string[] => [...spec.dependsOn, ...spec.after];

export function tooMany(count: number): Problem | undefined {
  if (count <= MAX_ITEMS) return undefined;
  return { problem: `It has ${count} open items, and the limit is ${MAX_ITEMS}. Split the work into several tasks.` };
}

export function unknownDependency(item: string, dependency: string): Problem {
  const [from, to] = [sanitizeLine(item, 80), sanitizeLine(dependency, 80)];
  return {
    problem: `Item ${from} has an unknown dependency: there is no item ${to}. Correct or remove that dependency.`,
  };
}

/** The given order, but with each item after all that it waits for. */
export function inOrder(specs: ItemSpec[]): ItemSpec[] | Problem {
  const ids = new Set(specs.map(({ id }) => id));
  const left = specs.map((spec) => ({ spec, needs: new Set(waitsFor(spec).filter((id) => ids.has(id))) }));
  const waitingFor = indexBy(left, ({ needs }) => needs);
  const sorted: ItemSpec[] = [];
  while (left.length > 0) {
    const index = left.findIndex(({ needs }) => needs.size === 0);
    const spec = left[index]?.spec;
    if (!spec) return cycleIn(new Map(left.map(({ spec, needs }) => [spec.id, needs])));
    left.splice(index, 1);
    sorted.push(spec);
    for (const { needs } of waitingFor(spec.id)) needs.delete(spec.id);
  }
  return sorted;
}

/** Each of these items waits for another of them, so following the dependencies always reaches a cycle. */
function cycleIn(stuck: Map<string, Set<string>>): Problem {
  const walk: string[] = [];
  let id = [...stuck.keys()][0] ?? "";
  while (!walk.includes(id)) {
    walk.push(id);
    id = [...(stuck.get(id) ?? [])][0] ?? id;
  }
  const cycle = walk.slice(walk.indexOf(id));
  const shown = [...cycle.slice(0, 12), ...(cycle.length > 12 ? ["…"] : []), id].join(" → ");
  return { problem: `Its dependencies form a cycle (${shown}), so none of those items can start. Remove one of them.` };
}

/** For each item, the earlier ones that it `must` follow, less those that it follows through another. */
export function predecessors<Item>(items: Item[], must: (later: Item, earlier: Item) => boolean): Item[][] {
  /** For each item, a 1 at each earlier item that it follows, directly or not. */
  const reach: Uint8Array[] = [];
  return items.map((item, index) => {
    const direct: Item[] = [];
    const reached = new Uint8Array(index);
    for (let at = index - 1; at >= 0; at--) {
      const earlier = items[at];
      if (reached[at] || !earlier || !must(item, earlier)) continue;
      const implied = reach[at] ?? [];
      if (direct.length === 0) reached.set(implied);
      else for (let other = 0; other < at; other++) if (implied[other]) reached[other] = 1;
      reached[at] = 1;
      direct.push(earlier);
    }
    reach.push(reached);
    return direct.reverse();
  });
}
