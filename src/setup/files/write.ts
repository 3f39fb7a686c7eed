import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { FileGroup } from "./generate.ts";

export type Outcome = "created" | "updated" | "unchanged" | "kept";

const plain = (text: string) => text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");

/** Writes what is missing. Where a file is there and differs, nothing is written unless `mayReplace` agrees. */
export async function writeGroup(dir: string, part: FileGroup, mayReplace: () => Promise<boolean>): Promise<Outcome> {
  const files = await Promise.all(
    Object.entries(part.files).map(async ([file, text]) => {
      const path = join(dir, file);
      return { path, text, old: existsSync(path) ? await readFile(path, "utf8") : undefined };
    }),
  );
  const due = files.filter(({ text, old }) => old === undefined || plain(old) !== plain(text));
  if (due.length === 0) return "unchanged";
  const replaces = due.some(({ old }) => old !== undefined);
  if (replaces && !(await mayReplace())) return "kept";
  for (const { path, text } of due) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.partial`, text);
    await rename(`${path}.partial`, path);
  }
  return replaces ? "updated" : "created";
}
