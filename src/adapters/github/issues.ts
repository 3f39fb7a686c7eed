import type { Reply, Rest } from "./client.ts";
import { correctedLabels } from "./labels.ts";
import { labelNames } from "./names.ts";
import { personOf, type Repository } from "./repository.ts";

export const issueOf = (issue: Reply<Rest["issues"]["get"]>) => ({
  number: issue.number,
  title: issue.title,
  author: personOf(issue.user),
  open: issue.state === "open",
  isPull: issue.pull_request !== undefined,
  labels: labelNames(issue.labels),
  createdAt: Date.parse(issue.created_at),
  updatedAt: Date.parse(issue.updated_at),
});
export type Issue = ReturnType<typeof issueOf>;

export async function readIssue(repository: Repository, number: number): Promise<Issue> {
  const { client, rest, at, memory } = repository;
  const issue = await client.get(rest.issues.get, { ...at, issue_number: number }, issueOf).catch((error: unknown) => {
    const filed = memory.get<Issue>(`filed ${number}`);
    if (!filed) throw error;
    return filed;
  });
  return {
    ...issue,
    open: memory.corrected(`open ${number}`, issue.open),
    labels: correctedLabels(repository, number, issue.labels),
  };
}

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
