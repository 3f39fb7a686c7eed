import { PermanentError } from "../../core/errors.ts";
import { LAG_MS, MINUTE } from "../../core/time.ts";
import type { PullRequest, MergeQueueState } from "../../core/decide/world.ts";
import { explained, says, statusOf, errorMessage } from "../http/errors.ts";
import { Cache } from "../cache.ts";
import { pullRequestOf, type Pull, type QueueStatus } from "./pulls.ts";
import type { Repository } from "../repository.ts";

const PERMISSION = "Contents: write";

const mergeQueueByBase = new Cache<string, boolean>({ ttl: 5 * MINUTE });

export const QUEUE_FIELDS = `merged isMergeQueueEnabled isInMergeQueue reviewDecision
  timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
    nodes { ... on RemovedFromMergeQueueEvent { createdAt reason } }
  }`;

const QUEUE_STATUS = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${QUEUE_FIELDS} } }
}`;

async function readQueueStatus(
  { client, at, caches }: Repository,
  { number, base, queue }: Pull,
): Promise<QueueStatus> {
  if (queue) return queue;
  const { repository } = await client.graphql<{ repository: { pullRequest: QueueStatus } }>(QUEUE_STATUS, {
    ...at,
    number,
  });
  mergeQueueByBase.set(caches, base, repository.pullRequest.isMergeQueueEnabled);
  return repository.pullRequest;
}

/** REST shows a ruleset's queue but not classic protection's, and lets an admin's token merge past that one. */
export async function hasMergeQueue(repository: Repository, pull: Pull): Promise<boolean> {
  const known = pull.queue?.isMergeQueueEnabled ?? mergeQueueByBase.get(repository.caches, pull.base);
  return known ?? (await readQueueStatus(repository, pull)).isMergeQueueEnabled;
}

/** Under a merge queue GitHub may say `blocked` of a pull request that only has to join the queue. */
export async function pullRequestFor(repository: Repository, pull: Pull): Promise<PullRequest> {
  return pullRequestOf(repository, (await blockedOnlyByQueue(repository, pull)) ? { ...pull, merge: "clean" } : pull);
}

async function blockedOnlyByQueue(repository: Repository, pull: Pull): Promise<boolean> {
  if (pull.merge !== "blocked" || pull.draft || !(await hasMergeQueue(repository, pull))) return false;
  return ((await readQueueStatus(repository, pull)).reviewDecision ?? "APPROVED") === "APPROVED";
}

export async function mergeQueueOf(repository: Repository, pull: Pull): Promise<MergeQueueState> {
  const status = await readQueueStatus(repository, pull);
  return {
    enabled: status.isMergeQueueEnabled,
    approved: status.reviewDecision === "APPROVED",
    ...placeInQueue(status),
  };
}

function placeInQueue({ merged, isInMergeQueue: queued, timelineItems }: QueueStatus): MergeQueueState {
  if (merged) return { queued: true };
  const removal = timelineItems.nodes?.[0];
  if (!removal) return { queued };
  const [at, reason] = [Date.parse(removal.createdAt), removal.reason ?? "no reason was given"];
  // A merge is a removal too, and shows as one a moment before the pull request reads as merged.
  if (/^(already.)?merged?$/i.test(reason)) return { queued: queued || Date.now() - at < LAG_MS };
  return { queued, ejected: { at, reason, manual: /^manual$/i.test(reason) } };
}

export async function enqueuePull(repository: Repository, pull: Pull, head: string): Promise<void> {
  try {
    await repository.client.graphql(
      "mutation ($input: EnqueuePullRequestInput!) { enqueuePullRequest(input: $input) { clientMutationId } }",
      { input: { pullRequestId: pull.nodeId, expectedHeadOid: head } },
    );
  } catch (error) {
    if (says(error, /already (in the|queued|merged)/i) || (await repository.head(pull.branch)) !== head) return;
    if (statusOf(error) !== 422) throw explained(error, "join the merge queue", PERMISSION);
    throw new PermanentError(
      `The merge queue would not take the pull request: ${errorMessage(error)}. Meet that rule, or queue it yourself.`,
    );
  }
}

/** GitHub answers with an error for one that has already left, so it is the queue that says whether this worked. */
export async function dequeuePull(repository: Repository, pull: Pull): Promise<void> {
  await repository.client
    .graphql("mutation ($id: ID!) { dequeuePullRequest(input: { id: $id }) { clientMutationId } }", { id: pull.nodeId })
    .catch(async (error: unknown) => {
      if ((await readQueueStatus(repository, { ...pull, queue: undefined })).isInMergeQueue)
        throw explained(error, "leave the merge queue", PERMISSION);
    });
}
