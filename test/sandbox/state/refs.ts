import { commitsBetween, history, isAncestor, readCommit, treeOf, writeCommit, type Commit } from "../git/commits.ts";
import { changesBetween, editFiles, entryAt, type Edit, type Files } from "../git/trees.ts";
import { presentPush } from "../present/commits.ts";
import { ApiError } from "./errors.ts";
import type { Actor, Repo } from "./model.ts";
import { rulesFor } from "./rules.ts";

const WORKFLOWS = ".github/workflows/";
const BAD_REF_NAME = /[^!-~\u0080-\uffff]|[~^:?*[\\]|\.\.|@\{|\/\/|\/\.|\.lock(\/|$)|[/.]$/;

export const branchTip = (repo: Repo, branch: string) => repo.git.refs.get(`refs/heads/${branch}`);

export const branchNames = (repo: Repo) =>
  [...repo.git.refs.keys()]
    .filter((ref) => ref.startsWith("refs/heads/"))
    .map((ref) => ref.slice(11))
    .sort();

/** The commit that a SHA, a branch, a tag or a ref names. */
export function resolve(repo: Repo, name: string | undefined) {
  const { git } = repo;
  if (!name || name === "HEAD") return branchTip(repo, repo.defaultBranch);
  let sha =
    ["", "refs/", "refs/heads/", "refs/tags/"].map((prefix) => git.refs.get(prefix + name)).find(Boolean) ?? name;
  if (/^[0-9a-f]{7,39}$/.test(sha)) {
    sha = [...git.refs.values()].flatMap((tip) => history(git, tip)).find((full) => full.startsWith(name)) ?? name;
  }
  if (git.read(sha)?.type === "tag") sha = git.read(sha).data.toString("latin1", 7, 47);
  return readCommit(git, sha)?.sha;
}

export function readFile(repo: Repo, path: string, ref?: string) {
  const entry = entryAt(repo.git, treeOf(repo.git, resolve(repo, ref)), path);
  return entry && repo.git.read(entry.sha)?.data;
}

export function createCommit(repo: Repo, actor: Actor, commit: Partial<Commit>) {
  const { login } = actor.account;
  const self = { name: login, email: `${login}@users.noreply.example.com`, time: repo.hub.now() };
  const { author = self, committer = commit.author ?? self } = commit;
  const sha = writeCommit(repo.git, {
    tree: commit.tree,
    parents: commit.parents,
    message: commit.message,
    author,
    committer,
  });
  if (actor.app && !commit.author && !commit.committer) repo.signedCommits.add(sha);
  return sha;
}

/** The workflow file among these edits that the actor may not write. One that some branch already has is exempt. */
export function forbiddenWorkflow(repo: Repo, actor: Actor, edits: Edit[], where: "trees" | "refs" | "merges") {
  const strict = repo.quirks.workflowRefusals?.[where];
  if (!actor.permissions || actor.permissions.workflows === "write" || strict === false) return undefined;
  const exempt = ({ path, sha }: Edit) =>
    !strict &&
    branchNames(repo).some((branch) => entryAt(repo.git, treeOf(repo.git, branchTip(repo, branch)), path)?.sha === sha);
  return edits.find((edit) => edit.path.startsWith(WORKFLOWS) && !exempt(edit))?.path;
}

export function guardWorkflows(
  repo: Repo,
  actor: Actor,
  from: string | undefined,
  tree: string,
  where: "refs" | "merges",
) {
  const edits = changesBetween(repo.git, treeOf(repo.git, from ?? resolve(repo, "HEAD")), tree);
  const path = forbiddenWorkflow(repo, actor, from ? edits : edits.filter((edit) => edit.sha), where);
  if (!path) return;
  const who = actor.app ? "a GitHub App" : "a Personal Access Token";
  throw new ApiError(
    403,
    `refusing to allow ${who} to create or update workflow \`${path}\` without \`workflows\` permission`,
  );
}

function guardName(repo: Repo, ref: string) {
  if (!ref.startsWith("refs/") || ref.split("/").length < 3) {
    throw new ApiError(422, "Reference name must start with 'refs/' and have at least two slashes.");
  }
  if (repo.quirks.noCustomRefs && !/^refs\/(heads|tags)\//.test(ref))
    throw new ApiError(422, "Repository rule violations found\n\nCannot create ref due to creations being restricted.");
  if (BAD_REF_NAME.test(ref)) throw new ApiError(422, `${ref} is not a valid ref name.`);
  for (const other of repo.git.refs.keys()) {
    if (other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`)) throw new ApiError(422, "Reference update failed");
  }
}

/** A branch is locked while its pull request is in a merge queue. */
export function guardQueued(repo: Repo, branch: string) {
  if (!repo.issues.some(({ pull }) => pull?.queued && pull.head === branch)) return;
  throw new ApiError(
    422,
    `Protected branch update failed for refs/heads/${branch}. Branches that are queued for merging cannot be updated.`,
  );
}

function guardBranch(repo: Repo, actor: Actor, branch: string, after: string | undefined, force: boolean) {
  const before = branchTip(repo, branch);
  const rules = rulesFor(repo, branch, actor);
  const refuse = (why: string) => new ApiError(422, `Protected branch update failed for refs/heads/${branch}. ${why}`);
  if (!after) {
    if (branch === repo.defaultBranch) throw new ApiError(422, "Cannot delete the default branch");
    if (rules.noDeletion) throw refuse("Cannot delete this branch.");
    return;
  }
  guardQueued(repo, branch);
  const unsigned = () =>
    commitsBetween(repo.git, before ?? resolve(repo, "HEAD"), after).some((sha) => !repo.signedCommits.has(sha));
  if (rules.signatures && unsigned()) throw refuse("Commits must have verified signatures.");
  if (!before) return;
  // Only ancestry is checked, not the old value: a branch that somebody rewound accepts the update.
  if (!isAncestor(repo.git, before, after)) {
    if (!force) throw new ApiError(422, "Update is not a fast forward");
    if (rules.noForce) throw refuse("Cannot force-push to this branch.");
  }
  if (rules.pullRequest || rules.queue) throw refuse("Changes must be made through a pull request.");
  if (rules.checks.length > 0) throw refuse(`Required status check "${rules.checks[0]}" is expected.`);
}

/** Throws unless the actor may point the ref there, or with no `after`, delete it. */
export function guardRef(repo: Repo, actor: Actor, ref: string, after: string | undefined, force = false) {
  const before = repo.git.refs.get(ref);
  if (ref.startsWith("refs/pull/")) throw new ApiError(422, "refs/pull/* is read-only.");
  if (!before) guardName(repo, ref);
  if (after && !repo.git.read(after)) throw new ApiError(422, "Object does not exist");
  if (ref.startsWith("refs/heads/")) guardBranch(repo, actor, ref.slice(11), after, force);
  if (treeOf(repo.git, after)) guardWorkflows(repo, actor, before, treeOf(repo.git, after), "refs");
}

/** Moves a ref, unchecked. Only branches and tags make any noise. */
export function moveRef(repo: Repo, actor: Actor, ref: string, after: string | undefined) {
  const { hub, git } = repo;
  const before = git.refs.get(ref);
  if (before === after) return;
  git.setRef(ref, after);
  repo.changedAt = hub.now();
  if (!before) repo.refCreatedAt.set(ref, hub.now());
  if (!/^refs\/(heads|tags)\//.test(ref)) return;
  repo.pushedAt = hub.now();
  const move = { repo, actor, ref, before, after };
  hub.announce(repo, actor, "push", presentPush(move));
  if (ref.startsWith("refs/heads/")) hub.emit("branch", move);
}

/** A commit of some files on a branch, which starts from the default branch if it is new. */
export function commitFiles(repo: Repo, actor: Actor, change: { branch: string; files: Files; message: string }) {
  const parent = branchTip(repo, change.branch) ?? resolve(repo, "HEAD");
  const tree = editFiles(repo.git, treeOf(repo.git, parent), change.files);
  const sha = createCommit(repo, actor, { tree, parents: parent ? [parent] : [], message: change.message });
  guardRef(repo, actor, `refs/heads/${change.branch}`, sha);
  moveRef(repo, actor, `refs/heads/${change.branch}`, sha);
  return sha;
}
