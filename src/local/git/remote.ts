import { existsSync } from "node:fs";
import { join } from "node:path";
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

interface WithRemote {
  root: string;
  remote?: string;
}

/** Git refuses a commit that points at a submodule commit which only this machine has: nobody could check it out. */
export async function push({ root, remote = "origin" }: WithRemote, refspec: string, ...flags: string[]) {
  const send = () => pushOrFetch(root, "push", ["--recurse-submodules=check", ...flags, remote, refspec]);
  await send().catch(async (error: unknown) => {
    if (!existsSync(join(root, ".gitmodules"))) throw error;
    // The agent may have fetched a commit that the user's copy of the submodule has not yet seen on its remote.
    await askGit(root, ["submodule", "foreach", "--recursive", "git fetch --no-tags || true"], { interactive: true });
    await send();
  });
}

export const fetchBranch = ({ root, remote = "origin" }: WithRemote, branch: string): Promise<void> =>
  pushOrFetch(root, "fetch", ["--no-tags", remote, `refs/heads/${branch}`]);

/** A failure is the user's to fix. */
async function pushOrFetch(root: string, verb: "push" | "fetch", args: string[]): Promise<void> {
  try {
    await git(root, [verb, "--quiet", ...args], { interactive: true });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const lines = error.stderr.split("\n").filter((line) => line.trim() && !/^(hint:|To )/.test(line));
    const withoutCredentials = lines.join(" ").replace(/\/\/[^/@ ]+@/g, "//");
    throw new PermanentError(`Git could not ${verb}: ${withoutCredentials.trim()}`);
  }
}
