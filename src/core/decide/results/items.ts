import { editItems } from "../../task-lists/edits.ts";
import { type Item, type ItemEdits, ItemSpec, WHOLE } from "../../task/item.ts";
import type { State } from "../../formats/task-context.ts";
import type { Case } from "../context.ts";

export const isList = ({ dossier }: State): boolean => dossier.specs.length > 0;

export const specOf = ({ dossier, ledger }: State, id: string): ItemSpec =>
  dossier.specs.find((spec) => spec.id === id) ?? ItemSpec.parse({ id, title: ledger.title });

export const itemOf = ({ ledger }: State, id: string | undefined): Item | undefined =>
  ledger.items.find((item) => item.id === id);

export const itemsThatAre = ({ ledger }: State, ...statuses: Item["status"][]): Item[] =>
  ledger.items.filter((item) => statuses.includes(item.status));

export const allDone = ({ ledger }: State): boolean =>
  ledger.items.length > 0 && ledger.items.every((item) => item.status === "done");

/** The items whose verdict some finished work is waiting to share. */
export const awaitedItems = (state: State): string[] =>
  itemsThatAre(state, "deferred").flatMap(({ id }) => specOf(state, id).verdictWith ?? []);

/** Makes these the task's items. Those that it already had keep their state. */
export function setItems(c: Case, specs: ItemSpec[]): void {
  const known = new Map(c.ledger.items.map((item) => [item.id, item]));
  const whole = known.get(WHOLE);
  c.dossier.specs = specs;
  c.ledger.items = specs.map(({ id }) => known.get(id) ?? { id, status: "open", attempt: 1 });
  if (whole) c.ledger.items.push(whole);
}

/** Returns the problem, if the edits cannot be made. Work that is under way cannot be dropped. */
export function editList(c: Case, edits: ItemEdits): string | undefined {
  const underWay = [c.ledger.holder ?? [], c.ledger.inFlight.map((flight) => flight.item), awaitedItems(c)].flat();
  const fixed = [...itemsThatAre(c, "done", "deferred", "delegated").map((item) => item.id), ...underWay];
  const edited = editItems(c.dossier.specs, edits, fixed);
  if ("problem" in edited) return edited.problem;
  setItems(c, edited.items);
  return undefined;
}

/** Opens the item for the task as a whole, for work that comes after its own items. */
export function reopenWhole(c: Case): Item {
  const item = itemOf(c, WHOLE) ?? { id: WHOLE, status: "open", attempt: 1 };
  if (!c.ledger.items.includes(item)) c.ledger.items.push(item);
  item.status = "open";
  if (c.hasWork) item.since = c.ledger.start;
  c.ledger.holder = WHOLE;
  unfinish(c);
  return item;
}

/** Takes back what held only while every item was done. */
export function unfinish({ ledger }: Case): void {
  ledger.landable = undefined;
  if (ledger.status === "ready") ledger.status = "running";
  if (ledger.hold?.kind === "flags") ledger.hold = undefined;
}

/** Puts the head on trial as a whole. An attempt is at stake only if a builder still answers for it. */
export function judgeAfresh(c: Case): "again" {
  c.ledger.trial = {
    item: reopenWhole(c).id,
    iteration: c.ledger.head?.iteration,
    complete: true,
    changed: true,
    reviews: {},
  };
  return "again";
}

/** Leaves an item with nothing but its outcome, so that a long list stays small. */
export function closeItem(
  c: Case,
  { id, attempt, task }: Item,
  status: "done" | "blocked",
  more?: Partial<Item>,
): void {
  c.ledger.items = c.ledger.items.map((item) => (item.id === id ? { id, status, attempt, task, ...more } : item));
  if (status === "done") delete c.dossier.feedback[id];
}
