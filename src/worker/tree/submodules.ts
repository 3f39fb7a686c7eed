import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Difference, SUBMODULE } from "../../git/entries.ts";
import { entriesOf } from "../../git/git.ts";
import type { Git } from "../../git/work-tree.ts";
import { statOf, touchedSince } from "./files.ts";

/** The commit that each submodule has checked out, by path. It is empty for one that is not checked out. */
export type Heads = Record<string, string>;

export async function headsOf(git: Git, paths: string[]): Promise<Heads> {
  const heads: Heads = {};
  for (const path of paths) heads[path] = (await git.inside(path).ask(["rev-parse", "--verify", "HEAD"])) ?? "";
  return heads;
}

/** A commit holds only a submodule's id, so whatever else the agent did in one would be lost. */
export async function editsInSubmodules(git: Git, paths: string[], since: number): Promise<string[]> {
  const refusals: string[] = [];
  for (const path of paths) {
    const inside = git.inside(path);
    const flags = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=none"];
    const status = await inside.ask(["--no-optional-locks", "status", ...flags]);
    // Git has no answer where the submodule is not checked out.
    const suspects = status === undefined ? [""] : entriesOf(status).map((line) => line.slice(3));
    if (!statOf(inside.dir)?.isDirectory() || !suspects.some((one) => edited(join(inside.dir, one), since))) continue;
    refusals.push(`${path} is a submodule, and edits inside it cannot be committed here. Leave its files as they are.`);
  }
  return refusals;
}

function edited(path: string, since: number): boolean {
  const stats = statOf(path);
  if (stats?.isDirectory()) return readdirSync(path).some((name) => name !== ".git" && edited(join(path, name), since));
  // Deleting a file touches the folder that it was in.
  while (!statOf(path)) path = dirname(path);
  return touchedSince(since, path);
}

export const isSubmodule = ({ mode, old }: Difference): boolean => mode === SUBMODULE || old.mode === SUBMODULE;

export async function refusedMoves(git: Git, changes: Difference[], mayMove: boolean): Promise<string[]> {
  const refusals: string[] = [];
  for (const change of changes.filter(isSubmodule)) {
    if (!mayMove) {
      refusals.push(
        `${change.path} is a submodule, which Ralph does not move, add or remove on GitHub. If the task needs that, set the status to \`waiting\` and ask a person to do it.`,
      );
    } else if (change.mode === SUBMODULE && !(await hasCommit(git, change))) {
      refusals.push(
        `${change.path} is a submodule, and its new commit ${change.id.slice(0, 7)} is not known to exist. Check the submodule out at that commit.`,
      );
    }
  }
  return refusals;
}

/** The local host takes the commit from the submodule's clone, be it the agent's own. */
async function hasCommit(outer: Git, { path, id }: Difference): Promise<boolean> {
  const git = outer.inside(path);
  // The agent may have staged a commit without fetching it.
  if (!statOf(join(git.dir, ".git"))) await outer.ask(["submodule", "update", "--init", "--", path]);
  return (await git.succeeds(["cat-file", "-e", id])) || git.succeeds(["fetch", "--quiet", "origin", id]);
}
