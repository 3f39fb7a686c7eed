// Ordinary inputs, and the readers of outside input. Each reader answers with its refusal, if it has one.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadTaskList } from "../../src/controller/task-list.ts";
import { refusalsOf } from "../../src/core/guards/refusals.ts";
import { readPlan } from "../../src/core/task-lists/plan.ts";
import { readReview } from "../../src/core/formats/answer.ts";
import { readResult } from "../../src/core/formats/result.ts";
import { parseSettings } from "../../src/core/settings/parse.ts";
import { timed } from "./limits-timed.ts";

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
export const joined = (count, make) => times(count, make).join("");

export const file = (bytes) => (at) => ({
  path: `src/f${at}.js`,
  mode: "100644",
  content: Buffer.alloc(bytes, "let a;\n").toString("base64"),
});
export const tasks = (count) =>
  joined(count, (at) => `- [ ] ${at + 1}. Fix \`src/f${at}.js\`\n  - Keep its tests green.\n`);
export const protect = (count) => `protect:\n${joined(count, (at) => `  - folder-${at}/**\n`)}`;

export const settings = (text) => parseSettings(text).problems[0];
export const spec = async (files) => (await loadTaskList("Tasks: ./", async (path) => files[path])).problem;
export const list = (text) => spec({ "tasks.md": text });
export const prd = (text) => spec({ "prd.json": text });
export const plan = (items) => readPlan({ items }).problem;
export const guards = (changes) =>
  refusalsOf(changes, { protect: [], unprotect: [], attributes: "", research: false })[0];
export const result = (text) => readResult(text, "n").why;
export const review = (text) => (readReview(text) ? undefined : "unreadable");

/** What `read` answers or throws in a folder that holds these files. */
export async function inFolder(files, read) {
  const dir = mkdtempSync(join(tmpdir(), "ralph-limits-"));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
    return await read(dir);
  } catch ({ message }) {
    return message;
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** The baseline: the time to read an ordinary list that is near the limits on items, bullets and characters at once. */
export async function longestList() {
  const note =
    "  - Read the dates in `src/dates.ts` as the [guide](docs/dates.md) says, and keep each of the tests green.\n";
  const text = joined(500, (at) => `- [ ] ${at + 1}. Fix \`src/f${at}.js\`\n${note.repeat(7)}`);
  const { ms, answer } = await timed(() => list(text), 4);
  if (answer) throw new Error(answer);
  return { ms, baseline: `${ms.toFixed(0)} ms for the longest ordinary list` };
}
