import { HOUR, LAG_MS } from "../../core/time.ts";
import { Cache, WriteCache } from "../cache.ts";
import type { Reply, Rest } from "../http/client.ts";
import { lagging, statusOf } from "../http/errors.ts";
import { labelNames } from "../names.ts";
import { type ActorNode, personOf, personOfNode, type Repository } from "../repository.ts";
import { latestRecord } from "../state/records.ts";
import { correctedLabels } from "./labels.ts";

export const issueOf = (issue: Reply<Rest["issues"]["get"]>) => ({
  number: issue.number,
  nodeId: issue.node_id,
  repo: issue.repository_url.split("/").slice(-2).join("/"),
  title: issue.title,
  author: personOf(issue.user),
  open: issue.state === "open",
  /** An issue that was closed before GitHub kept reasons has none. */
  completed: issue.pull_request
    ? Boolean(issue.pull_request.merged_at)
    : (issue.state_reason ?? "completed") === "completed",
  closedAt: issue.closed_at ? Date.parse(issue.closed_at) : undefined,
  /** How many issues GitHub says it is blocked by, where it says so. */
  blockers: issue.issue_dependencies_summary?.total_blocked_by,
  isPull: issue.pull_request !== undefined,
  labels: labelNames(issue.labels),
  createdAt: Date.parse(issue.created_at),
  updatedAt: Date.parse(issue.updated_at),
});
export type Issue = ReturnType<typeof issueOf>;

export const ISSUE_FIELDS = `number id repository { nameWithOwner } title author { __typename login } closed stateReason
  closedAt issueDependenciesSummary { totalBlockedBy } labels(first: 100) { nodes { name } } createdAt updatedAt`;

export interface IssueNode {
  number: number;
  id: string;
  repository: { nameWithOwner: string };
  title: string;
  author: ActorNode;
  closed: boolean;
  stateReason: string | null;
  closedAt: string | null;
  issueDependenciesSummary: { totalBlockedBy: number };
  labels: { nodes: { name: string }[] };
  createdAt: string;
  updatedAt: string;
}

export const issueOfNode = (node: IssueNode): Issue => ({
  number: node.number,
  nodeId: node.id,
  repo: node.repository.nameWithOwner,
  title: node.title,
  author: personOfNode(node.author),
  open: !node.closed,
  completed: (node.stateReason ?? "COMPLETED") === "COMPLETED",
  closedAt: node.closedAt ? Date.parse(node.closedAt) : undefined,
  blockers: node.issueDependenciesSummary.totalBlockedBy,
  isPull: false,
  labels: labelNames(node.labels.nodes),
  createdAt: Date.parse(node.createdAt),
  updatedAt: Date.parse(node.updatedAt),
});

/** Issues that Ralph has just opened, which may still read as missing. */
export const newIssues = new Cache<number, Issue>({ ttl: LAG_MS });
export const openWrites = new WriteCache<number, boolean>();
/** When an issue first answered 404, which tells one that is gone from one that does not show yet. */
const missingSince = new Cache<number, number>({ ttl: HOUR });

const GONE = {
  nodeId: "",
  title: "",
  author: personOf(null),
  open: false,
  completed: false,
  closedAt: undefined,
  blockers: 0,
  isPull: false,
  labels: [],
  createdAt: 0,
  updatedAt: 0,
};

/** One that was deleted, or moved to another repository, is `gone`: closed, and with nowhere to write. */
export async function readIssue(
  repository: Repository,
  number: number,
  seen?: Issue,
): Promise<Issue & { gone?: true }> {
  const { client, rest, at, caches } = repository;
  const issue =
    seen ??
    (await client
      .get(rest.issues.get, { ...at, issue_number: number }, issueOf)
      .catch((error: unknown) => newIssues.get(caches, number) ?? throwUnlessGone(repository, number, error)));
  if (!issue || (await hasMoved(repository, number, issue)))
    return { ...GONE, number, repo: repository.name, gone: true };
  return {
    ...issue,
    open: openWrites.correct(caches, number, issue.open),
    labels: correctedLabels(repository, number, issue.labels),
  };
}

/** GitHub redirects to a moved issue, and the client follows. It does the same in a repository that was renamed. */
async function hasMoved(repository: Repository, number: number, found: Issue): Promise<boolean> {
  if (found.number !== number) return true;
  return !repository.is(found.repo) && (await repository.freshInfo()).name !== found.repo;
}

/** A deleted issue answers 410. One that was moved out of the token's reach answers 404, but so may a new one. */
async function throwUnlessGone(repository: Repository, number: number, error: unknown): Promise<undefined> {
  if (statusOf(error) === 410) return;
  if (statusOf(error) !== 404) throw error;
  // This fails where it is the repository that is out of reach.
  const record = await latestRecord(repository, { repo: repository.name, key: String(number) });
  const { caches } = repository;
  const knownSince =
    record?.task.createdAt ?? missingSince.get(caches, number) ?? missingSince.set(caches, number, Date.now());
  if (Date.now() - knownSince < LAG_MS) throw lagging("the issue");
}
