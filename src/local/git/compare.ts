import type { Comparison, FileDiff } from "../../core/model/change.ts";
import { entriesOf } from "../../worker/tree/git.ts";
import { askGit, git } from "./run.ts";

/** A file larger than this is listed without its hunks. */
const MAX_PATCHED_BYTES = 1024 * 1024;

const STATUS: Record<string, FileDiff["status"]> = { A: "added", D: "removed", R: "renamed" };

export async function compare(root: string, from: string, to: string): Promise<Comparison> {
  if (from === to) return { mergeBase: from, commits: [], files: [], truncated: false };
  const [mergeBase = "", log] = await Promise.all([
    askGit(root, ["merge-base", from, to]),
    git(root, ["log", "-z", "--reverse", "--no-show-signature", "--format=%H %B", `${from}..${to}`, "--"]),
  ]);
  const commits = entriesOf(log).map((entry) => {
    const space = entry.indexOf(" ");
    return { sha: entry.slice(0, space), message: entry.slice(space + 1).trimEnd() };
  });
  const limit = ["-c", `core.bigFileThreshold=${MAX_PATCHED_BYTES}`];
  const diff = await git(root, [...limit, "diff-tree", "-r", "-z", "-M", "--raw", "--patch", mergeBase || from, to]);
  return { mergeBase, commits, files: filesIn(diff), truncated: false };
}

/** Git lists the files, and then gives their patches in the same order. */
function filesIn(diff: string): FileDiff[] {
  const [listing = ""] = diff.split("\0\0", 1);
  const fields = entriesOf(listing).reverse();
  const patches = diff
    .slice(listing.length + 2)
    .split(/\n(?=diff --git )/)
    .reverse();
  const files: FileDiff[] = [];
  while (fields.length > 1) {
    const [, , , blob, letters = ""] = (fields.pop() ?? "").split(" ");
    const status = STATUS[letters.charAt(0)] ?? "modified";
    const oldPath = status === "renamed" ? fields.pop() : undefined;
    const path = fields.pop() ?? "";
    // A file that became a link, or the reverse, has two patches: a removal and an addition.
    const texts = letters === "T" ? [patches.pop(), patches.pop()] : [patches.pop()];
    const patch = texts.flatMap(hunksOf).join("\n") || undefined;
    files.push({ path, oldPath, status, patch, blob: status === "removed" ? undefined : blob });
  }
  return files;
}

function hunksOf(patch = ""): string[] {
  const start = patch.indexOf("\n@@ ");
  return start < 0 ? [] : [patch.slice(start + 1)];
}

export const pathsBetween = async (root: string, from: string, to: string): Promise<string[]> =>
  entriesOf(await git(root, ["diff-tree", "-r", "-z", "--name-only", from, to]));

export const descends = async (root: string, commit: string, from: string): Promise<boolean> =>
  (await askGit(root, ["merge-base", "--is-ancestor", from, commit])) !== undefined;
