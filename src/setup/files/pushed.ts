import { askGit } from "../../git/git.ts";

/** Those of these files and folders that the default branch had, just as they are here, when it was last fetched. */
export async function pushedFiles(dir: string, paths: string[]): Promise<string[]> {
  const refs = ["HEAD", "main", "master"].map((name) => `refs/remotes/origin/${name}`);
  const base = await askGit(dir, ["for-each-ref", "--count=1", "--format=%(objectname)", ...refs]);
  if (!base) return [];
  const pushed: string[] = [];
  for (const path of paths) {
    const isThere = await askGit(dir, ["ls-tree", base, "--", path]);
    if (isThere && (await askGit(dir, ["diff", "--name-only", base, "--", path])) === "") pushed.push(path);
  }
  return pushed;
}
