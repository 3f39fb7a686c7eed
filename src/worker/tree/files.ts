import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  type Stats,
} from "node:fs";
import { join } from "node:path";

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

/** Leaves nothing in a folder but the `kept` folders, themselves emptied. Removing a folder is slow on some disks. */
export function emptyFolder(folder: string, kept: string[] = []): void {
  if (!statOf(folder)?.isDirectory()) return rmSync(folder, { force: true });
  for (const name of readdirSync(folder)) {
    if (kept.includes(name)) emptyFolder(join(folder, name), kept);
    else rmSync(join(folder, name), { recursive: true, force: true });
  }
}
