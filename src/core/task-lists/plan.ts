import * as z from "zod";
import type { ItemSpec } from "../task/item.ts";
import { sanitizeLine } from "../text/sanitize.ts";
import { firstIssue, type Problem } from "./entry.ts";
import { inOrder, tooMany, unknownDependency } from "./dependencies/graph.ts";
import { Ids } from "./items/ids.ts";
import { oneLine, tooMuchMarkup } from "./markdown/markup.ts";
import { indexBy } from "../collections.ts";
import { boundedSpec } from "./items/spec.ts";

const id = z.union([z.string().trim().min(1), z.number()], "must be text").transform(String);
const Planned = z.object({
  id,
  title: z.string().trim().min(1, "must not be empty"),
  criteria: z.array(z.string()).nullish(),
  dependsOn: z.array(id).nullish(),
  files: z.array(z.string()).nullish(),
  repo: z
    .string()
    .regex(/^(?:[\w-]{1,39}\/[\w.-]{1,100})?$/, "must be owner/name")
    .nullish(),
  research: z.boolean().nullish(),
  verdictWith: id.nullish(),
});

/** A planner's answer as items, each after those it depends on. */
export function readPlan(data: unknown): { items: ItemSpec[] } | Problem {
  const list = z.object({ items: z.array(z.unknown()).min(1) }).safeParse(data).data?.items;
  if (!list) return { problem: 'The plan has no items. It must be JSON like {"items": [{"id": "a", "title": "…"}]}.' };
  const items = tooMany(list.length) ?? itemsOf(list);
  return "problem" in items ? { problem: `The plan cannot be used. ${items.problem}` } : { items };
}

function itemsOf(list: unknown[]): ItemSpec[] | Problem {
  const planned: z.infer<typeof Planned>[] = [];
  for (const [index, value] of list.entries()) {
    const { data, error } = Planned.safeParse(value);
    if (!data) return { problem: `Item ${index + 1} is malformed (${firstIssue(error)}). Correct it.` };
    planned.push(data);
  }
  const problem = tooMuchMarkup(planned.flatMap(({ title, criteria }) => [title, ...(criteria ?? [])]));
  if (problem) return problem;
  const ids = new Map<string, string>();
  const taken = new Ids();
  for (const item of planned) {
    if (ids.has(item.id)) return { problem: `Two items have the id ${sanitizeLine(item.id, 80)}. Give each its own.` };
    ids.set(item.id, taken.claim(item.id));
  }
  const idOf = (written: string) => ids.get(written) ?? written;
  const specs: ItemSpec[] = [];
  for (const item of planned) {
    const unknown = [...(item.dependsOn ?? []), item.verdictWith ?? item.id].find((other) => !ids.has(other));
    if (unknown !== undefined) return unknownDependency(item.id, unknown);
    const spec = boundedSpec({
      id: idOf(item.id),
      title: oneLine(item.title),
      criteria: item.criteria ?? [],
      dependsOn: item.dependsOn?.map(idOf),
      files: item.files ?? [],
      repo: item.repo ?? undefined,
      research: item.research ?? undefined,
      verdictWith: item.verdictWith && item.verdictWith !== item.id ? idOf(item.verdictWith) : undefined,
    });
    if (!spec.title) return { problem: `Item ${spec.id} has no visible title. Give it one.` };
    specs.push(spec);
  }
  const sharingVerdict = indexBy(specs, ({ verdictWith }) => (verdictWith ? [verdictWith] : []));
  for (const spec of specs)
    spec.dependsOn = [...new Set([...spec.dependsOn, ...sharingVerdict(spec.id).map(({ id }) => id)])];
  const sorted = inOrder(specs);
  return "problem" in sorted ? sorted : withWholeSpans(sorted);
}

/** Whatever runs between a failing test and its fix cannot be green either, so it shares that verdict too. */
function withWholeSpans(sorted: ItemSpec[]): ItemSpec[] {
  const place = new Map(sorted.map(({ id }, index) => [id, index]));
  const spans: ItemSpec[][] = [];
  let end = -1;
  for (const [index, spec] of sorted.entries()) {
    if (index > end) spans.push([]);
    spans.at(-1)?.push(spec);
    end = Math.max(end, place.get(spec.verdictWith ?? "") ?? index);
  }
  return spans.flatMap((span) =>
    span.map((spec, index) => ({
      ...spec,
      after: span.slice(Math.max(0, index - 1), index).map(({ id }) => id),
      ...(index < span.length - 1 && { verdictWith: span.at(-1)?.id }),
    })),
  );
}
