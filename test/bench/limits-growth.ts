// Each parser of outside text, on a usual input and on ten times as much.
import { readFileSync } from "node:fs";
import { loadTaskList } from "../../src/controller/task-list.ts";
import { digestText } from "../../src/core/ci-logs/digest.ts";
import { flagsOf } from "../../src/core/guards/flags/flags.ts";
import { syncBoxes } from "../../src/core/task-lists/markdown/boxes.ts";
import { parseCommand } from "../../src/core/decide/intake/command.ts";
import { ledgerComment, ledgerIn } from "../../src/core/formats/ledger-text.ts";
import { visibleText } from "../../src/core/text/visible.ts";
import {
  file,
  guards,
  joined,
  list,
  plan,
  prd,
  protect,
  result,
  review,
  settings,
  tasks,
  times,
} from "./limits-readers.ts";
import { timed } from "./limits-timed.ts";

const MAX_RATIO = 12;
const ROUNDS = 9;
/** A shorter stretch of time is mostly noise. */
const BATCH_MS = 60;

const LEDGER = ledgerIn(readFileSync(new URL("../fixtures/formats/v1/ledger.md", import.meta.url), "utf8"));

const ledgers = (count) =>
  ledgerComment({ ...LEDGER, items: times(count, (at) => ({ ...LEDGER.items[0], id: `${at}` })) });
const results = (count) => JSON.stringify({ version: 1, nonce: "n", status: "running", changes: changes(count) });
const reviews = (count) => JSON.stringify({ approve: false, findings: times(count, () => ({ text: "It is wrong." })) });
const commands = (count) => `/ralph item add Read dates\n${"It reads a date in UTC.\n".repeat(count)}`;
const issues = (count) =>
  "## Task\n\n<!-- Say what is wrong. -->\n\nIt fails in `dates.ts`.\n\n- See [this](/a).\n- And that.\n\n".repeat(
    count,
  );
const nested = (count) => `- [ ] All of it\n${tasks(count).replace(/^(?=.)/gm, "  ")}`;
const phases = (count) =>
  joined(
    count,
    (at) => `${at % 10 ? "" : `\n## Phase ${at / 10}: More\n\n`}- [ ] T${at + 1} [P] [US1] Add src/f${at}.js\n`,
  );
const depending = (count) => joined(count, (at) => `- [ ] ${at + 1}. Fix it (depends on ${at || "nothing"})\n`);
const headings = (count) =>
  joined(count, (at) => `### Task ${at + 1}: Fix it\n\nWith care.\n\n- [ ] Test\n- [ ] Fix\n\n`);
const planned = (count) =>
  times(count, (at) => ({
    id: `s${at}`,
    title: `Fix src/f${at}.js`,
    criteria: ["It works."],
    dependsOn: at ? [`s${at - 1}`] : [],
  }));
const stories = (count) => JSON.stringify({ userStories: planned(count) });
const ticks = (count) => [
  tasks(count),
  times(count, (at) => ({ id: `${at + 1}`, title: `Fix \`src/f${at}.js\``, done: true })),
];
const logs = (count) =>
  joined(count, (at) => `2026-01-02T03:04:05Z ${at % 50 ? "handled request" : "ERROR no cache"} ${at}\n`);
const changes = (count) => times(count, file(10_000));
const patches = (count) =>
  times(count, (at) => ({
    path: `test/f${at}.test.ts`,
    status: "modified",
    patch: `@@ -1,0 +1,30 @@\n${joined(10, (test) => `+test("${test}", () => {\n+  expect(f(${test})).toBe(1);\n+});\n`)}`,
  }));

/** What is counted, the usual count, the input, and a reader that answers with something only when it fails. */
const CASES = [
  ["items in a ledger", 40, ledgers, (body) => !ledgerIn(body)],
  ["files in a result", 20, results, result],
  ["findings in a review", 20, reviews, review],
  ["globs in the settings", 20, protect, settings],
  ["lines in a command", 20, commands, (text) => !parseCommand(text)],
  ["sections in an issue", 20, issues, (text) => loadTaskList(visibleText(text), async () => undefined)],
  ["items in a checklist", 40, tasks, list],
  ["items under one parent", 40, nested, list],
  ["parallel items in phases", 40, phases, list],
  ["items with dependencies", 40, depending, list],
  ["task headings", 40, headings, list],
  ["stories in prd.json", 40, stories, prd],
  ["items in a planner's answer", 40, planned, plan],
  ["boxes to tick", 40, ticks, ([text, items]) => syncBoxes("tasks.md", text, items) === text],
  ["lines in a log", 2000, logs, (text) => !digestText("test", text).text],
  ["files in a change", 20, changes, guards],
  ["patches in a pull request", 20, patches, (files) => flagsOf(files).length],
];

export default async function () {
  const rows = [];
  for (const [what, count, make, read] of CASES) {
    const [usual, large] = [make(count), make(10 * count)];
    const failure = (await read(usual)) || (await read(large));
    const repeats = Math.ceil(BATCH_MS / Math.max(0.01, (await timed(() => read(large), 5)).ms));
    async function each(input, calls) {
      const { ms } = await timed(async () => {
        for (let call = 0; call < calls; call++) await read(input);
      }, 1);
      return ms / calls;
    }
    // Both sizes take turns, with as much input in each turn, so that they meet the same noise and garbage.
    let [small, big] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      small = Math.min(small, await each(usual, 10 * repeats));
      big = Math.min(big, await each(large, repeats));
    }
    rows.push({
      figure: `${10 * count} ${what}`,
      value: failure ? `not read (${JSON.stringify(failure)})` : `${big.toPrecision(3)} ms`,
      baseline: `${small.toPrecision(3)} ms for ${count}`,
      ratio: (big / small).toFixed(1),
      target: `at most ${MAX_RATIO}`,
      met: !failure && big / small <= MAX_RATIO,
    });
  }
  return rows;
}
