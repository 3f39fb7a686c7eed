import { commitsBetween, isAncestor, readCommit, treeOf, type Signature } from "../git/commits.ts";
import type { FileDiff } from "../git/diff.ts";
import { NO_COMMIT } from "../git/store.ts";
import { changesBetween, entryAt } from "../git/trees.ts";
import type { RefMove } from "../state/hub.ts";
import type { Repo } from "../state/model.ts";
import { presentAccount, presentRepo, time } from "./accounts.ts";

const COMMITS_IN_A_PUSH = 20;

const signature = ({ name, email, time: at }: Signature) => ({ name, email, date: time(at) });

export const encodePath = (path: string) => path.split("/").map(encodeURIComponent).join("/");

export function presentRef(repo: Repo, ref: string) {
  const sha = repo.git.refs.get(ref);
  const { type } = repo.git.read(sha);
  const object = { sha, type, url: `${repo.url}/git/${type}s/${sha}` };
  return { ref, node_id: `REF_${repo.id}_${ref}`, url: `${repo.url}/git/${encodePath(ref)}`, object };
}

export function presentGitCommit(repo: Repo, sha: string) {
  const { tree, parents, author, committer, message } = readCommit(repo.git, sha);
  const verified = repo.signedCommits.has(sha);
  const place = (id: string) => ({
    sha: id,
    url: `${repo.url}/git/commits/${id}`,
    html_url: `${repo.htmlUrl}/commit/${id}`,
  });
  return {
    ...place(sha),
    node_id: `C_${sha}`,
    message,
    author: signature(author),
    committer: signature(committer),
    tree: { sha: tree, url: `${repo.url}/git/trees/${tree}` },
    parents: parents.map(place),
    verification: {
      verified,
      reason: verified ? "valid" : "unsigned",
      signature: null,
      payload: null,
      verified_at: null,
    },
  };
}

export function presentCommit(repo: Repo, sha: string) {
  const { node_id, html_url, parents, url, message, author, committer, tree, verification } = presentGitCommit(
    repo,
    sha,
  );
  const account = ({ name }: { name: string }) => presentAccount(repo.hub.accounts.get(name.toLowerCase()));
  return {
    sha,
    node_id,
    html_url,
    parents,
    author: account(author),
    committer: account(committer),
    url: `${repo.url}/commits/${sha}`,
    comments_url: `${repo.url}/commits/${sha}/comments`,
    commit: { url, message, author, committer, tree, verification, comment_count: 0 },
  };
}

export function presentSimpleCommit(repo: Repo, sha: string) {
  const { tree, message, author, committer } = readCommit(repo.git, sha);
  const person = ({ name, email }: Signature) => ({ name, email });
  return {
    id: sha,
    tree_id: tree,
    message,
    timestamp: time(committer.time),
    author: person(author),
    committer: person(committer),
  };
}

export const presentFile = (repo: Repo, sha: string, file: FileDiff) => ({
  ...file,
  blob_url: `${repo.htmlUrl}/blob/${sha}/${encodePath(file.filename)}`,
  raw_url: `${repo.htmlUrl}/raw/${sha}/${encodePath(file.filename)}`,
  contents_url: `${repo.url}/contents/${encodePath(file.filename)}?ref=${sha}`,
});

function presentPushedCommit(repo: Repo, sha: string) {
  const { tree, parents } = readCommit(repo.git, sha);
  const before = treeOf(repo.git, parents[0]);
  const paths = { added: [], modified: [], removed: [] };
  for (const edit of changesBetween(repo.git, before, tree)) {
    paths[!edit.sha ? "removed" : entryAt(repo.git, before, edit.path) ? "modified" : "added"].push(edit.path);
  }
  return { ...presentSimpleCommit(repo, sha), ...paths, distinct: true, url: `${repo.htmlUrl}/commit/${sha}` };
}

export function presentPush({ repo, actor, ref, before, after }: RefMove) {
  const { git } = repo;
  const head = readCommit(git, after)?.sha;
  const added = head ? commitsBetween(git, before ?? git.refs.get(`refs/heads/${repo.defaultBranch}`), head) : [];
  return {
    ref,
    before: before ?? NO_COMMIT,
    after: after ?? NO_COMMIT,
    created: !before,
    deleted: !after,
    base_ref: null,
    forced: Boolean(before && head && !isAncestor(git, before, head)),
    compare: `${repo.htmlUrl}/compare/${before ?? NO_COMMIT}...${after ?? NO_COMMIT}`,
    commits: added.slice(-COMMITS_IN_A_PUSH).map((sha) => presentPushedCommit(repo, sha)),
    head_commit: head ? presentPushedCommit(repo, head) : null,
    pusher: { name: actor.account.login, email: null },
    // In this event alone, a repository's times are in epoch seconds.
    repository: {
      ...presentRepo(repo),
      created_at: Math.floor(repo.createdAt / 1000),
      pushed_at: Math.floor(repo.pushedAt / 1000),
    },
  };
}
