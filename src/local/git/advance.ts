import { join } from "node:path";
import { readText } from "../state/files.ts";
import type { Checkout } from "./checkout.ts";
import { askGit, git, GitError } from "./run.ts";

/** The user's own files are in the way of a commit. Its result is kept, so clearing the way and resuming costs nothing. */
export class NeedsUser extends Error {}

const QUIETLY = ["-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "core.hooksPath=/dev/null"];
const FAST_FORWARD = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore"];

/**
 * Moves a branch from `expected` to `commit`. Where it is checked out, git brings the files along and refuses to
 * overwrite anything uncommitted. Throws `NeedsUser`, whose cause may also be that the branch has moved.
 */
export async function advance(checkout: Checkout, move: { branch: string; expected?: string; commit: string }) {
  const ref = `refs/heads/${move.branch}`;
  const folder = await folderOn(checkout, ref);
  try {
    if (folder) await git(folder, [...QUIETLY, ...FAST_FORWARD, "--no-verify-signatures", move.commit]);
    else await git(checkout.root, ["update-ref", "-m", "ralph", ref, move.commit, move.expected ?? ""]);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const paths = error.stderr.split("\n").flatMap((line) => (line.startsWith("\t") ? [line.trim()] : []));
    throw new NeedsUser(
      paths.length
        ? `Ralph's next commit would overwrite your uncommitted work in ${paths.join(", ")}. Commit it, stash it or move it.`
        : `Git would not move ${move.branch} to Ralph's next commit. ${error.stderr.trim()}`,
    );
  }
}

/** The work tree that has a branch checked out, if any. */
async function folderOn({ root, gitDir }: Checkout, ref: string): Promise<string | undefined> {
  if (readText(join(gitDir, "HEAD")) === `ref: ${ref}\n`) return root;
  const lines = (await askGit(root, ["worktree", "list", "--porcelain"]))?.split("\n") ?? [];
  const before = lines.slice(0, Math.max(0, lines.indexOf(`branch ${ref}`)));
  return before.findLast((line) => line.startsWith("worktree "))?.slice("worktree ".length);
}
