import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** With no byte order mark, and plain newlines. Undefined where there is no such file. */
export const readText = (path: string): string | undefined =>
  unlessMissing(() => readFileSync(path, "utf8"))
    ?.replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");

export const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

/** A crash leaves the old text or the new, never part of either. */
export function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

export const removeFolder = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

export const isInside = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);
