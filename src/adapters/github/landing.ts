import { Refusal } from "../../core/model/refusal.ts";
import type { Settings } from "../../core/model/settings.ts";
import type { Queueing } from "../../core/model/world.ts";
import { absentOn, explained, lagging, needs, says, statusOf, wordsOf } from "./errors.ts";
import { LAG_MS } from "./memory.ts";
import type { Pull } from "./pulls.ts";
import { moveBranch } from "./refs.ts";
import type { Repository } from "./repository.ts";
import { rulesOf } from "./rules.ts";

/** GitHub merges in the background. Its 422 means a moved head, a conflict or nothing to merge: the next look says which. */
export async function updatePull({ rest, at, memory }: Repository, pull: Pull, head: string): Promise<void> {
  const ask = async () => {
    await rest.pulls
      .updateBranch({ ...at, pull_number: pull.number, expected_head_sha: head })
      .catch(absentOn(422))
      .catch(needs("Contents: write", "bring the branch up to date"));
  };
  await memory.keep(`updating ${pull.number} ${head}`, ask, LAG_MS);
}

const QUEUEING = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      merged
      isInMergeQueue
      reviewDecision
      timelineItems(last: 5, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
        nodes { ... on RemovedFromMergeQueueEvent { createdAt reason } }
      }
    }
  }
}`;

interface Queued {
  merged: boolean;
  isInMergeQueue: boolean;
  reviewDecision: string | null;
  timelineItems: { nodes: { createdAt: string; reason: string | null }[] };
}

async function readQueued({ client, at }: Repository, { number }: Pull): Promise<Queued> {
  return (await client.graphql<{ repository: { pullRequest: Queued } }>(QUEUEING, { ...at, number })).repository
    .pullRequest;
}

/** Under a merge queue GitHub may say `blocked` of a pull request that lacks only its turn. */
export async function lacksOnlyItsTurn(repository: Repository, pull: Pull): Promise<boolean> {
  if (pull.merge !== "blocked" || pull.draft || !(await rulesOf(repository, pull.base)).mergeQueue) return false;
  return ((await readQueued(repository, pull)).reviewDecision ?? "APPROVED") === "APPROVED";
}

export async function queueingOf(repository: Repository, pull: Pull): Promise<Queueing> {
  const { merged, isInMergeQueue, timelineItems } = await readQueued(repository, pull);
  // A merge is a removal too.
  if (merged) return { queued: true };
  const removal = timelineItems.nodes.findLast(({ reason }) => !/^(already.)?merged?$/i.test(reason ?? ""));
  return {
    queued: isInMergeQueue,
    ejected: removal && { at: Date.parse(removal.createdAt), reason: removal.reason ?? "no reason was given" },
  };
}

/** Merges exactly `head`, or queues it where the base has a merge queue. */
export async function landPull(
  repository: Repository,
  pull: Pull,
  head: string,
  method: Settings["mergeMethod"],
): Promise<void> {
  const { rest, at, memory } = repository;
  if ((await rulesOf(repository, pull.base)).mergeQueue) return enqueue(repository, pull, head);
  try {
    await rest.pulls.merge({ ...at, pull_number: pull.number, sha: head, merge_method: method });
    memory.wrote(`state ${pull.number}`, "open", "merged");
  } catch (error) {
    if (statusOf(error) === 409) return;
    if (statusOf(error) !== 405 && statusOf(error) !== 422) throw explained(error, "merge", "Contents: write");
    // A queue that classic branch protection demands shows only here.
    if (says(error, /merge queue/i)) return enqueue(repository, pull, head);
    if (says(error, /branch was modified|not mergeable|already in progress|is out of date|not up to date/i)) {
      throw lagging("whether the pull request can be merged");
    }
    const fix = says(error, /(merges|commits) are not allowed|can't be rebased/i)
      ? "Set `mergeMethod` to one that the repository allows."
      : "Meet that rule, or merge it yourself.";
    throw new Refusal(`GitHub would not merge the pull request: ${wordsOf(error)}. ${fix}`);
  }
}

async function enqueue(repository: Repository, pull: Pull, head: string): Promise<void> {
  try {
    await repository.client.graphql(
      "mutation ($input: EnqueuePullRequestInput!) { enqueuePullRequest(input: $input) { clientMutationId } }",
      { input: { pullRequestId: pull.nodeId, expectedHeadOid: head } },
    );
  } catch (error) {
    if (says(error, /already (in the|queued)/i) || (await repository.head(pull.branch)) !== head) return;
    if (statusOf(error) !== 422) throw explained(error, "join the merge queue", "Contents: write");
    throw new Refusal(
      `The merge queue would not take the pull request: ${wordsOf(error)}. Meet that rule, or queue it yourself.`,
    );
  }
}

export async function dequeuePull(repository: Repository, pull: Pull): Promise<void> {
  await repository.client
    .graphql("mutation ($id: ID!) { dequeuePullRequest(input: { id: $id }) { clientMutationId } }", { id: pull.nodeId })
    .catch(async (error: unknown) => {
      if ((await readQueued(repository, pull)).isInMergeQueue)
        throw explained(error, "leave the merge queue", "Contents: write");
    });
}

/** A branch that has moved on, or that a rule protects, stays. */
export async function deleteBranch(repository: Repository, branch: string, head: string): Promise<void> {
  if ((await repository.head(branch)) !== head) return;
  await moveBranch(repository, branch, { from: head, to: undefined }).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
