import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { MAX_PATH_BYTES } from "../../core/guards/limits.ts";
import { readText } from "./files.ts";
import { git } from "./git.ts";

/** In a linked work tree, `.git` is a file that names the real folder. */
export const gitLinkOf = (dir: string): string | undefined => readText(join(dir, ".git"), MAX_PATH_BYTES);

export const gitDirOf = (dir: string): string => resolve(dir, gitLinkOf(dir)?.replace("gitdir:", "").trim() ?? ".git");

/** Ties a linked work tree to its repository again, if an agent has cut it loose. */
export function restoreGitLink(dir: string, link: string | undefined): void {
  if (link === undefined || gitLinkOf(dir) === link) return;
  rmSync(join(dir, ".git"), { recursive: true, force: true });
  writeFileSync(join(dir, ".git"), link);
}

/** Makes the work tree hold exactly this commit, and whatever is ignored. */
export async function checkOut(dir: string, commit: string, { keepUntracked = false } = {}): Promise<void> {
  // An agent that is ended in the middle of a git command leaves its lock.
  for (const lock of ["index.lock", "HEAD.lock"]) rmSync(join(gitDirOf(dir), lock), { force: true });
  if (await holdsExactly(dir, commit)) return;
  await git({ dir }, "checkout", "--quiet", "--force", "--detach", commit, "--");
  if (!keepUntracked) await git({ dir }, "clean", "-ffdq");
}

/** A tree that the gates have just used is usually as they found it, and asking costs half as much as resetting. */
async function holdsExactly(dir: string, commit: string): Promise<boolean> {
  const state = (name: string) => readText(join(gitDirOf(dir), name), MAX_PATH_BYTES)?.trim();
  if (state("HEAD") !== commit || state("MERGE_HEAD") !== undefined) return false;
  return (await git({ dir }, "--no-optional-locks", "status", "--porcelain", "--untracked-files=normal")).length === 0;
}
