import type { PullRequest } from "../../core/decide/world.ts";
import { LAG_MS, MINUTE } from "../../core/time.ts";
import type { Reply, Rest } from "../http/client.ts";
import { statusOf } from "../http/errors.ts";
import { correctedLabels } from "../issues/labels.ts";
import { labelNames } from "../names.ts";
import { type ActorNode, personOf, personOfNode, type Repository } from "../repository.ts";
import { Cache, WriteCache } from "../cache.ts";

export const pullOf = (pull: Reply<Rest["pulls"]["get"]>) => ({
  number: pull.number,
  nodeId: pull.node_id,
  url: pull.html_url,
  title: pull.title,
  body: pull.body ?? "",
  author: personOf(pull.user),
  state: pull.merged ? ("merged" as const) : pull.state,
  /** Until the merge, `merge_commit_sha` names a trial merge. */
  merged: pull.merged ? { commit: pull.merge_commit_sha, by: personOf(pull.merged_by) } : undefined,
  draft: pull.draft ?? false,
  merge: mergeStateOf(pull),
  branch: pull.head.ref,
  /** Absent once a fork is deleted. */
  headRepository: (pull.head.repo as { full_name: string } | null)?.full_name,
  base: pull.base.ref,
  labels: labelNames(pull.labels),
});
/** GraphQL gives its place in the merge queue along with it. */
export type Pull = ReturnType<typeof pullOf> & { queue?: QueueStatus };

export interface QueueStatus {
  merged: boolean;
  isMergeQueueEnabled: boolean;
  isInMergeQueue: boolean;
  reviewDecision: string | null;
  timelineItems: { nodes: ({ createdAt: string; reason: string | null } | null)[] | null };
}

export const PULL_FIELDS = `number id url title body author { __typename login } state isDraft mergeable mergeStateStatus
  mergedBy { __typename login } mergeCommit { oid parents(first: 1) { nodes { oid } } }
  headRefName headRepository { nameWithOwner } baseRefName labels(first: 100) { nodes { name } }`;

export interface PullNode extends QueueStatus {
  number: number;
  id: string;
  url: string;
  title: string;
  body: string;
  author: ActorNode;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  mergeable: "MERGEABLE" | "CONFLICTING" | "UNKNOWN";
  mergeStateStatus: string;
  mergedBy: ActorNode;
  mergeCommit: { oid: string; parents: { nodes: { oid: string }[] } } | null;
  headRefName: string;
  headRepository: { nameWithOwner: string } | null;
  baseRefName: string;
  labels: { nodes: { name: string }[] };
}

export const pullOfNode = (node: PullNode): Pull => ({
  number: node.number,
  nodeId: node.id,
  url: node.url,
  title: node.title,
  body: node.body,
  author: personOfNode(node.author),
  state: node.state.toLowerCase() as Pull["state"],
  merged: node.merged ? { commit: node.mergeCommit?.oid ?? null, by: personOfNode(node.mergedBy) } : undefined,
  draft: node.isDraft,
  merge: mergeStateOf({
    mergeable: node.mergeable === "UNKNOWN" ? null : node.mergeable === "MERGEABLE",
    mergeable_state: node.mergeStateStatus.toLowerCase(),
  }),
  branch: node.headRefName,
  headRepository: node.headRepository?.nameWithOwner,
  base: node.baseRefName,
  labels: labelNames(node.labels.nodes),
  queue: node,
});

/** The number that each branch's pull request had when it was last seen. */
export const pullsByBranch = new Cache<string, number>();
/** Pull requests that Ralph has just opened, which may still read as missing. */
export const newPulls = new Cache<number, Pull>({ ttl: LAG_MS });
/** When each pull request's `mergeable` was first read as null. */
const firstUnknownReads = new Cache<number, number>({ ttl: 10 * MINUTE });
export const bodyWrites = new WriteCache<number, string>();
export const stateWrites = new WriteCache<number, Pull["state"]>();
export const draftWrites = new WriteCache<number, boolean>();

function mergeStateOf(pull: { mergeable: boolean | null; mergeable_state: string }): PullRequest["merge"] {
  const { mergeable, mergeable_state: state } = pull;
  if (mergeable === null) return "unknown";
  if (!mergeable || state === "dirty") return "conflict";
  if (state === "behind" || state === "blocked" || state === "unknown") return state;
  return "clean";
}

export function pullRequestOf({ caches }: Repository, { number, url, state, draft, merge }: Pull): PullRequest {
  const isUnknown = merge === "unknown" && state === "open";
  const unknownSince = isUnknown
    ? (firstUnknownReads.get(caches, number) ?? firstUnknownReads.set(caches, number, Date.now()))
    : undefined;
  if (!isUnknown) firstUnknownReads.delete(caches, number);
  return { number, url, state, draft, merge, unknownSince };
}

export async function readPull(repository: Repository, number: number, seen?: Pull): Promise<Pull> {
  const { client, rest, at, caches } = repository;
  const pull =
    seen ??
    (await client.get(rest.pulls.get, { ...at, pull_number: number }, pullOf).catch((error: unknown) => {
      const opened = newPulls.get(caches, number);
      if (!opened || statusOf(error) !== 404) throw error;
      return opened;
    }));
  return {
    ...pull,
    body: bodyWrites.correct(caches, number, pull.body),
    state: stateWrites.correct(caches, number, pull.state),
    draft: draftWrites.correct(caches, number, pull.draft),
    labels: correctedLabels(repository, number, pull.labels),
  };
}

/**
 * The pull request from a branch of this repository that is open, or else its latest. A merge ends the search. Any reader can open one from Ralph's
 * branch, into a base of their choosing, and theirs does not count. `seen` is all from branches of that name, if they have been read.
 */
export async function findPull(repository: Repository, branch: string, seen?: Pull[]): Promise<Pull | undefined> {
  const { client, rest, at, caches } = repository;
  const read = (number: number) =>
    readPull(
      repository,
      number,
      seen?.find((pull) => pull.number === number),
    );
  const known = pullsByBranch.get(caches, branch);
  const last = known === undefined ? undefined : await read(known);
  if (last && last.state !== "closed") return last;

  const listed =
    seen ??
    (await client.list(rest.pulls.list, { ...at, head: `${at.owner}:${branch}`, state: "all" }, (pulls) =>
      pulls.map(({ number, state, head, user }) => ({
        number,
        state,
        author: personOf(user),
        headRepository: (head.repo as typeof head.repo | null)?.full_name,
      })),
    ));
  const trusted = await Promise.all(
    listed.map(async ({ headRepository, author }) => repository.is(headRepository) && repository.mayBeRalph(author)),
  );
  const own = listed.filter((_, index) => trusted[index]).sort((a, b) => b.number - a.number);
  const number = (own.findLast(({ state }) => state === "open") ?? own[0])?.number;
  if (number === undefined || number === known) return last;
  return read(pullsByBranch.set(caches, branch, number));
}

/** Newest first. */
export const listOpenPulls = ({ client, rest, at }: Repository) =>
  client.list(rest.pulls.list, { ...at, state: "open" }, (pulls) =>
    pulls.map(({ number, title, user, head, labels }) => ({
      ...{ number, title, author: personOf(user), labels: labelNames(labels), branch: head.ref, head: head.sha },
      from: (head.repo as typeof head.repo | null)?.full_name,
    })),
  );
