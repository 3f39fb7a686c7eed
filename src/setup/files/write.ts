import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { plainText } from "../folder.ts";

export type Outcome = "created" | "updated" | "unchanged" | "kept";

/** Writes files that belong together. If one of them exists and differs, none is written unless `mayReplace` agrees. */
export async function writeFiles(
  dir: string,
  files: Record<string, string>,
  mayReplace: () => boolean | Promise<boolean>,
): Promise<Outcome> {
  const due = Object.entries(files)
    .map(([file, text]) => ({ path: join(dir, file), text }))
    .filter(({ path, text }) => !existsSync(path) || plainText(readFileSync(path, "utf8")) !== plainText(text));
  if (due.length === 0) return "unchanged";
  const replaces = due.some(({ path }) => existsSync(path));
  if (replaces && !(await mayReplace())) return "kept";
  for (const { path, text } of due) {
    const keepsCrlf = path.endsWith(".yml") && existsSync(path) && readFileSync(path, "utf8").includes("\r\n");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.partial`, keepsCrlf ? text.replace(/\r?\n/g, "\r\n") : text);
    renameSync(`${path}.partial`, path);
  }
  return replaces ? "updated" : "created";
}
