import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../../core/model/refusal.ts";
import { askGit, git, GitError } from "./run.ts";

/** The folder that the user works in. */
export interface Checkout {
  root: string;
  /** This checkout's own, which for a linked worktree is not the shared one. */
  gitDir: string;
  objectsDir: string;
  /** `sha1` or `sha256`. */
  hash: string;
}

/** Who commits, as `Name <address>`, and whether they sign. */
export interface Identity {
  author: string;
  committer: string;
  signs: boolean;
}

export async function findCheckout(folder: string): Promise<Checkout> {
  if (!existsSync(folder)) throw new Refusal(`The folder ${folder} does not exist.`);
  try {
    const places = ["--show-toplevel", "--absolute-git-dir", "--git-path", "objects", "--show-object-format"];
    const [root = "", gitDir = "", objects = "", hash = ""] = (await git(folder, ["rev-parse", ...places])).split("\n");
    return { root, gitDir, objectsDir: resolve(realpathSync(folder), objects), hash };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new Refusal(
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

export async function identityOf(root: string): Promise<Identity> {
  const listing = (await askGit(root, ["var", "-l"])) ?? "";
  const valueOf = (name: string) =>
    listing
      .split("\n")
      .findLast((line) => line.startsWith(`${name}=`))
      ?.slice(name.length + 1);
  const [author, committer] = ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"].map((name) =>
    valueOf(name)?.replace(/ \d+ [+-]\d{4}$/, ""),
  );
  // The listing makes up an identity where a commit would refuse to, so git is also asked the strict way.
  if (!author || !committer || !(await askGit(root, ["var", "GIT_AUTHOR_IDENT"]))) {
    throw new Refusal(
      "Git has no identity to commit with. Set one, then try again:\n" +
        '  git config --global user.name "Your Name"\n  git config --global user.email you@example.com',
    );
  }
  return { author, committer, signs: /^(true|yes|on|1)$/i.test(valueOf("commit.gpgsign") ?? "") };
}

/** Gives a branch with no commit an empty one to start from. Whatever is staged stays staged. */
export async function makeFirstCommit(root: string, branch: string): Promise<string> {
  const tree = await git(root, ["mktree"]);
  const commit = await git(root, ["commit-tree", tree, "-m", "Start the repository"]);
  await git(root, ["update-ref", "-m", "ralph: first commit", `refs/heads/${branch}`, commit, ""]);
  return commit;
}
