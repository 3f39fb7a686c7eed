import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { LIST_NAMES } from "../../controller/task-list.ts";
import { waitsFor } from "../../core/task-lists/dependencies/graph.ts";
import { refuseBeads } from "../../core/task-lists/formats/beads.ts";
import { MAX_LIST_CHARACTERS } from "../../core/task-lists/limits.ts";
import { readList, type ListReading } from "../../core/task-lists/list.ts";
import { clip, sanitizeLog } from "../../core/text/sanitize.ts";
import { printJson } from "../print.ts";

export function addTasksCommand(program: Command): void {
  program
    .command("tasks")
    .description("show how a task list is read")
    .argument("<file>", "a Markdown list, a prd.json, Task Master's tasks.json, or a spec folder")
    .option("--json", "print the counts and the next item as JSON")
    .action(async (path: string, options: { json?: boolean }) => {
      const file = LIST_NAMES.map((name) => join(path, name)).find(existsSync) ?? path;
      const list = refuseBeads(file) ?? readList(file, await textOf(file));
      if ("problem" in list) throw new Error(`The task list ${file} cannot be used. ${list.problem}`);
      const { items, done, optional, next } = list;
      if (options.json) printJson({ open: items.length, done, optional, next });
      else console.log(sanitizeLog([describe(list), list.note].join("\n").trimEnd()));
    });
}

async function textOf(file: string): Promise<string> {
  const found = await stat(file).catch(() => undefined);
  if (!found) throw new Error(`Cannot read ${file}: there is no such file. Name a task list or a spec folder.`);
  if (found.isDirectory())
    throw new Error(`The folder ${file} holds none of ${LIST_NAMES.join(", ")}. Name the list itself.`);
  const tooLong = `The task list ${file} is longer than ${MAX_LIST_CHARACTERS} characters.`;
  // A character takes at most four bytes, so a larger file need not be read.
  if (found.size > MAX_LIST_CHARACTERS * 4) throw new Error(`${tooLong} Split it into several lists.`);
  return readFile(file, "utf8");
}

function describe({ items, done, optional }: ListReading): string {
  const width = Math.max(0, ...items.map(({ id }) => id.length));
  const rows = items.map((item, index) => {
    const waits = waitsFor(item).join(", ");
    const notes = [
      waits !== (items[index - 1]?.id ?? "") && (waits ? `after ${waits}` : "waits for nothing"),
      item.verdictWith && `judged with ${item.verdictWith}`,
      item.repo && `in ${item.repo}`,
      item.research && "research",
    ].filter(Boolean);
    return `${item.id.padEnd(width)}  ${clip(item.title, 80)}${notes.length > 0 ? `  (${notes.join("; ")})` : ""}`;
  });
  const counts = `${items.length} open, ${done} done, ${optional} optional.`;
  return rows.length > 0 ? `${rows.join("\n")}\n\n${counts}` : `${counts} With no open tasks, Ralph has nothing to do.`;
}
