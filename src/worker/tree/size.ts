import { basename, dirname, join } from "node:path";
import { MAX_CHANGE_BYTES, MAX_FILE_BYTES, MAX_FILES } from "../../core/guards/limits.ts";
import { parentsOf } from "../../core/guards/paths.ts";
import { ABSENT, type Difference, isFile, sizesOf } from "../../git/entries.ts";
import type { Git } from "../../git/work-tree.ts";
import { statOf } from "./files.ts";

const MB = 2 ** 20;

/** Why each change that does not fit the limits is left out, by path. Those in `first` are the last to go. */
export async function overTheLimits(git: Git, changes: Difference[], first: Set<string>): Promise<Map<string, string>> {
  const onDisk = (path: string) => statOf(join(git.dir, path))?.size ?? 0;
  // No filter or encoding makes so small a change too large, so git need not be asked.
  if (changes.length <= MAX_FILES && changes.reduce((sum, { path }) => sum + onDisk(path), 0) < MB) return new Map();
  const deleted = changes.filter(({ mode }) => mode === ABSENT).map(({ old }) => old);
  const sizes = await sizesOf(git, [...changes, ...deleted]);
  const sizeOf = (change: Difference) => (isFile(change) ? (sizes.get(change.id) ?? Infinity) : 0);
  const crowd = crowdOf(changes.map(({ path }) => path));
  // Generated files are new, many to a folder, or large. The rules for storing files go with the files.
  const rank = ({ path, old }: Difference) =>
    first.has(path) || /(?:^|\/)\.git\w+$/.test(path) ? -1 : old.mode === ABSENT ? crowd(path) : 0;
  const ordered = changes.toSorted((a, b) => rank(a) - rank(b) || sizeOf(a) - sizeOf(b));

  const leftOut = new Map<string, string>();
  let [count, total] = [0, 0];
  for (const change of ordered) {
    const size = sizeOf(change);
    if (size > MAX_FILE_BYTES) leftOut.set(change.path, `over ${MAX_FILE_BYTES / MB} MB`);
    else if (total + size > MAX_CHANGE_BYTES)
      leftOut.set(change.path, `the change is over ${MAX_CHANGE_BYTES / MB} MB`);
    else if (count === MAX_FILES)
      leftOut.set(change.path, `the change has ${changes.length} files; the limit is ${MAX_FILES}`);
    else [count, total] = [count + 1, total + size];
  }

  // Half of a rename would delete the file.
  const added = changes.filter(({ path, old }) => leftOut.has(path) && old.mode === ABSENT);
  const likeness = new Set<unknown>(
    added.flatMap(({ path, id }) => [id, basename(path), sizes.has(id) ? id : onDisk(path)]),
  );
  for (const { path, id } of deleted) {
    const isMoved = [id, basename(path), sizes.get(id) ?? -1].some((one) => likeness.has(one));
    if (isMoved) leftOut.set(path, "not deleted, since it may have moved to a file that is left out");
  }
  return leftOut;
}

/** How many of these paths lie under the same folders as a path. */
export function crowdOf(paths: string[]): (path: string) => number {
  const counts = new Map<string, number>();
  const foldersOf = (path: string) => [`${dirname(path)}/`, ...parentsOf(path)];
  for (const folder of paths.flatMap(foldersOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return (path) => foldersOf(path).reduce((sum, folder) => sum + (counts.get(folder) ?? 0), 0);
}
