import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Order } from "../core/formats/order.ts";
import { MAX_RESULT_LESSONS, Result, Usage } from "../core/formats/result.ts";
import { readJson } from "../core/formats/versions.ts";
import { ItemEdits } from "../core/task/item.ts";
import { readText, remove, statOf } from "./tree/files.ts";

export const STATE_ROOT = ".wiggum";
/** Of each file that the agent writes, beyond what it was given. */
const MAX_STATE_FILE_BYTES = 1024 * 1024;

export const stateDirOf = (dir: string): string => join(dir, STATE_ROOT, "ralph");

export function writeStateFiles(dir: string, { files, iteration }: Order): void {
  const root = join(dir, STATE_ROOT);
  // A link in its place would lead out of the tree.
  remove(statOf(root)?.isDirectory() ? stateDirOf(dir) : root);
  mkdirSync(stateDirOf(dir), { recursive: true });
  const contents = {
    "task.md": files.task,
    "progress.md": withEnd(files.progress),
    "feedback.md": withEnd(files.feedback),
    "iteration.txt": `${iteration}\n`,
    "status.txt": "running\n",
  };
  for (const [name, text] of Object.entries(contents)) writeFileSync(join(stateDirOf(dir), name), text);
}

/** Keeps the folder out of the agent's own commits, and out of the sight of linters. */
export function ignoreState(dir: string): void {
  const file = join(stateDirOf(dir), ".gitignore");
  if (statOf(stateDirOf(dir))?.isDirectory() && !statOf(file)) writeFileSync(file, "*\n");
}

/** What the agent left in its folder. A file that cannot be understood is ignored, and the notes say so. */
export function readState(dir: string, { files }: Order) {
  const ignored: string[] = [];
  const text = (name: string, given = "") =>
    plain(readText(join(stateDirOf(dir), name), Buffer.byteLength(given) + MAX_STATE_FILE_BYTES) ?? "");
  const parsed = <T>(name: string, schema: z.ZodType<T>, shape: string, read = readJson): T | undefined => {
    const source = text(name);
    const value = source ? schema.safeParse(read(source)).data : undefined;
    if (source && value === undefined) ignored.push(`Ralph ignored ${name}, which must hold ${shape}.`);
    return value;
  };
  const appended = (name: string, given: string) => additions(plain(given), text(name, given));

  const [title = "", ...description] = text("pr.md").split("\n");
  const state = {
    status: parsed("status.txt", Result.shape.status, "running, complete, waiting or error", firstLine) ?? "running",
    question: appended("feedback.md", files.feedback),
    title: title.replace(/^#+ /, "").trim(),
    description: description.join("\n").trim(),
    subject: text("commit.txt").split("\n", 1)[0] ?? "",
    replies: parsed("replies.json", z.record(z.string(), z.string()), 'JSON like {"thread id": "answer"}') ?? {},
    lessons: entriesOf(text("lessons.md"))?.slice(0, MAX_RESULT_LESSONS),
    items: parsed("items.json", ItemEdits.strict(), 'JSON like {"add": [{"title": "…"}]}'),
    usage: parsed(
      "usage.json",
      Usage.omit({ metered: true, uncounted: true, estimateUsd: true }),
      'JSON like {"costUsd": 0.4}',
    ),
  };
  return { ...state, notes: [appended("progress.md", files.progress), ...ignored].filter(Boolean).join("\n") };
}

const withEnd = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
const plain = (text: string): string => text.replaceAll("\r\n", "\n").trim();
const firstLine = (text: string): unknown => text.split("\n", 1)[0]?.trim().toLowerCase();

/** The entries of a Markdown list, each with the indented lines that continue it. */
const entriesOf = (text: string): string[] | undefined =>
  text.match(/(?<=^[-*+][ \t])[^\n]+(?:\n[ \t][^\n]*){0,20}/gm) ?? undefined;

/** An agent may rewrite a file that it was asked to append to. */
function additions(before: string, after: string): string {
  if (after.startsWith(before)) return after.slice(before.length).trim();
  const known = new Set(before.split("\n").filter(Boolean));
  const lines = after.split("\n").filter((line) => !known.has(line));
  return lines.join("\n").trim();
}
