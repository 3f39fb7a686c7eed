import { closeSync, constants, fstatSync, lstatSync, openSync, readSync, rmSync, type Stats } from "node:fs";

/** The worker's own files lie beside the work tree. A host removes this folder with the tree. */
export const scratchOf = (dir: string): string => `${dir}.ralph`;

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // A folder on its way has become a file.
    return undefined;
  }
}

/** The start of a plain file. Whatever else an agent may have put there, such as a link or a pipe, counts as absent. */
export function readText(path: string, maxBytes: number): string | undefined {
  if (!statOf(path)?.isFile()) return undefined;
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { size } = fstatSync(file);
    const buffer = Buffer.alloc(Math.min(size, maxBytes));
    return buffer.toString("utf8", 0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

/** Whether a file was made, written or replaced at `time` or later. No program can set this time back. */
export const touchedSince = (time: number, path: string): boolean => (statOf(path)?.ctimeMs ?? 0) >= time;

export const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
