import { commitsBetween, mergeBase, treeOf } from "../git/commits.ts";
import { diffFiles } from "../git/diff.ts";
import { entryAt } from "../git/trees.ts";
import { mergeability } from "../state/mergeability.ts";
import type { Issue, Pull, Repo, Review, ReviewComment } from "../state/model.ts";
import { association, presentAccount, presentHead, time } from "./accounts.ts";
import { pageOf, presentText, presentTopic } from "./issues.ts";

const hrefs = (urls: object) => Object.fromEntries(Object.entries(urls).map(([name, href]) => [name, { href }]));

export const filesOf = (repo: Repo, pull: Pull) =>
  diffFiles(repo.git, mergeBase(repo.git, pull.baseSha, pull.headSha), pull.headSha);

export const commitsOf = (repo: Repo, pull: Pull) => commitsBetween(repo.git, pull.baseSha, pull.headSha);

/** A pull request as lists give it: without its mergeability, its counts or `merged`. */
export function presentListedPull(repo: Repo, issue: Issue) {
  const { pull, number } = issue;
  const [url, page] = [`${repo.url}/pulls/${number}`, pageOf(repo, issue)];
  const side = (name: string, sha: string) => {
    const { ref, repository } = presentHead(repo, name);
    return { label: `${repository.owner.login}:${ref}`, ref, sha, user: repository.owner, repo: repository };
  };
  const urls = {
    issue: `${repo.url}/issues/${number}`,
    comments: `${repo.url}/issues/${number}/comments`,
    review_comments: `${url}/comments`,
    review_comment: `${repo.url}/pulls/comments{/number}`,
    commits: `${url}/commits`,
    statuses: `${repo.url}/statuses/${pull.headSha}`,
  };
  return {
    ...presentText(repo, issue, url),
    ...presentTopic(repo, issue),
    id: pull.id,
    node_id: `PR_${pull.id}`,
    draft: pull.draft,
    reactions: undefined,
    auto_merge: null,
    head: side(pull.head, pull.headSha),
    base: side(pull.base, pull.baseSha),
    merged_at: time(pull.merged?.at),
    merge_commit_sha: pull.merged?.sha ?? null,
    requested_reviewers: pull.requestedReviewers.map(presentAccount),
    requested_teams: [],
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    _links: hrefs({ self: url, html: page, ...urls }),
    ...Object.fromEntries(Object.entries(urls).map(([name, href]) => [`${name}_url`, href])),
  };
}

export function presentPull(repo: Repo, issue: Issue) {
  const { pull } = issue;
  const { mergeable, state } = mergeability(repo, issue);
  const files = filesOf(repo, pull);
  const sum = (field: string) => files.reduce((total, file) => total + file[field], 0);
  return {
    ...presentListedPull(repo, issue),
    merged: Boolean(pull.merged),
    merged_by: presentAccount(pull.merged?.by),
    maintainer_can_modify: false,
    mergeable,
    rebaseable: mergeable,
    mergeable_state: state,

    comments: issue.comments.length,
    review_comments: pull.reviewComments.length,
    commits: commitsOf(repo, pull).length,
    additions: sum("additions"),
    deletions: sum("deletions"),
    changed_files: files.length,
  };
}

export function presentReview(repo: Repo, issue: Issue, review: Review) {
  const [html, pull_request] = [
    `${pageOf(repo, issue)}#pullrequestreview-${review.id}`,
    `${repo.url}/pulls/${issue.number}`,
  ];
  return {
    id: review.id,
    node_id: `PRR_${review.id}`,
    body: review.body ?? "",
    state: review.state,
    commit_id: review.commit,
    user: presentAccount(review.author.account),
    author_association: association(repo, review.author.account),
    html_url: html,
    pull_request_url: pull_request,
    _links: hrefs({ html, pull_request }),
    ...(review.state !== "PENDING" && { submitted_at: time(review.createdAt) }),
  };
}

export function isOutdated(repo: Repo, pull: Pull, { path, commit }: ReviewComment) {
  const [then, now] = [commit, pull.headSha].map((sha) => entryAt(repo.git, treeOf(repo.git, sha), path)?.sha);
  return then !== now;
}

export function presentReviewComment(repo: Repo, issue: Issue, comment: ReviewComment) {
  const { id, path, line, startLine, side, commit } = comment;
  const self = `${repo.url}/pulls/comments/${id}`;
  const [html, pull_request] = [`${pageOf(repo, issue)}#discussion_r${id}`, `${repo.url}/pulls/${issue.number}`];
  const outdated = isOutdated(repo, issue.pull, comment);
  return {
    ...presentText(repo, comment, self),
    node_id: `PRRC_${id}`,
    pull_request_review_id: comment.review.id,
    in_reply_to_id: comment.replyTo?.id,
    path,
    diff_hunk: comment.hunk,
    commit_id: outdated ? commit : issue.pull.headSha,
    original_commit_id: commit,

    line: outdated ? undefined : (line ?? 1),
    original_line: line ?? 1,
    position: line ?? 1,
    original_position: line ?? 1,

    side,
    start_line: outdated ? null : startLine,
    original_start_line: startLine,
    start_side: startLine && side,
    subject_type: line ? "line" : "file",
    html_url: html,
    pull_request_url: pull_request,
    _links: hrefs({ self, html, pull_request }),
  };
}
