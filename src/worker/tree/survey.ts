import { copyFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gitDirOf } from "./checkout.ts";
import { statOf } from "./files.ts";
import { entriesOf, git, makeGitDir, type GitPlace } from "./git.ts";

/** How each path stands against the starting commit. A path that is absent is neither in that commit nor new. */
export type Survey = Map<string, "same" | "changed" | "deleted" | "new">;

/** The worker's own files lie beside the work tree. A host removes this folder with the tree. */
export const scratchOf = (dir: string): string => `${dir}.ralph`;

/**
 * The tree is compared with a copy of the starting index, in a git folder of the worker's own that needs no objects.
 * So nothing that an agent does to commits, settings, hooks, excludes or `.git` itself changes what is seen.
 */
export function observerOf(dir: string, more?: GitPlace["env"]): GitPlace {
  const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", XDG_CONFIG_HOME: scratchOf(dir) };
  return { dir, gitDir: join(scratchOf(dir), "git"), env: { ...env, GIT_OPTIONAL_LOCKS: "0", ...more } };
}

/** Takes the commit that is checked out as the starting point, or else `other`. */
export async function startSurvey(dir: string, commit: string, other?: string): Promise<void> {
  const gitDir = join(scratchOf(dir), "git");
  const [index, copy] = [join(gitDirOf(dir), "index"), join(gitDir, "index")];
  makeGitDir(gitDir, commit.length === 64 ? "sha256" : "sha1");
  if (other) return void (await git({ dir, env: { GIT_INDEX_FILE: copy } }, "read-tree", other));
  copyIndex(index, copy);
}

/** Undoes what an agent did to the index, which could otherwise break, or hide files from, the tree's next iteration. */
export function restoreIndex(dir: string, stamp: string): void {
  if (indexStamp(dir) === stamp || !statOf(gitDirOf(dir))?.isDirectory()) return;
  const index = join(gitDirOf(dir), "index");
  rmSync(index, { recursive: true, force: true });
  copyIndex(join(scratchOf(dir), "git", "index"), index);
}

/** By the index's own time, git knows which files are too fresh to be judged by theirs. */
function copyIndex(from: string, to: string): void {
  copyFileSync(from, to);
  const written = Math.floor(statSync(from).mtimeMs / 1000);
  utimesSync(to, written, written);
}

/** Changes whenever the repository's own index is written. */
export function indexStamp(dir: string): string {
  const stats = statOf(join(gitDirOf(dir), "index"));
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

const STATES = { " ": "same", D: "deleted", "?": "new" } as const;

export async function survey(dir: string): Promise<Survey> {
  const flags = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all"];
  const found: Survey = new Map();
  for (const entry of entriesOf(await git(observerOf(dir), "status", ...flags))) {
    const path = entry.slice(3);
    if (path.endsWith("/")) for (const inner of await nestedFiles(dir, path)) found.set(inner, "new");
    else found.set(path, STATES[entry[1] as keyof typeof STATES] ?? "changed");
  }
  return found;
}

/** Project generators run `git init`, and git does not look into a folder that is a repository. */
async function nestedFiles(dir: string, folder: string): Promise<string[]> {
  if (!statOf(join(dir, folder, ".git"))?.isDirectory()) return [];
  const place = { ...observerOf(dir, { GIT_INDEX_FILE: join(scratchOf(dir), "none") }), dir: join(dir, folder) };
  const ignored = statOf(join(dir, ".gitignore")) ? [`--exclude-from=${join(dir, ".gitignore")}`] : [];
  const paths = entriesOf(await git(place, "ls-files", "-z", "--others", "--exclude-standard", ...ignored));
  return paths.filter((path) => !path.endsWith("/")).map((path) => folder + path);
}

/** Ignored files that were added on purpose, with `git add --force`. */
export function forcedPaths(dir: string): Promise<string[]> {
  const place = observerOf(dir, { GIT_INDEX_FILE: join(gitDirOf(dir), "index") });
  return git(place, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard").then(entriesOf, () => []);
}
