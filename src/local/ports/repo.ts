import type { Repo } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import type { Publication } from "../../core/formats/change.ts";
import { entriesOf, git, gitBytes, unlessGitFails } from "../../git/git.ts";
import { NeedsUser } from "../errors.ts";
import { advance } from "../git/advance.ts";
import { headOf } from "../git/checkout.ts";
import { writeCommit } from "../git/commit.ts";
import { compare, logOf } from "../git/compare.ts";
import { readFiles } from "../git/files.ts";
import type { LocalTask } from "../task.ts";

const MAX_READ_BYTES = 1024 * 1024;

const noPullRequest = () =>
  Promise.reject(new PermanentError("This task has no pull request. Use `--git pr` to open one."));

const notWatched = () => Promise.reject(new Error("A merge is not watched from a laptop."));

/** Work goes straight onto the branch that the task began on. */
export function localRepo(task: LocalTask): Repo {
  return {
    settings: () => Promise.resolve({ settings: task.settings, problems: [] }),
    async branch() {
      const name = task.branches.base;
      const head = await headOf(task, name);
      const base = { name, head: task.state?.branch.start || (head ?? "") };
      return { name, head, base, usesPullRequests: false, adopted: false };
    },
    head: (branch) => headOf(task, branch),
    async read(commit, path, maxBytes = MAX_READ_BYTES) {
      const file = await unlessGitFails(gitBytes(task.root, ["cat-file", "blob", `${commit}:${path}`]));
      if (file && file.length > maxBytes)
        throw new PermanentError(`${path} is over 1 MB, which is more than Ralph reads.`);
      return file?.toString();
    },
    files: (...args) => readFiles(task.root, ...args),
    rootFiles: async (commit) => entriesOf(await git(task.root, ["ls-tree", "-z", "--name-only", commit])),
    messages: (commit, count) => logOf(task.root, commit, `--max-count=${count}`, "--format=%B"),
    compare: (from, to) => compare(task.root, from, to, { followRewrites: true }),
    publish: (publication) => publish(task, publication),
    openPullRequest: noPullRequest,
    undraft: noPullRequest,
    reword: noPullRequest,
    update: noPullRequest,
    dismissesApprovals: noPullRequest,
    merge: noPullRequest,
    claimBase: noPullRequest,
    releaseBase: noPullRequest,
    pruneClaims: noPullRequest,
    mergeQueue: () => Promise.resolve({ queued: false }),
    dequeue: () => Promise.resolve(),
    merged: notWatched,
    parent: notWatched,
    revert: notWatched,
    openRevert: notWatched,
    cleanUp: () => Promise.resolve(),
  };
}

async function publish(task: LocalTask, publication: Publication): Promise<string | undefined> {
  const { branch, expected } = publication;
  const commit = await writeCommit(task, publication);
  if ((await headOf(task, branch)) !== expected) return undefined;
  try {
    await advance(task, { branch, expected, commit });
    return commit;
  } catch (error) {
    if (error instanceof NeedsUser && (await headOf(task, branch)) !== expected) return undefined;
    throw error;
  }
}
