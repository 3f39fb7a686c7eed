import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../core/guards/limits.ts";
import { diff, type Entry, indexEntries, pathsOf } from "../../git/entries.ts";
import type { Git } from "../../git/work-tree.ts";
import { IterationError } from "../errors.ts";
import { STATE_ROOT } from "../state-files.ts";
import { readText, statOf, touchedSince } from "./files.ts";
import { isSubmodule } from "./submodules.ts";

const MARKER = /^(?:<{7,}|>{7,})(?: |\r?$)/m;

/** Staged with `--intent-to-add`, so that it stays empty in the index until someone stages everything at once. */
const UNSTAGED_FILE = `${STATE_ROOT}/ralph/iteration.txt`;

export const HOW_TO_KEEP_A_SIDE =
  "Act on each by name, even one that has no markers or already looks right: edit it, delete it, or keep one side with " +
  "`git checkout --ours -- PATH` (this branch) or `git checkout --theirs -- PATH` (the base). " +
  "`git add -A` and `git commit -a` resolve nothing.";

export interface Merge {
  base: string;
  conflicts: string[];
  /** For each path that merged cleanly, the id that it had on the branch. It shows an abort where `.git` is gone. */
  incoming: Record<string, string>;
  /** Each conflict's ancestor, ours and theirs, as far as they exist. */
  sides: (Entry & { stage: string })[];
}

/** Merges the base into the work tree and leaves it uncommitted, conflicts and all. */
export async function startMerge(git: Git, base: string, maySendSubmodules: boolean): Promise<Merge> {
  const flags = ["--no-commit", "--no-ff", "--no-verify-signatures", "--no-autostash"];
  const failure = await git.bytes(["merge", ...flags, base]).catch((error: Error) => error);
  const sides = await indexEntries(git, "--unmerged");
  if (failure instanceof Error && sides.length === 0) throw failure;
  if (!maySendSubmodules && (await diff(git, "diff-index", "--cached", base)).some(isSubmodule)) {
    throw new IterationError(
      "setup",
      "This branch changes a submodule, which Ralph cannot merge. Merge the base by hand.",
    );
  }
  // A path that both sides renamed or deleted leaves no file to act on.
  const conflicts = [...new Set(pathsOf(sides.filter(({ stage }) => stage !== "1")))];
  const merged = await diff(git, "diff-index", "--cached", "--diff-filter=u", "HEAD");
  const incoming = Object.fromEntries(merged.map(({ path, old }) => [path, old.id]));
  return { base, conflicts, sides, incoming };
}

export async function watchForStagingAll(git: Git): Promise<void> {
  await git.bytes(["add", "--force", "--intent-to-add", UNSTAGED_FILE]);
}

/** Throws `IterationError` unless the merge is finished. `changed` holds what the agent changed. */
export async function checkMerge(git: Git, { base, conflicts, incoming }: Merge, changed: Entry[], since: number) {
  const unresolved = (message: string) => new IterationError("unresolved", message);
  // Without its zero bytes, UTF-16 reads as ASCII.
  const textOf = (path: string) => readText(join(git.dir, path), MAX_FILE_BYTES)?.replaceAll("\0", "") ?? "";
  const marked = conflicts.filter((path) => MARKER.test(textOf(path)));
  if (marked.length > 0) throw unresolved(`Conflict markers are left in ${marked.join(", ")}.`);

  // Published as a merge, the tree of an aborted one would undo the base's work.
  const holdsBase = (head: string) => git.succeeds(["merge-base", "--is-ancestor", base, head]);
  const abandoned = (await git.succeeds(["cat-file", "-e", base]))
    ? !(await holdsBase("MERGE_HEAD")) && !(await holdsBase("HEAD"))
    : changed.some(({ path, id }) => incoming[path] === id);
  if (abandoned) throw unresolved("The merge was abandoned. Resolve it in place, without reset, stash or abort.");

  const open = await diff(git, "diff-files", "--diff-filter=AU").catch(() => []);
  const stagedByName = (path: string) => pathsOf(open).includes(UNSTAGED_FILE) && !pathsOf(open).includes(path);
  const rewritten = (file: string) => !statOf(file)?.isDirectory() && touchedSince(since, file);
  const left = conflicts.filter(
    (path) => !pathsOf(changed).includes(path) && !rewritten(join(git.dir, path)) && !stagedByName(path),
  );
  if (left.length > 0) throw unresolved(`These files still conflict: ${left.join(", ")}. ${HOW_TO_KEEP_A_SIDE}`);
}
