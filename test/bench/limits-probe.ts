import { loadTaskList } from "../../src/controller/task-list.ts";
import { MAX_CHANGE_BYTES, MAX_FILE_BYTES, MAX_FILES } from "../../src/core/guards/limits.ts";
import { refusalsOf } from "../../src/core/guards/refusals.ts";
import { readReview } from "../../src/core/model/answer.ts";
import { MAX_ITEMS } from "../../src/core/model/item.ts";
import { MAX_RESULT_BYTES, readResult } from "../../src/core/model/result.ts";
import { parseSettings } from "../../src/core/settings/parse.ts";
import { aSettledTask } from "../simulation/story.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const file = (bytes) => (at) => ({
  path: `src/f${at}.js`,
  mode: "100644",
  content: Buffer.alloc(bytes, "let a;\n").toString("base64"),
});
const tasks = (count) =>
  times(count, (at) => `- [ ] ${at + 1}. Mend \`src/f${at}.js\`\n  - Keep its tests green.\n`).join("");
const protect = (count) => `protect:\n${times(count, (at) => `  - folder-${at}/**\n`).join("")}`;
const result = (count) =>
  JSON.stringify({ version: 1, nonce: "n", status: "running", changes: times(count, file(10_000)) });

// Each reader answers whether it refused.
const settings = (text) => parseSettings(text).problems.length > 0;
const list = async (text) =>
  "problem" in (await loadTaskList("Tasks: tasks.md", async (path) => (path === "tasks.md" ? text : undefined)));
const guards = (changes) =>
  refusalsOf(changes, { protect: [], unprotect: [], attributes: "", research: false }).length > 0;
const results = (text) => readResult(text, "n").state !== "finished";
const issue = async (text) => (await aSettledTask({ text })).task.ledger.status === "blocked";
const review = (findings) => !readReview(JSON.stringify({ approve: true, findings }));

const PAST = [
  ["an issue's characters", issue, () => "word ".repeat(100_001)],
  ["the settings' characters", settings, () => `# ${"x".repeat(100_000)}`],
  [
    "the settings' aliases",
    settings,
    () => times(9, (at) => `a${at}: &a${at} [${at ? `*a${at - 1},`.repeat(9) : ""} x]`).join("\n"),
  ],
  ["the settings' levels", settings, () => `protect: ${"[".repeat(41)}${"]".repeat(41)}`],
  ["a list in the settings", settings, () => protect(201)],
  ["a list's items", list, () => tasks(MAX_ITEMS + 1)],
  ["a list's characters", list, () => tasks(1) + "x".repeat(500_000)],
  ["a list's lines", list, () => tasks(1) + "text\n".repeat(10_000)],
  ["a list's bullets", list, () => tasks(1) + "- note\n".repeat(4000)],
  ["a list's indent", list, () => times(37, (at) => `${"  ".repeat(at)}- [ ] Deeper\n`).join("")],
  ["a change's files", guards, () => times(MAX_FILES + 1, file(10))],
  ["a file's bytes", guards, () => times(1, file(MAX_FILE_BYTES + 1))],
  ["a change's bytes", guards, () => times(5, file(MAX_CHANGE_BYTES / 5 + 1))],
  ["a path's bytes", guards, () => [{ ...file(1)(0), path: `${"x".repeat(99)}/`.repeat(41) + "a" }]],
  ["a result's bytes", results, () => " ".repeat(MAX_RESULT_BYTES + 1)],
  ["a review's findings", review, () => times(201, () => ({ text: "Wrong." }))],
];

const GROWING = [
  ["settings of 20 and 200 globs", settings, protect, 20],
  ["lists of 40 and 400 items", list, tasks, 40],
  ["changes of 20 and 200 files", guards, (count) => times(count, file(10_000)), 20],
  ["results of 20 and 200 files", results, result, 20],
];

/** The fastest of a few tries, in milliseconds. */
async function timed(read, input, tries) {
  let [ms, refused] = [Infinity, false];
  while (tries-- > 0) {
    const start = performance.now();
    refused = await read(input);
    ms = Math.min(ms, performance.now() - start);
  }
  return { ms, refused };
}

const rows = [];
const usual = await timed(list, tasks(MAX_ITEMS), 3);
for (const [what, read, make] of PAST) {
  const { ms, refused } = await timed(read, make(), 3);
  rows.push({
    figure: `just past the limit on ${what}`,
    value: `${refused ? "refused" : "accepted"} in ${ms.toFixed(1)} ms`,
    baseline: `${usual.ms.toFixed(1)} ms to read the longest list allowed`,
    target: "refused, within twice that",
    met: refused && ms < 2 * usual.ms,
  });
}
for (const [figure, read, make, count] of GROWING) {
  const [small, large] = [await timed(read, make(count), 20), await timed(read, make(10 * count), 10)];
  const ratio = large.ms / small.ms;
  const [value, baseline] = [large, small].map(({ ms }) => `${ms.toFixed(2)} ms`);
  rows.push({
    figure,
    value,
    baseline,
    ratio: ratio.toFixed(1),
    target: "about 10",
    met: !large.refused && ratio < 20,
  });
}
const peak = process.resourceUsage().maxRSS / 1024;
rows.push({
  figure: "peak memory for all of these",
  value: `${peak.toFixed(0)} MB`,
  target: "under 512 MB",
  met: peak < 512,
});
console.log(JSON.stringify(rows));
