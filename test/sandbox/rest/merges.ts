import { randomUUID } from "node:crypto";
import { presentCommit } from "../present/commits.ts";
import { authorize } from "../state/access.ts";
import { found, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import { baseTip, conflicts } from "../state/mergeability.ts";
import { enqueue, guardMerge, merge, mergeCommit } from "../state/merging.ts";
import type { Json } from "../state/model.ts";
import { branchTip, guardQueued, guardRef, moveRef, resolve } from "../state/refs.ts";
import { rulesFor } from "../state/rules.ts";
import { created, noContent, pullOf, Reply, route, type Call } from "./route.ts";

const BACKGROUND_DELAY_MS = 50;
const MERGED = "Pull Request successfully merged";
const QUEUE_ONLY = "Changes must be made through the merge queue";
const ENQUEUED = { status: "enqueued", details: { message: "Pull request is in the merge queue." } };

function mergeNow(call: Call) {
  const { repo, actor, body } = call;
  const issue = pullOf(call);
  requireOneOf(body.merge_method ?? "merge", ["merge", "squash", "rebase"]);
  guardMerge(repo, actor, issue, body);
  if (rulesFor(repo, issue.pull.base).queue) throw new ApiError(405, QUEUE_ONLY);
  return { sha: merge(repo, actor, issue, body), merged: true, message: MERGED };
}

/** A broken rule shows only in the result that is fetched later. */
function finishAsyncMerge(call: Call, request: Json) {
  const { repo, actor } = call;
  const issue = pullOf(call);
  const { queue } = rulesFor(repo, issue.pull.base);
  try {
    guardMerge(repo, actor, issue, request);
    if (queue && request.merge_action === "direct_merge") throw new ApiError(405, QUEUE_ONLY);
    if (!queue && request.merge_action === "merge_queue") throw new ApiError(405, "This branch has no merge queue.");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { status: "failed", details: { message: error.message } };
  }
  if (!queue) return { status: "merged", details: { message: MERGED, sha: merge(repo, actor, issue, request) } };
  enqueue(repo, actor, issue);
  return ENQUEUED;
}

function mergeLater(call: Call) {
  const { hub, repo, body } = call;
  const { pull, state } = pullOf(call);
  found(!repo.quirks.enterpriseServer);
  if (pull.merged) return { status: "merged", details: { message: MERGED, sha: pull.merged.sha } };
  if (pull.queued) return ENQUEUED;
  if (pull.draft || state === "closed") {
    return new Reply(400, {
      status: "failed",
      details: { message: `Pull request is ${pull.draft ? "a draft" : "closed"}.` },
    });
  }
  const pending = [...pull.asyncMerges.values()].find((result) => result.status === "pending");
  if (pending) return new Reply(409, pending);
  const { sha = pull.headSha, merge_method = "default", merge_action = "default" } = body;
  const uuid = randomUUID();
  const details = { message: "Merge request accepted.", uuid, merge_method, merge_action, expected_head_sha: sha };
  pull.asyncMerges.set(uuid, { status: "pending", details });
  hub.clock.after(BACKGROUND_DELAY_MS, () => pull.asyncMerges.set(uuid, finishAsyncMerge(call, { ...body, sha })));
  return new Reply(202, pull.asyncMerges.get(uuid));
}

function updateBranch(call: Call) {
  const { hub, repo, actor, body } = call;
  const { pull, number } = pullOf(call);
  const head = pull.headSha;
  authorize(repo, actor, "contents:write");
  guardQueued(repo, pull.head);
  if ((body.expected_head_sha ?? head) !== head)
    throw new ApiError(422, "expected head sha didn't match current head ref.");
  if (conflicts(repo, pull)) throw new ApiError(422, "merge conflict between base and head");
  const sha = mergeCommit(repo, actor, pull.head, baseTip(repo, pull), `Merge branch '${pull.base}' into ${pull.head}`);
  if (!sha) throw new ApiError(422, "There are no new commits on the base branch.");
  hub.clock.after(BACKGROUND_DELAY_MS, () => {
    if (branchTip(repo, pull.head) === head) moveRef(repo, actor, `refs/heads/${pull.head}`, sha);
  });
  return new Reply(202, { message: "Updating pull request branch.", url: `${repo.htmlUrl}/pull/${number}` });
}

export const mergeRoutes = [
  route(
    "GET ~/pulls/{pull_number}/merge",
    "pull_requests:read",
    (call) => found(pullOf(call).pull.merged) && noContent(),
  ),
  route("PUT ~/pulls/{pull_number}/merge", "contents:write", mergeNow),
  route("PUT ~/pulls/{pull_number}/merge-async", "contents:write", mergeLater),
  route("GET ~/pulls/{pull_number}/merge-async/{uuid}", "contents:read", (call) =>
    found(pullOf(call).pull.asyncMerges.get(call.params.uuid)),
  ),
  route("PUT ~/pulls/{pull_number}/update-branch", "pull_requests:write", updateBranch),
  route("POST ~/merges", "contents:write", ({ repo, actor, body }) => {
    requireFields(body, "base", "head");
    found(branchTip(repo, body.base), "Base does not exist");
    const head = found(resolve(repo, body.head), "Head does not exist");
    const sha = mergeCommit(
      repo,
      actor,
      body.base,
      head,
      body.commit_message ?? `Merge ${body.head} into ${body.base}`,
    );
    if (!sha) return noContent();
    guardRef(repo, actor, `refs/heads/${body.base}`, sha);
    moveRef(repo, actor, `refs/heads/${body.base}`, sha);
    return created(presentCommit(repo, sha));
  }),
];
