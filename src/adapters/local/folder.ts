import { copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn, writeWhole } from "./files.ts";

export const FOLDER = ".wiggum/ralph";

/** Where each thing is kept in a checkout's `.wiggum/ralph/`. */
export function folderOf(root: string) {
  const at = (...path: string[]) => join(root, FOLDER, ...path);
  return {
    path: at(),
    task: at("task.md"),
    progress: at("progress.md"),
    feedback: at("feedback.md"),
    iteration: at("iteration.txt"),
    status: at("status.txt"),
    report: at("report.md"),
    logs: at("logs"),
    history: at("history"),
    state: at("state"),
    job: at("state", "job.json"),
    record: at("state", "record.json"),
    results: at("state", "results"),
    verdicts: at("state", "verdicts"),
    conversation: at("state", "conversation.json"),
  };
}
export type Folder = ReturnType<typeof folderOf>;

const stateFiles = (folder: Folder) => [folder.task, folder.progress, folder.feedback, folder.iteration, folder.status];

/** Writes the task, and whichever of the other state files are missing. */
export function layOut(folder: Folder, task: string): void {
  writeWhole(join(folder.path, ".gitignore"), "*\n");
  writeWhole(folder.task, `${task}\n`);
  const blanks = { [folder.progress]: "", [folder.feedback]: "", [folder.iteration]: "0\n" };
  for (const [path, text] of Object.entries(blanks)) if (!existsSync(path)) writeFileSync(path, text);
  writeFileSync(folder.status, "running\n");
}

export const nextKey = (folder: Folder): string =>
  String(Math.max(0, ...namesIn(folder.history).map((name) => Number(name) || 0)) + 1);

/** Moves a task of Ralph's own into the history. Another tool's files are copied there, and stay in use. */
export function archive(folder: Folder): string | undefined {
  const present = [...stateFiles(folder), folder.report, folder.logs, folder.state].filter((path) => existsSync(path));
  if (!present.length) return undefined;
  const own = existsSync(folder.state);
  const shelf = join(folder.history, nextKey(folder));
  mkdirSync(shelf, { recursive: true });
  for (const path of present) {
    if (own) renameSync(path, join(shelf, basename(path)));
    else if (stateFiles(folder).includes(path)) copyFileSync(path, join(shelf, basename(path)));
  }
  return shelf;
}
