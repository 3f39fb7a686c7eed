import { PermanentError } from "../../core/errors.ts";
import { askGit, git, GitError } from "../../git/git.ts";

/** The remote that a branch follows, or else `origin`. */
export async function remoteOf(root: string, branch: string): Promise<{ remote: string; url: string }> {
  const followed = await askGit(root, ["config", `branch.${branch}.remote`]);
  const remote = followed && followed !== "." ? followed : "origin";
  const url = await askGit(root, ["config", `remote.${remote}.url`]);
  if (url) return { remote, url };
  throw new PermanentError(
    `${root} has no remote to push to. Add one with \`git remote add origin URL\`, or use \`--git commit\`.`,
  );
}

/** `owner/name`, from either form of address. */
export const repositoryIn = (url: string): string =>
  url
    .replace(/(\.git)?\/?$/, "")
    .split(/[/:]/)
    .slice(-2)
    .join("/");

interface Clone {
  root: string;
  remote?: string;
}

/** Git refuses a commit that points at a submodule commit which only this machine has: nobody could check it out. */
export const push = ({ root, remote = "origin" }: Clone, refspec: string, ...flags: string[]): Promise<void> =>
  pushOrFetch(root, "push", ["--recurse-submodules=check", ...flags, remote, refspec]);

export const fetchBranch = ({ root, remote = "origin" }: Clone, branch: string): Promise<void> =>
  pushOrFetch(root, "fetch", ["--no-tags", remote, `refs/heads/${branch}`]);

/** A failure is the user's to fix. */
async function pushOrFetch(root: string, verb: "push" | "fetch", args: string[]): Promise<void> {
  try {
    await git(root, [verb, "--quiet", ...args], { interactive: true });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const lines = error.stderr.split("\n").filter((line) => line.trim() && !/^(hint:|To )/.test(line));
    throw new PermanentError(
      `Git could not ${verb}: ${lines
        .join(" ")
        .replace(/\/\/[^/@ ]+@/g, "//")
        .trim()}`,
    );
  }
}
