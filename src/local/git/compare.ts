import type { FileDiff } from "../../core/formats/change.ts";
import { parseRawDiff } from "../../git/entries.ts";
import { askGit, entriesOf, git } from "../../git/git.ts";

/** A file larger than this is listed without its hunks. */
const MAX_PATCHED_BYTES = 1024 * 1024;

const DIFF = ["diff-tree", "-r", "-z", "--ignore-submodules=none"];

const STATUS: Record<string, FileDiff["status"]> = { A: "added", D: "removed", R: "renamed" };

/** With `followRewrites`, a `to` that holds the work of `from` in reworded, amended or rebased form descends from it. */
export async function compare(root: string, from: string, to: string, { followRewrites = false } = {}) {
  if (from === to) return { mergeBase: from, commits: [], files: [], truncated: false };
  const [base = "", log] = await Promise.all([
    askGit(root, ["merge-base", from, to]),
    logOf(root, `${from}..${to}`, "--reverse", "--format=%H %B"),
  ]);
  const mergeBase = followRewrites && base !== from && base !== to && (await isRewriteOf(root, from, to)) ? from : base;
  const commits = log.map((entry) => {
    const space = entry.indexOf(" ");
    return { sha: entry.slice(0, space), message: entry.slice(space + 1).trimEnd() };
  });
  const config = [`core.bigFileThreshold=${MAX_PATCHED_BYTES}`];
  const diff = await git(root, [...DIFF, "-M", "--raw", "--patch", mergeBase || from, to], { config });
  return { mergeBase, commits, files: filesIn(diff), truncated: false };
}

export const logOf = async (root: string, range: string, ...flags: string[]): Promise<string[]> =>
  entriesOf(await git(root, ["log", "-z", "--no-show-signature", ...flags, range, "--"]));

/** Whether the commits that only `from` has were rewritten in `to`, as opposed to dropped. */
async function isRewriteOf(root: string, from: string, to: string): Promise<boolean> {
  const bothSides = (...flags: string[]) =>
    Promise.all([logOf(root, `${to}..${from}`, ...flags), logOf(root, `${from}..${to}`, ...flags)]);
  const [oldPaths, newPaths] = await bothSides("--format=", "--name-only", "--no-renames", "--root");
  const differing = new Set(await pathsBetween(root, from, to));
  if (!oldPaths.some((path) => differing.has(path))) return true;
  // An amend or a rebase may change the files further, but keeps each commit's author and date.
  const [oldDates, newDates] = await bothSides("--format=%at %ae");
  const kept = new Set([...newPaths, ...newDates]);
  return [...oldPaths, ...oldDates].every((one) => kept.has(one));
}

/** Git lists the files, and then gives their patches in the same order. */
function filesIn(diff: string): FileDiff[] {
  const [listing = ""] = diff.split("\0\0", 1);
  const patches = diff.slice(listing.length + 2).split(/\n(?=diff --git )/);
  let next = 0;
  return parseRawDiff(listing).map(({ path, id, old, status: letter }) => {
    const status = STATUS[letter] ?? "modified";
    // A file that became a link, or the reverse, has two patches: a removal and an addition.
    const texts = patches.slice(next, (next += letter === "T" ? 2 : 1));
    const patch = texts.flatMap(hunksOf).join("\n") || undefined;
    const oldPath = status === "renamed" ? old.path : undefined;
    return { path, oldPath, status, patch, blob: status === "removed" ? undefined : id };
  });
}

function hunksOf(patch: string): string[] {
  const start = patch.indexOf("\n@@ ");
  return start < 0 ? [] : [patch.slice(start + 1)];
}

export const pathsBetween = async (root: string, from: string, to: string): Promise<string[]> =>
  entriesOf(await git(root, [...DIFF, "--name-only", from, to]));

export const descends = async (root: string, commit: string, from: string): Promise<boolean> =>
  (await askGit(root, ["merge-base", "--is-ancestor", from, commit])) !== undefined;
