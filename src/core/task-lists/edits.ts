import { WHOLE, type ItemEdits, type ItemSpec } from "../task/item.ts";
import { sanitizeLine } from "../text/sanitize.ts";
import type { Problem } from "./entry.ts";
import { inOrder, tooMany, unknownDependency, waitsFor } from "./dependencies/graph.ts";
import { Ids } from "./items/ids.ts";
import { oneLine, tooMuchMarkup } from "./markdown/markup.ts";
import { filesIn } from "./items/mentions.ts";
import { boundedSpec } from "./items/spec.ts";

/** Applies all of the edits, or none. */
export function editItems(specs: ItemSpec[], edits: ItemEdits, finished: string[]): { items: ItemSpec[] } | Problem {
  const { add = [], drop = [], first = [] } = edits;
  const added = withAdded(specs, add, { finished, dropped: drop });
  if ("problem" in added) return added;
  for (const id of [...drop, ...first]) {
    if (finished.includes(id))
      return { problem: `Item ${id} is finished or under way, so it cannot be dropped or moved.` };
    if (!added.some((spec) => spec.id === id)) {
      const open = added.filter((spec) => !finished.includes(spec.id)).map((spec) => spec.id);
      return {
        problem: `There is no item ${sanitizeLine(id, 80)}. The ones that have not started are ${sanitizeLine(open.join(", "), 400)}.`,
      };
    }
  }
  if (drop.includes(WHOLE)) return { problem: "The task as a whole cannot be dropped. Say `/ralph stop` to stop it." };
  const items = withFirst(drop.reduce(without, added), first, finished);
  if (items.length === 0) return { problem: "That would leave no item. Say `/ralph stop` to stop the task." };
  const checked = tooMany(items.length) ?? inOrder(items);
  return "problem" in checked
    ? { problem: `The list cannot be changed in that way. ${checked.problem}` }
    : { items: checked };
}

function withAdded(
  specs: ItemSpec[],
  add: NonNullable<ItemEdits["add"]>,
  { finished, dropped }: Record<"finished" | "dropped", string[]>,
): ItemSpec[] | Problem {
  const problem = tooMuchMarkup(add.flatMap(({ title, criteria = [] }) => [title, ...criteria]));
  if (problem) return problem;
  const taken = new Ids([...specs.map(({ id }) => id), ...finished]);
  const titles = new Map(
    specs.filter(({ id }) => !dropped.includes(id)).map(({ id, title }) => [title.toLowerCase(), id]),
  );
  const renamed = new Map<string, string>();
  const awaited = new Set(specs.flatMap(waitsFor));
  let last = specs.map(({ id }) => id).filter((id) => !awaited.has(id));
  const fresh: ItemSpec[] = [];
  for (const item of add) {
    const files = item.files ?? filesIn(item.title);
    const draft = boundedSpec({ ...item, id: "", title: oneLine(item.title), files });
    if (!draft.title) return { problem: "An added item has no title. Say what it is to do." };
    const duplicate = titles.get(draft.title.toLowerCase());
    const id = duplicate ?? taken.claim(item.id && !taken.has(item.id) ? item.id : `new-${nextNumber(taken)}`);
    if (item.id) renamed.set(item.id, id);
    if (duplicate) continue;
    titles.set(draft.title.toLowerCase(), id);
    fresh.push({ ...draft, id, after: item.dependsOn ? [] : last });
    last = item.dependsOn ? [...last, id] : [id];
  }
  for (const spec of fresh) {
    // An added item may have wanted an id that was taken. In the other added items that id means the new item, and in
    // the item itself it means the old one.
    spec.dependsOn = spec.dependsOn.map((id) => (renamed.get(id) === spec.id ? id : (renamed.get(id) ?? id)));
    const unknown = spec.dependsOn.find((id) => !taken.has(id));
    if (unknown !== undefined) return unknownDependency(spec.id, unknown);
  }
  return [...specs, ...fresh];
}

function nextNumber(taken: Set<string>): number {
  return 1 + Math.max(0, ...[...taken].map((id) => Number(/^new-(\d{1,6})$/.exec(id)?.[1] ?? 0)));
}

function without(specs: ItemSpec[], id: string): ItemSpec[] {
  const gone = specs.find((spec) => spec.id === id);
  if (!gone) return specs;
  const nextFixer = specs.findLast(({ verdictWith }) => verdictWith === id)?.id;
  return specs
    .filter((spec) => spec !== gone)
    .map(({ verdictWith, ...spec }) => {
      const fixer = verdictWith === id ? nextFixer : verdictWith;
      const inherited = spec.after.includes(id) ? waitsFor(gone) : spec.dependsOn.includes(id) ? gone.after : [];
      return {
        ...spec,
        dependsOn: [...new Set(spec.dependsOn.flatMap((other) => (other === id ? gone.dependsOn : other)))],
        after: [...new Set([...spec.after.filter((other) => other !== id), ...inherited])],
        ...(fixer !== undefined && fixer !== spec.id && { verdictWith: fixer }),
      };
    });
}

/** An item takes with it what it depends on, and the items that share a verdict with it. */
function withFirst(specs: ItemSpec[], first: string[], finished: string[]): ItemSpec[] {
  const open = new Map(specs.filter(({ id }) => !finished.includes(id)).map((spec) => [spec.id, spec]));
  const verdictOf = (spec: ItemSpec | undefined) => spec?.verdictWith ?? spec?.id;
  const moved = new Set<ItemSpec>();
  function move(id: string): void {
    const group = [...open.values()].filter((spec) => verdictOf(spec) === verdictOf(open.get(id)));
    for (const spec of group) open.delete(spec.id);
    for (const spec of group) spec.dependsOn.filter((other) => open.has(other)).forEach(move);
    for (const spec of group) moved.add(spec);
  }
  first.forEach(move);

  const ahead = new Map([...moved].map((spec) => [spec.id, spec]));
  const front = [...moved].map((spec) => ({
    ...spec,
    after: spec.after.filter((id) => verdictOf(ahead.get(id)) === verdictOf(spec)),
  }));
  const rest = [...open.values()].map((spec) => {
    // What followed a moved item still follows all that the item used to follow.
    const after = new Set(spec.after);
    for (const id of after) for (const earlier of ahead.get(id)?.after ?? []) after.add(earlier);
    return { ...spec, after: [...after] };
  });
  return moved.size === 0 ? specs : [...specs.filter(({ id }) => finished.includes(id)), ...front, ...rest];
}
