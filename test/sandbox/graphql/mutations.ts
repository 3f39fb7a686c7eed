import { NO_COMMIT } from "../git/store.ts";
import type { Call } from "../rest/route.ts";
import { authorize, type Need } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import { enqueue, guardMerge } from "../state/merging.ts";
import type { Json } from "../state/model.ts";
import { leaveQueue, setDraft } from "../state/pulls.ts";
import { guardRef, moveRef } from "../state/refs.ts";
import { rulesFor } from "../state/rules.ts";
import { issueMutations } from "./issue-mutations.ts";
import { issueNode, locate, queueEntryNode, threadNode } from "./nodes.ts";

/** All of them move, or none. */
function updateRefs(call: Call, { repositoryId, refUpdates }: Json) {
  const { repo } = locate(call, repositoryId);
  authorize(repo, call.actor, "contents:write");
  const updates = refUpdates.map((update) => ({
    ...update,
    sha: update.afterOid === NO_COMMIT ? undefined : update.afterOid,
  }));
  for (const { name, beforeOid, sha, force } of updates) {
    const current = repo.git.refs.get(name) ?? NO_COMMIT;
    // A lost race says no more than this.
    if ((beforeOid ?? current) !== current && !repo.quirks.ignoresBeforeOid)
      throw new ApiError(500, "Something went wrong while executing your query.");
    guardRef(repo, call.actor, name, sha, force);
  }
  for (const { name, sha } of updates) moveRef(repo, call.actor, name, sha);
  return {};
}

export function mutations(call: Call) {
  const { actor } = call;
  const target = (id: string, need: Need) => {
    const place = locate(call, id);
    found(place.issue?.pull, `Could not resolve to PullRequest node with the global id of '${id}'.`);
    authorize(place.repo, actor, need);
    return place;
  };
  const draft =
    (value: boolean) =>
    ({ pullRequestId }) => {
      const { repo, issue } = target(pullRequestId, "pull_requests:write");
      authorize(repo, actor, "contents:write");
      setDraft(repo, actor, issue, value);
      return { pullRequest: issueNode(repo, issue) };
    };
  const resolve =
    (resolved: boolean) =>
    ({ threadId }) => {
      const { repo, issue, thread } = target(threadId, "contents:write");
      found(thread).resolvedBy = resolved ? actor.account : undefined;
      return { thread: threadNode(repo, issue, thread) };
    };
  const handlers = {
    ...issueMutations(call),
    updateRefs: (input) => updateRefs(call, input),
    markPullRequestReadyForReview: draft(false),
    convertPullRequestToDraft: draft(true),
    resolveReviewThread: resolve(true),
    unresolveReviewThread: resolve(false),
    enqueuePullRequest: ({ pullRequestId, expectedHeadOid }) => {
      const { repo, issue } = target(pullRequestId, "contents:write");
      if (!rulesFor(repo, issue.pull.base).queue)
        throw new ApiError(422, "No merge queue is configured for this branch.");
      if (issue.pull.queued) throw new ApiError(422, "Pull request is already in the queue");
      if ((expectedHeadOid ?? issue.pull.headSha) !== issue.pull.headSha)
        throw new ApiError(422, "Expected head oid does not match the current head oid");
      guardMerge(repo, actor, issue, { merge_method: "squash" });
      enqueue(repo, actor, issue);
      return { mergeQueueEntry: queueEntryNode(issue) };
    },
    dequeuePullRequest: ({ id }) => {
      const { repo, issue } = target(id, "contents:write");
      const mergeQueueEntry = queueEntryNode(issue);
      if (!mergeQueueEntry) throw new ApiError(422, `Failed to remove PR #${issue.number} from the merge queue`);
      leaveQueue(repo, actor, issue, "MANUAL");
      return { mergeQueueEntry };
    },
  };
  const entries = Object.entries(handlers).map(([name, handle]) => [
    name,
    ({ input }) => ({ clientMutationId: input.clientMutationId, ...handle(input) }),
  ]);
  return Object.fromEntries(entries);
}
