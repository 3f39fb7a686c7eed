import type { Change } from "../../core/formats/change.ts";
import { IterationError } from "../errors.ts";
import { entriesOf, git, succeeds } from "./git.ts";

const MARKER = /^(?:<{7}|>{7})(?: |\r?$)/m;

export interface Merge {
  conflicts: string[];
  /** Every path in which the merged tree differs from the base. */
  paths: string[];
}

/** Merges the base into the work tree and leaves it uncommitted, conflicts and all. */
export async function startMerge(dir: string, base: string): Promise<Merge> {
  const flags = ["--no-commit", "--no-ff", "--no-rerere-autoupdate", "--no-verify-signatures", "--no-autostash"];
  const trouble = await git({ dir }, "merge", ...flags, base).catch((error: Error) => error);
  const conflicts = entriesOf(await git({ dir }, "diff", "--name-only", "--diff-filter=U", "-z"));
  if (trouble instanceof Error && conflicts.length === 0) throw trouble;

  // Entries come in pairs: the modes and ids, then the path.
  const entries = entriesOf(
    await git({ dir }, "diff", "--raw", "--no-renames", "--ignore-submodules=dirty", "-z", base),
  );
  if (entries.some((entry, index) => index % 2 === 0 && /[: ]160000 /.test(entry))) {
    throw new IterationError(
      "setup",
      "This branch changes a submodule, which Ralph cannot merge. Merge the base by hand.",
    );
  }
  return { conflicts, paths: entries.filter((_, index) => index % 2 === 1) };
}

/** Throws `IterationError` unless the changes are a finished merge. */
export async function checkMerge(dir: string, base: string, conflicts: string[], changes: Change[]): Promise<void> {
  const marked = changes.filter(
    (change) =>
      conflicts.includes(change.path) &&
      change.mode !== "deleted" &&
      MARKER.test(Buffer.from(change.content, "base64").toString()),
  );
  if (marked.length > 0) {
    throw new IterationError(
      "unresolved",
      `Conflict markers are left in ${marked.map(({ path }) => path).join(", ")}.`,
    );
  }
  // Published as a merge, the tree of an aborted one would undo the base's work.
  const holdsBase = (head: string) => succeeds(git({ dir }, "merge-base", "--is-ancestor", base, head));
  if (!(await holdsBase("MERGE_HEAD")) && !(await holdsBase("HEAD"))) {
    throw new IterationError(
      "unresolved",
      "The merge was abandoned. Resolve it in place, without reset, stash or abort.",
    );
  }
}
