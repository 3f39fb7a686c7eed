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

const NOT_ON_GITHUB =
  "which Ralph does not move, add or remove on GitHub. If the task needs that, set the status to `waiting` and ask a person to do it.";

export async function refusedMoves(git: Git, changes: Difference[], mayMove: boolean): Promise<string[]> {
  const moves = changes.filter(isSubmodule);
  if (!mayMove) return moves.map(({ path }) => `${path} is a submodule, ${NOT_ON_GITHUB}`);
  const refusals: string[] = [];
  for (const move of moves) {
    if (move.mode !== SUBMODULE || (await hasCommit(git, move))) continue;
    const problem = `${move.path} is a submodule, and its new commit ${move.id.slice(0, 7)} is not known to exist.`;
    refusals.push(`${problem} Check the submodule out at that commit.`);
  }
  return refusals;
}

/** The local host fetches the commit from the submodule's clone, so it may be one that the agent made there. */
async function hasCommit(outer: Git, { path, id }: Difference): Promise<boolean> {
  const git = outer.inside(path);
  // The agent may have staged a commit without fetching it.
  if (!statOf(join(git.dir, ".git"))) await outer.ask(["submodule", "update", "--init", "--", path]);
  return (await git.succeeds(["cat-file", "-e", id])) || git.succeeds(["fetch", "--quiet", "origin", id]);
}
