import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { askGit, git, GitError } from "../../git/git.ts";
import { readText } from "../state/files.ts";

/** A folder that the user works in. */
export interface Checkout {
  root: string;
  /** This checkout's own git folder. */
  gitDir: string;
  /** The git folder that holds objects and refs. It differs from `gitDir` in a linked worktree. */
  commonDir: string;
  /** `sha1` or `sha256`. */
  hash: string;
}

export interface Identity {
  /** As `Name <address>`. */
  committer: string;
  signs: boolean;
}

export async function findCheckout(folder: string): Promise<Checkout> {
  if (!existsSync(folder)) throw new PermanentError(`The folder ${folder} does not exist.`);
  try {
    const places = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--show-object-format"];
    const [root = "", gitDir = "", common = "", hash = ""] = (await git(folder, ["rev-parse", ...places])).split("\n");
    return { root, gitDir, commonDir: resolve(realpathSync(folder), common), hash };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new PermanentError(
      /dubious ownership/.test(error.stderr)
        ? error.stderr.trim()
        : `${folder} is not a git repository with a work tree. Go to your project's folder, or run \`git init\` here.`,
    );
  }
}

/** Undefined on a detached head. */
export async function currentBranch(root: string): Promise<string | undefined> {
  return (await askGit(root, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

/** The loop asks this several times in each iteration, so a ref that has a file of its own is read from there. */
export async function readRef({ root, commonDir }: Checkout, ref: string): Promise<string | undefined> {
  const loose = /^[0-9a-f]{40,64}$/m.exec(readText(join(commonDir, ref)) ?? "")?.[0];
  return loose ?? askGit(root, ["rev-parse", "--quiet", "--verify", ref]);
}

export const headOf = (checkout: Checkout, branch: string) => readRef(checkout, `refs/heads/${branch}`);

export const hasCommit = async (root: string, commit: string): Promise<boolean> =>
  (await askGit(root, ["cat-file", "-e", commit])) !== undefined;

export async function identityOf(root: string): Promise<Identity> {
  const [author, committer, signs] = await Promise.all([
    askGit(root, ["var", "GIT_AUTHOR_IDENT"]),
    askGit(root, ["var", "GIT_COMMITTER_IDENT"]),
    askGit(root, ["config", "--type=bool", "commit.gpgsign"]),
  ]);
  if (author && committer) return { committer: committer.replace(/ \d+ [+-]\d{4}$/, ""), signs: signs === "true" };
  throw new PermanentError(
    "Git has no identity to commit with. Set one, then try again:\n" +
      '  git config --global user.name "Your Name"\n  git config --global user.email you@example.com',
  );
}

/** Gives a branch with no commit an empty one to start from. Whatever is staged stays staged. */
export async function makeFirstCommit(root: string, branch: string): Promise<string> {
  const tree = await git(root, ["mktree"]);
  const commit = await git(root, ["commit-tree", tree, "-m", "Start the repository"]);
  await git(root, ["update-ref", "-m", "ralph: first commit", `refs/heads/${branch}`, commit, ""]);
  return commit;
}
