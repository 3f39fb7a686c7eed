import { diffArrays } from "diff";

/** Each with its own ending, so that joining them gives the same bytes. */
const splitLines = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);

/**
 * Both sides' changes to `base`, as `git merge-file` makes them. Undefined for a conflict: the sides differ in a place
 * that both changed, and changes with no line between them are in one place. Also undefined when a side adds and
 * removes more than `maxEdits` lines, since the time that a diff takes is that number times the length.
 */
export function mergeLines(base: string, ours: string, theirs: string, maxEdits: number): string | undefined {
  const [old = [], left = [], right = []] = [base, ours, theirs].map(splitLines);
  const inLeft = keptLines(old, left, maxEdits);
  const inRight = inLeft && keptLines(old, right, maxEdits);
  if (!inRight) return undefined;

  let [merged, oldStart, leftStart, rightStart] = ["", 0, 0, 0];
  for (let at = 0; at <= old.length; at++) {
    const [leftEnd, rightEnd] = [inLeft[at], inRight[at]];
    if (leftEnd === undefined || rightEnd === undefined) continue;
    const part = changedSide(
      old.slice(oldStart, at).join(""),
      left.slice(leftStart, leftEnd).join(""),
      right.slice(rightStart, rightEnd).join(""),
    );
    if (part === undefined) return undefined;
    merged += part + (old[at] ?? "");
    [oldStart, leftStart, rightStart] = [at + 1, leftEnd + 1, rightEnd + 1];
  }
  return merged;
}

/** Undefined when both have changed, and not in the same way. */
export function changedSide<T>(base: T, ours: T, theirs: T): T | undefined {
  if (ours === base || ours === theirs) return theirs;
  return theirs === base ? ours : undefined;
}

/**
 * For each old line that a side has surely kept, and for the end of the file, where it is now. Among repeated lines a
 * change could as well be higher or lower, and the two diffs need not choose alike, so all those lines count as changed.
 */
function keptLines(old: string[], side: string[], maxEditLength: number): (number | undefined)[] | undefined {
  const parts = diffArrays(old, side, { maxEditLength });
  if (!parts) return undefined;
  const kept: (number | undefined)[] = [];
  const unsure: [start: number, end: number][] = [];
  let to = 0;
  for (const { added, removed, count } of parts) {
    const from = kept.length;
    if (!added) for (let line = 0; line < count; line++) kept.push(removed ? undefined : to + line);
    if (added || removed) {
      const [lines, start] = added ? [side, to] : [old, from];
      const repeats = (at: number) => lines[at] !== undefined && lines[at] === lines[at + count];
      let [up, down] = [0, 0];
      while (up < from && repeats(start - up - 1)) up++;
      while (repeats(start + down)) down++;
      unsure.push([from - up, kept.length + down]);
    }
    if (!removed) to += count;
  }
  for (const [start, end] of unsure) kept.fill(undefined, start, end);
  return [...kept, side.length];
}
