import { join } from "node:path";
import { memoize } from "../../core/collections.ts";
import { decodeTask, encodeContext, encodeLedger } from "../../core/formats/codec.ts";
import { parseLedger } from "../../core/formats/ledger-text.ts";
import { parseTaskContext } from "../../core/formats/task-context.ts";
import type { Task } from "../../core/task/task.ts";
import { namesIn, readText, writeWhole } from "./files.ts";
import { type Folder, folderAt } from "./folder.ts";
import { damaged } from "./input.ts";

/** The latest record: the ledger on one line and the task's context on the next. The lock makes earlier ones needless. */
export function readRecord(folder: Folder): Task | undefined {
  const text = readText(folder.record);
  if (text === undefined) return undefined;
  const [first = "", second = ""] = text.split("\n");
  const [ledger, context] = [parseLedger(first), parseTaskContext(second)];
  if (!ledger || !context) throw damaged(folder.record);
  return decodeTask(ledger, context);
}

export function writeRecord(folder: Folder, task: Task): void {
  writeWhole(folder.record, `${JSON.stringify(encodeLedger(task))}\n${JSON.stringify(encodeContext(task))}\n`);
}

/** The record without its texts. Undefined where there is none that can be read. */
export function peekAt(folder: Folder): Task | undefined {
  const [first = ""] = readText(folder.record)?.split("\n", 1) ?? [];
  const ledger = parseLedger(first);
  return ledger && decodeTask(ledger);
}

const archivedAt = memoize((path: string) => peekAt(folderAt(path)));

export const earlierTasks = (folder: Folder): Task[] =>
  namesIn(folder.history).flatMap((name) => archivedAt(join(folder.history, name)) ?? []);
