import { commitsBetween, isAncestor, mergeBase } from "../git/commits.ts";
import { invalid, ApiError } from "./errors.ts";
import type { RefMove } from "./hub.ts";
import { announceIssue, openIssue, recordEvent, setState } from "./issues.ts";
import type { Actor, Issue, Json, Repo } from "./model.ts";
import { branchTip } from "./refs.ts";

const NO_DRAFTS = "Draft pull requests are not supported in this repository.";
/** The webhook's reasons for leaving a merge queue, and how the timeline spells them. */
const TIMELINE_REASONS = {
  MANUAL: "manual",
  MERGE: "merged",
  MERGE_CONFLICT: "merge_conflict",
  CI_FAILURE: "failed_checks",
};

const openPulls = (repo: Repo) => repo.issues.filter((issue) => issue.pull && issue.state === "open");

export function openPull(repo: Repo, actor: Actor, request: Json, forkTip?: string) {
  const { title, body, base, draft = false } = request;
  const head = request.head.replace(`${repo.owner.login}:`, "");
  const [headSha, baseSha] = [forkTip ?? branchTip(repo, head), branchTip(repo, base)];
  const refuse = (message: string) => invalid("PullRequest", { message });
  if (!headSha || !baseSha) throw invalid("PullRequest", { field: headSha ? "base" : "head", code: "invalid" });
  if (draft && repo.quirks.noDrafts) throw refuse(NO_DRAFTS);
  if (openPulls(repo).some(({ pull }) => pull.head === head && pull.base === base)) {
    throw refuse(`A pull request already exists for ${repo.owner.login}:${head}.`);
  }
  if (!mergeBase(repo.git, baseSha, headSha)) throw refuse(`The ${head} branch has no history in common with ${base}`);
  const unseen = actor.controller && repo.hub.now() - repo.refCreatedAt.get(`refs/heads/${head}`) < repo.quirks.lagMs;
  if (unseen || commitsBetween(repo.git, baseSha, headSha).length === 0)
    throw refuse(`No commits between ${base} and ${head}`);
  const talk = { requestedReviewers: [], reviews: [], reviewComments: [], asyncMerges: new Map() };
  return openIssue(repo, actor, {
    title,
    body,
    pull: { id: repo.hub.nextId(), head, headSha, base, baseSha, draft, ...talk },
  });
}

export function setDraft(repo: Repo, actor: Actor, issue: Issue, draft: boolean) {
  if (issue.state === "closed") throw new ApiError(422, "The pull request is closed.");
  if (draft && repo.quirks.noDrafts) throw new ApiError(422, NO_DRAFTS);
  if (issue.pull.draft === draft) return;
  issue.pull.draft = draft;
  recordEvent(repo, actor, issue, draft ? "convert_to_draft" : "ready_for_review");
  announceIssue(repo, actor, issue, draft ? "converted_to_draft" : "ready_for_review");
}

export function leaveQueue(repo: Repo, actor: Actor, issue: Issue, reason: keyof typeof TIMELINE_REASONS) {
  issue.pull.queued = undefined;
  recordEvent(repo, actor, issue, "removed_from_merge_queue", {
    reason: TIMELINE_REASONS[reason],
    sha: issue.pull.headSha,
  });
  announceIssue(repo, actor, issue, "dequeued", { reason });
}

export function markMerged(repo: Repo, actor: Actor, issue: Issue, sha: string) {
  issue.pull.merged = { at: repo.hub.now(), by: actor.account, sha };
  recordEvent(repo, actor, issue, "merged", { commit_id: sha });
}

/** Pull requests follow their branches. */
export function followBranch({ repo, actor, ref, before, after }: RefMove) {
  for (const issue of openPulls(repo)) {
    const { pull } = issue;
    if (ref === `refs/heads/${pull.base}`) {
      if (after && !pull.merged && isAncestor(repo.git, pull.headSha, after)) markMerged(repo, actor, issue, after);
      if (!after || pull.merged) setState(repo, actor, issue, "closed");
    }
    if (ref !== `refs/heads/${pull.head}`) continue;
    if (after) {
      Object.assign(pull, { headSha: after, baseSha: branchTip(repo, pull.base) });
      repo.git.setRef(`refs/pull/${issue.number}/head`, after);
      if (!isAncestor(repo.git, before, after))
        recordEvent(repo, actor, issue, "head_ref_force_pushed", { commit_id: after });
    }
    if (after && !isAncestor(repo.git, after, pull.baseSha))
      announceIssue(repo, actor, issue, "synchronize", { before, after });
    else setState(repo, actor, issue, "closed");
  }
}
