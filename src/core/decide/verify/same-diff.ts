import type { Comparison, FileDiff } from "../../formats/change.ts";

/** Whether two diffs make the same change. As in `git patch-id`, line numbers do not count, and context does. */
export function isSameDiff(a: Comparison, b: Comparison): boolean {
  const essence = ({ path, oldPath, status, patch, blob }: FileDiff) =>
    JSON.stringify([path, oldPath, status, patch?.replace(/^@@.*/gm, "@@") ?? blob]);
  const [first, second] = [a, b].map(({ files }) => files.map(essence).sort().join());
  return !a.truncated && !b.truncated && first === second;
}
