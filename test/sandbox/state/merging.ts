import { commitsBetween, isAncestor, mergedTree, readCommit } from "../git/commits.ts";
import { changesBetween, editTree } from "../git/trees.ts";
import { ApiError } from "./errors.ts";
import { announceIssue, recordEvent, setState } from "./issues.ts";
import { baseTip, conflicts, obstacle } from "./mergeability.ts";
import type { Actor, Issue, Json, Pull, Repo } from "./model.ts";
import { leaveQueue, markMerged } from "./pulls.ts";
import { branchTip, createCommit, guardWorkflows, moveRef } from "./refs.ts";
import { rulesFor } from "./rules.ts";

const CLOSING_WORDS = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,9}#(\d+)/gi;
const METHOD_SETTINGS = { merge: "allow_merge_commit", squash: "allow_squash_merge", rebase: "allow_rebase_merge" };
const QUEUE_DELAY_MS = 100;

/** A commit that merges `head` into a branch; undefined when the branch has it already. */
export function mergeCommit(repo: Repo, actor: Actor, branch: string, head: string, message: string) {
  const tip = branchTip(repo, branch);
  if (isAncestor(repo.git, head, tip)) return undefined;
  const tree = mergedTree(repo.git, tip, head);
  if (!tree) throw new ApiError(409, "Merge conflict");
  guardWorkflows(repo, actor, tip, tree, "merges");
  return createCommit(repo, actor, { tree, parents: [tip, head], message });
}

/** A rebase drops merge commits, and GitHub refuses one that would lose what they changed. */
const isRebaseable = (repo: Repo, pull: Pull) =>
  commitsBetween(repo.git, baseTip(repo, pull), pull.headSha)
    .map((sha) => readCommit(repo.git, sha))
    .every(({ parents: [first, second], tree }) => !second || tree === mergedTree(repo.git, first, second));

export function guardMerge(repo: Repo, actor: Actor, { pull, state }: Issue, request: Json) {
  const method = request.merge_method ?? "merge";
  if (state === "closed") throw new ApiError(405, "Pull Request is not mergeable");
  if (request.sha && request.sha !== pull.headSha) {
    throw new ApiError(409, "Head branch was modified. Review and try the merge again.");
  }
  if (!repo.settings[METHOD_SETTINGS[method]] || (method === "merge" && rulesFor(repo, pull.base, actor).linear)) {
    throw new ApiError(405, `${method[0].toUpperCase()}${method.slice(1)} merges are not allowed on this repository.`);
  }
  const problem = obstacle(repo, pull, actor);
  if (problem) throw new ApiError(405, problem.message);
  if (method === "rebase" && !isRebaseable(repo, pull)) throw new ApiError(405, "This branch can't be rebased");
  guardWorkflows(repo, actor, baseTip(repo, pull), mergedTree(repo.git, baseTip(repo, pull), pull.headSha), "merges");
}

function mergedCommit(repo: Repo, actor: Actor, { pull, title, number }: Issue, request: Json) {
  const { git } = repo;
  const base = baseTip(repo, pull);
  const tree = mergedTree(git, base, pull.headSha);
  const commits = commitsBetween(git, base, pull.headSha).map((sha) => readCommit(git, sha));
  const message = (subject: string, body: string) =>
    `${request.commit_title ?? subject}\n\n${request.commit_message ?? body}`;
  if (request.merge_method === "squash") {
    const list = commits.map((commit) => `* ${commit.message}`).join("\n\n");
    return createCommit(repo, actor, { tree, parents: [base], message: message(`${title} (#${number})`, list) });
  }
  if (request.merge_method !== "rebase") {
    const subject = `Merge pull request #${number} from ${repo.owner.login}/${pull.head}`;
    return createCommit(repo, actor, { tree, parents: [base, pull.headSha], message: message(subject, title) });
  }
  const replayed = commits.filter((commit) => commit.parents.length === 1);
  return replayed.reduce((parent, commit) => {
    const edits = changesBetween(git, readCommit(git, commit.parents[0]).tree, commit.tree);
    const next = commit === replayed.at(-1) ? tree : editTree(git, readCommit(git, parent).tree, edits);
    // GitHub's rebase always makes new commits, even of a branch that it could fast-forward.
    const committer = { name: "GitHub", email: "noreply@example.com", time: repo.hub.now() };
    return createCommit(repo, actor, { ...commit, tree: next, parents: [parent], committer });
  }, base);
}

export function merge(repo: Repo, actor: Actor, issue: Issue, request: Json) {
  const { pull } = issue;
  const sha = mergedCommit(repo, actor, issue, request);
  pull.baseSha = baseTip(repo, pull);
  markMerged(repo, actor, issue, sha);
  moveRef(repo, actor, `refs/heads/${pull.base}`, sha);
  // Closing words work only on the way into the default branch.
  const messages = commitsBetween(repo.git, pull.baseSha, sha).map((commit) => readCommit(repo.git, commit).message);
  const words = pull.base === repo.defaultBranch ? [issue.body, ...messages].join("\n") : "";
  for (const [, number] of words.matchAll(CLOSING_WORDS)) {
    const named = repo.issues[Number(number) - 1];
    if (named && !named.gone) setState(repo, actor, named, "closed");
  }
  if (repo.settings.delete_branch_on_merge) moveRef(repo, actor, `refs/heads/${pull.head}`, undefined);
  return sha;
}

export function enqueue(repo: Repo, actor: Actor, issue: Issue) {
  const method = rulesFor(repo, issue.pull.base).queue.parameters?.merge_method.toLowerCase() ?? "merge";
  const entry = { at: repo.hub.now() };
  issue.pull.queued = entry;
  recordEvent(repo, actor, issue, "added_to_merge_queue");
  announceIssue(repo, actor, issue, "enqueued");
  const advance = () => {
    if (issue.pull.queued !== entry || issue.state === "closed") return;
    if (repo.quirks.mergeQueue === "holds") return void repo.hub.clock.after(QUEUE_DELAY_MS, advance);
    if (repo.quirks.mergeQueue === "ejects") return leaveQueue(repo, actor, issue, "CI_FAILURE");
    if (conflicts(repo, issue.pull)) return leaveQueue(repo, actor, issue, "MERGE_CONFLICT");
    // It leaves the queue a moment before it reads as merged.
    leaveQueue(repo, actor, issue, "MERGE");
    repo.hub.clock.after(QUEUE_DELAY_MS, () => {
      if (issue.state === "open" && !conflicts(repo, issue.pull)) merge(repo, actor, issue, { merge_method: method });
    });
  };
  repo.hub.clock.after(QUEUE_DELAY_MS, advance);
}
