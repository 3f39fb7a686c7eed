import { type Item, type ItemSpec, WHOLE } from "../../task/item.ts";
import type { Case } from "../context.ts";
import { awaitedItems, itemOf, itemsThatAre, specOf } from "../results/items.ts";

/** The open items whose dependencies are met, in order. */
export function readyItems(c: Case): Item[] {
  const specs = new Map(c.dossier.specs.map((spec) => [spec.id, spec]));
  const unmet = new Set(itemsThatAre(c, "open", "blocked", "delegated").map((item) => item.id));
  return itemsThatAre(c, "open").filter(({ id }) => {
    const spec = specs.get(id);
    return !spec || id === c.ledger.holder || !dependenciesOf(spec).some((other) => unmet.has(other));
  });
}

export const dependenciesOf = (spec: ItemSpec): string[] => [...spec.dependsOn, ...spec.after];

/** The item whose verdict this one shares, while that is still to come. */
export function sharedVerdict(c: Case, id: string): string | undefined {
  const target = itemOf(c, specOf(c, id).verdictWith);
  return target?.status === "open" || target?.status === "deferred" ? target.id : undefined;
}

/**
 * Whether an item's work may go onto the branch now. Unfinished work there belongs to one item, or to the items
 * that share a verdict, so blame is never shared.
 */
export function mayUseBranch(c: Case, id: string): boolean {
  if (c.ledger.holder) return c.ledger.holder === id;
  const awaited = awaitedItems(c);
  const inGroup = (other: string) => awaited.includes(other) || awaited.includes(specOf(c, other).verdictWith ?? WHOLE);
  return !awaited.length || inGroup(id) || !readyItems(c).some((item) => inGroup(item.id));
}

/** The item that the next builder should work on, if one may start now. */
export function nextItem(c: Case): Item | undefined {
  const { inFlight, trial, holder } = c.ledger;
  const busy = new Set([...inFlight.map((flight) => flight.item), ...(trial ? [trial.item] : [])]);
  const ready = readyItems(c).filter(({ id }) => !busy.has(id) && !specOf(c, id).repo);
  const holding = ready.find(({ id }) => id === holder);
  if (holding) return holding;

  if (holder) busy.add(holder);
  // The branch is red until a shared verdict comes, so its items go one at a time, ahead of any results that wait.
  if (itemsThatAre(c, "deferred").length) {
    return [...busy].some((id) => mayUseBranch(c, id)) ? undefined : ready.find(({ id }) => mayUseBranch(c, id));
  }
  if (busy.size >= c.settings.maxParallel) return undefined;
  const taken = [...busy].flatMap((id) => specOf(c, id).files);
  return ready.find(({ id }) => !specOf(c, id).files.some((file) => taken.some((other) => clash(file, other))));
}

/** One path is the other, or lies inside it. */
export function clash(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => `${path.replace(/^\.\/|\/$/g, "").toLowerCase()}/`) as [string, string];
  return first.startsWith(second) || second.startsWith(first);
}
