import { Cache } from "../cache.ts";
import type { Reply, Rest } from "../http/client.ts";
import { LABEL, OPTION_LABELS } from "../names.ts";
import { personOf, type Repository } from "../repository.ts";

const HEEDED = [LABEL, ...Object.values(OPTION_LABELS)];

const eventsOf = (events: Reply<Rest["issues"]["listEvents"]>) =>
  events.map((event) => ({
    id: String(event.id),
    kind: event.event,
    actor: personOf(event.actor),
    at: Date.parse(event.created_at),
    label: "label" in event ? event.label.name.toLowerCase() : undefined,
    formerTitle: "rename" in event ? event.rename.from : undefined,
  }));
export type IssueEvent = ReturnType<typeof eventsOf>[number];

/** Oldest first. */
export const readEvents = ({ client, rest, at }: Repository, number: number): Promise<IssueEvent[]> =>
  client.list(rest.issues.listEvents, { ...at, issue_number: number }, eventsOf);

type LabelEvent = Pick<IssueEvent, "kind" | "label" | "at">;

const lastLabelEvents = new Cache<number, IssueEvent[]>();

const heeded = <Event extends LabelEvent>(events: Event[]) => events.filter(({ label = "" }) => HEEDED.includes(label));
const outline = (events: LabelEvent[]) => events.map(({ kind, label, at }) => `${kind} ${label} ${at}`).join();

/**
 * The events of the labels that people give Ralph. A ledger holds an event's id, which only REST knows, so a query's
 * `seen` can only show that they are as they were.
 */
export async function readLabelEvents(
  repository: Repository,
  number: number,
  seen: () => Promise<LabelEvent[] | undefined>,
) {
  const last = lastLabelEvents.get(repository.caches, number);
  const now = last && (await seen());
  if (now && outline(heeded(now)) === outline(last)) return last;
  return lastLabelEvents.set(repository.caches, number, heeded(await readEvents(repository, number)));
}
