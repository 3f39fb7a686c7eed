import { existsSync } from "node:fs";
import { join } from "node:path";
import { NO_SIDE_EFFECTS } from "../../git/config.ts";
import { git, GitError } from "../../git/git.ts";
import { GitIsBusy, NeedsUser } from "../errors.ts";
import { namesIn, readText } from "../state/files.ts";
import type { Checkout } from "./checkout.ts";

const FAST_FORWARD = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore"];

/** What git keeps in a work tree's git folder while each operation is under way. */
const OPERATIONS = {
  "rebase-apply/applying": "`git am`",
  "rebase-apply": "rebase",
  "rebase-merge": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "cherry-pick or revert",
  BISECT_LOG: "bisect",
  "index.lock": "git command (it holds index.lock)",
};

/** The files that name the branches which a work tree is on, will return to, or will rewrite. */
const BRANCH_FILES = [
  "HEAD",
  "BISECT_START",
  "rebase-merge/head-name",
  "rebase-merge/update-refs",
  "rebase-apply/head-name",
];

export const operationIn = (gitDir: string): string | undefined =>
  Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1];

/**
 * Moves a branch from `expected` to `commit`. Where it is checked out, git brings the files along and refuses to
 * overwrite anything uncommitted. Throws `NeedsUser`, whose cause may also be that the branch has moved.
 */
export async function advance(checkout: Checkout, move: { branch: string; expected?: string; commit: string }) {
  const ref = `refs/heads/${move.branch}`;
  const folder = await folderOn(checkout, ref);
  refuseWhileBusy(checkout, move.branch);
  try {
    if (folder)
      await git(folder, [...FAST_FORWARD, "--no-verify-signatures", move.commit], { config: NO_SIDE_EFFECTS });
    else await git(checkout.root, ["update-ref", "-m", "ralph", ref, move.commit, move.expected ?? ""]);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    refuseWhileBusy(checkout, move.branch);
    const paths = error.stderr.split("\n").flatMap((line) => (line.startsWith("\t") ? [line.trim()] : []));
    throw new NeedsUser(
      paths.length
        ? `Ralph's next commit would overwrite your uncommitted work in ${paths.join(", ")}. Commit it, stash it or move it.`
        : `Git would not move ${move.branch} to Ralph's next commit. ${error.stderr.trim()}`,
    );
  }
}

/** Throws `GitIsBusy` while an operation is under way in this checkout, or on the branch in another work tree. */
function refuseWhileBusy({ gitDir, commonDir }: Checkout, branch: string): void {
  const linked = namesIn(join(commonDir, "worktrees")).map((name) => join(commonDir, "worktrees", name));
  const usesBranch = (dir: string) =>
    BRANCH_FILES.flatMap((file) => readText(join(dir, file))?.split(/\s/) ?? []).some(
      (name) => name.replace(/^refs\/heads\//, "") === branch,
    );
  const operation = [gitDir, ...[commonDir, ...linked].filter(usesBranch)].map(operationIn).find(Boolean);
  if (operation) throw new GitIsBusy(`Ralph leaves ${branch} alone until you finish or abort your ${operation}.`);
}

/** The work tree that has a branch checked out, if any. */
async function folderOn({ root, gitDir }: Checkout, ref: string): Promise<string | undefined> {
  if (readText(join(gitDir, "HEAD")) === `ref: ${ref}\n`) return root;
  return (await listWorktrees(root)).find(({ lines }) => lines.includes(`branch ${ref}`))?.folder;
}

export async function listWorktrees(root: string): Promise<{ folder: string; lines: string[] }[]> {
  return (await git(root, ["worktree", "list", "--porcelain"])).split("\n\n").map((entry) => {
    const [first = "", ...lines] = entry.split("\n");
    return { folder: first.slice("worktree ".length), lines };
  });
}
