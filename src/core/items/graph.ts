import { MAX_ITEMS, type ItemSpec } from "../model/item.ts";
import { inertLine } from "../text/inert.ts";
import type { Problem } from "./entry.ts";

export const waitsFor = (spec: ItemSpec): string[] => [...spec.dependsOn, ...spec.after];

export function tooMany(count: number): Problem | undefined {
  if (count <= MAX_ITEMS) return undefined;
  return { problem: `It has ${count} open items, and the limit is ${MAX_ITEMS}. Split the work into several tasks.` };
}

export function unknownDependency(item: string, dependency: string): Problem {
  const [from, to] = [inertLine(item, 80), inertLine(dependency, 80)];
  return {
    problem: `Item ${from} has an unknown dependency: there is no item ${to}. Correct or remove that dependency.`,
  };
}

/** The given order, but with each item after all that it waits for. */
export function inOrder(specs: ItemSpec[]): ItemSpec[] | Problem {
  const sorted: ItemSpec[] = [];
  const left = new Map(specs.map((spec) => [spec.id, { spec, needs: waitsFor(spec) }]));
  while (left.size > 0) {
    const next = [...left.values()].find(({ needs }) => needs.every((id) => !left.has(id)))?.spec;
    if (!next) return cycleIn(left);
    sorted.push(next);
    left.delete(next.id);
  }
  return sorted;
}

/** Each of these waits for another of them, so any walk comes round. */
function cycleIn(stuck: Map<string, { needs: string[] }>): Problem {
  const walk: string[] = [];
  let id = [...stuck.keys()][0] ?? "";
  while (!walk.includes(id)) {
    walk.push(id);
    id = stuck.get(id)?.needs.find((need) => stuck.has(need)) ?? id;
  }
  const ring = walk.slice(walk.indexOf(id));
  const shown = [...ring.slice(0, 12), ...(ring.length > 12 ? ["…"] : []), id].join(" → ");
  return { problem: `Its dependencies form a cycle (${shown}), so none of those items can start. Remove one of them.` };
}

/** Sets `after` so that each item follows every earlier one that it `must`, naming only those not already implied. */
export function chain(specs: ItemSpec[], must: (later: ItemSpec, earlier: ItemSpec) => boolean): ItemSpec[] {
  const reach: bigint[] = [];
  return specs.map((spec, index) => {
    const after: string[] = [];
    let reached = 1n << BigInt(index);
    for (let at = index - 1; at >= 0; at--) {
      const earlier = specs[at];
      if (!earlier || (reached >> BigInt(at)) & 1n || !must(spec, earlier)) continue;
      after.unshift(earlier.id);
      reached |= reach[at] ?? 0n;
    }
    reach.push(reached);
    return { ...spec, after };
  });
}
