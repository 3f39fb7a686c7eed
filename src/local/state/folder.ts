import { copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn, writeWhole } from "./files.ts";

export const FOLDER = ".wiggum/ralph";

/** Where each thing is kept in a task's folder. */
export function folderAt(home: string) {
  const at = (...path: string[]) => join(home, ...path);
  return {
    path: at(),
    task: at("task.md"),
    progress: at("progress.md"),
    feedback: at("feedback.md"),
    iteration: at("iteration.txt"),
    status: at("status.txt"),
    linked: at("linked"),
    logs: at("logs"),
    history: at("history"),
    state: at("state"),
    input: at("state", "job.json"),
    record: at("state", "record.json"),
    runs: at("state", "runs"),
    verdict: at("state", "verdict.json"),
    installedFor: at("state", "installed-for.txt"),
    conversations: at("state", "conversations.json"),
  };
}
export type Folder = ReturnType<typeof folderAt>;

/** A researcher and a standing backlog can run side by side. The one that comes second has a folder of its own. */
export const PLACES = ["main", "research", "backlog"] as const;
export type Place = (typeof PLACES)[number];

export const folderOf = (root: string, place: Place = "main"): Folder =>
  folderAt(join(root, FOLDER, place === "main" ? "" : place));

const stateFiles = (folder: Folder) => [folder.task, folder.progress, folder.feedback, folder.iteration, folder.status];

/** Writes the task, and whichever of the other state files are missing. */
export function writeTaskFiles(folder: Folder, task: string): void {
  writeWhole(join(folder.path, ".gitignore"), "*\n");
  writeWhole(folder.task, `${task}\n`);
  const blanks = { [folder.progress]: "", [folder.feedback]: "", [folder.iteration]: "0\n" };
  for (const [path, text] of Object.entries(blanks)) if (!existsSync(path)) writeFileSync(path, text);
  writeFileSync(folder.status, "running\n");
}

export const nextKey = (folder: Pick<Folder, "history">): string =>
  String(Math.max(0, ...namesIn(folder.history).map((name) => Number(name) || 0)) + 1);

/** Moves a task that has begun into the history. Other files, such as another tool's, are copied there and stay in use. */
export function archive(folder: Folder): string | undefined {
  const present = [...stateFiles(folder), folder.linked, folder.logs, folder.state].filter((path) => existsSync(path));
  if (!present.length) return undefined;
  const begun = existsSync(folder.record);
  const archived = join(folder.history, nextKey(folder));
  mkdirSync(archived, { recursive: true });
  for (const path of present) {
    if (begun) renameSync(path, join(archived, basename(path)));
    else if (stateFiles(folder).includes(path)) copyFileSync(path, join(archived, basename(path)));
  }
  return archived;
}

export function moveToHistory(linked: Folder, { history }: Folder): void {
  mkdirSync(history, { recursive: true });
  renameSync(linked.path, join(history, nextKey({ history })));
}

export const logOf = (folder: Folder, iteration: number): string =>
  join(folder.logs, `iteration-${String(iteration).padStart(4, "0")}.log`);

/** The folders of the tasks that a plan has sent to other repositories, oldest first. */
export const linkedFolders = (folder: Folder): Folder[] =>
  namesIn(folder.linked)
    .sort((a, b) => Number(a) - Number(b))
    .map((name) => folderAt(join(folder.linked, name)));
