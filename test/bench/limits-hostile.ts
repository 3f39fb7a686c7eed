// Inputs that keep within the limits on size, but are made to be slow. Each may be read or refused.
import { checkingCommands } from "../../src/core/ci-workflows/checking-commands.ts";
import { commandsIn } from "../../src/core/decide/intake/dashboard-commands.ts";
import { sourcesIn } from "../../src/core/guards/lock-files.ts";
import { patchOf } from "../../src/core/guards/offered-patch.ts";
import { botFindingsText, linkedIssueText, threadBackground } from "../../src/core/prompts/background.ts";
import { failDifferently, foundNoTests, onlyLacksName } from "../../src/core/proof/output.ts";
import { splitChange } from "../../src/core/proof/split.ts";
import { choicesIn } from "../../src/core/settings/choice-line.ts";
import { attachmentsIn } from "../../src/core/text/attachments.ts";
import { commitStyleOf } from "../../src/core/text/commit-style.ts";
import { bodyReader } from "../../src/worker/meter/read-body.ts";
import { loopHistoryText } from "../../src/core/prompts/memory.ts";
import { lessonsLearned } from "../../src/core/task/transitions/lessons.ts";
import { blockersIn } from "../../src/core/text/blocked-by.ts";
import { withoutTicks } from "../../src/core/task-lists/markdown/boxes.ts";
import { parsingEffort, visibleText } from "../../src/core/text/visible.ts";
import { MAX_PARSING_EFFORT } from "../../src/core/task-lists/limits.ts";
import { bothChanged, merge, MERGE_LIMITS } from "./limits-merge.ts";
import { joined, list, longestList, prd, settings, times } from "./limits-readers.ts";
import { timed } from "./limits-timed.ts";

const MAX_RATIO = 5;
const SIZE = 450_000;
const INLINE = [
  "[",
  "[a](b) ",
  "![a](",
  "*a_",
  "`a`` ",
  "<a b='",
  "<!--",
  "&a",
  "\\[",
  "a@b.c ",
  "a|",
  "\t",
  "# ",
  "._",
  " ",
];
const BLOCKS = [
  "a\n",
  "> a\nb\n",
  "a\n=\n",
  "> - a\n>   - b\n",
  ">>>>>>>>a\n\n",
  "- - - - a\n",
  "|a|b|\n|-|-|\n",
  "[a]: b\n",
];

const filled = (unit, size) => unit.repeat(size / unit.length);
const item = (detail) => `- [ ] a\n  ${detail.replaceAll("\n", "\n  ")}\n`;

/** As many as the limits on lines, bullets and characters allow. */
function most(unit) {
  const count = (pattern) => unit.match(pattern)?.length ?? 0;
  return Math.min(9900 / count(/\n/g), 3900 / count(/[>=]|- /g), SIZE / unit.length);
}

/** Items that all need the parser for their hidden text, up to just below the limit on that. */
function marked(unit) {
  const detail = `<!-- a -->a ${filled(unit, unit.includes("\n") ? 200 : 900)}`;
  return item(detail).repeat(Math.min(500, most(item(detail)), (0.95 * MAX_PARSING_EFFORT) / parsingEffort(detail)));
}

/** About the longest such text that is still given to the parser. */
function parsed(unit, maxEffort = Infinity) {
  const texts = times(30, (step) => `<!-- a -->\n\n|a|\n|-|\n${filled(unit, 65_000 * 0.8 ** step)}`);
  return texts.find((text) => parsingEffort(text) > 0 && parsingEffort(text) <= maxEffort);
}

const MB = 2 ** 20;
const fillings = (size, units) => units.map((unit) => () => filled(unit, size));
const posts = (text) => times(100, () => ({ author: "a", text }));
const job = (steps) => `on: pull_request\njobs:\n  a:\n    runs-on: ubuntu-latest\n${steps}`;
const comments = [Infinity, 100_000, 33_000].flatMap((effort) =>
  ["[a](b) ", "*a_", "a|", "a@b.c "].map((unit) => () => parsed(unit, effort)),
);

function mustMerge(sizes) {
  if (merge(bothChanged(JSON.parse(sizes)))) throw new Error(`${sizes} is within the limits, and was not merged.`);
}

function split(text) {
  const texts = { base: text, head: `${text}\n#[test]\n` };
  const paths = ["a.rs", "a.py", "a.zig", "package.json", "pyproject.toml", "Makefile"];
  splitChange(paths.map((path) => ({ path, kind: "source", status: "modified", texts })));
}

async function meter(text) {
  const reader = bodyReader(text.startsWith("data:") ? { "content-type": "text/event-stream" } : {}, () => {});
  reader.write(Buffer.from(text));
  await reader.end();
}

const KINDS = {
  "500 items full of one mark": [list, INLINE.map((unit) => () => item(`a ${filled(unit, 900)}`).repeat(500))],
  "one endless line": [list, INLINE.map((unit) => () => item(filled(unit, SIZE)))],
  "one kind of block": [list, BLOCKS.map((unit) => () => `- [ ] a\n${unit.repeat(most(unit))}`)],
  "markup up to its limit": [list, [...INLINE, ...BLOCKS].map((unit) => () => marked(unit))],
  "ids, order and dependencies": [
    list,
    [
      () => `${"- [x] 1. a\n".repeat(1999)}- [ ] 1. a`,
      () =>
        joined(
          2000,
          (at) => `- [${at < 1500 ? "x" : " "}] ${at + 1}. a (depends on ${"1-2000, ".repeat(at < 1500 ? 0 : 39)}1)\n`,
        ),
      () => `${"- [x] Write a failing test\n".repeat(1000)}## Implement\n${"- [x] Verify it\n".repeat(999)}- [ ] a`,
      () => `## Tests ${"a".repeat(400_000)}\n${"- [x] a\n".repeat(1500)}${"- [ ] a\n".repeat(500)}`,
      () => joined(500, (at) => `${at === 250 ? "## More\n" : ""}- [ ] [P] a\n`),
    ],
  ],
  "JSON of an odd shape": [
    prd,
    [
      () => JSON.stringify({ stories: [{ title: "a" }], ["k".repeat(SIZE / 2)]: times(SIZE / 4, () => 1) }),
      () => JSON.stringify(times(500, () => ({ title: "a", steps: times(150, () => "<!a") }))),
      () => JSON.stringify([{ title: "a", dependsOn: times(SIZE / 3, () => []) }]),
    ],
  ],
  "an issue at the most that is parsed": [
    (text) => void visibleText(text),
    [...INLINE, ...BLOCKS].map((unit) => () => parsed(unit)),
  ],
  settings: [
    settings,
    ["a: b\n", "\ta: b\n", "- &a [*a]\n", "---\n", "'", "? ", "a: |\n b\n", "{a}: b\n"].map(
      (unit) => () => filled(unit, 99_000),
    ),
  ],
  "`Blocked by` in a task's text": [
    (text) => void blockersIn(text, "acme/app"),
    ["Blocked by ", "Blocked by #1, ", "Blocked by\n- #1\n", ". blocked by [", "blocked ``` ", "# # # blocked\n"].map(
      (unit) => () => filled(unit, SIZE),
    ),
  ],
  "a lesson": [
    (text) =>
      void lessonsLearned(
        times(20, () => text),
        [],
      ).recipe({}),
    [" ", "<!--", "fixes ", "@"].map((unit) => () => filled(unit, 200_000)),
  ],
  "a comment in a loop's history": [
    (text) => void loopHistoryText({ runs: times(5, () => ({ title: "a", comment: { text } })), openTitles: [] }),
    INLINE.map((unit) => () => filled(unit, 65_000)),
  ],
  "a three-way merge": [
    mustMerge,
    MERGE_LIMITS.map(
      ([, within]) =>
        () =>
          JSON.stringify(within),
    ),
  ],
  "a patch for a protected file": [
    (text) => void patchOf({ path: "a.yml", mode: "100644", content: btoa(text) }, filled("a\n", 500_000)),
    fillings(500_000, ["b\n", "a\nb\n", `${"a\n".repeat(499)}b\n`]),
  ],
  "`Ralph:` lines": [(text) => choicesIn(text).problem, fillings(SIZE, ["Ralph: a=b\n", "Ralph: a= ", " ", "Ralph:"])],
  "a linked issue": [(text) => void linkedIssueText(1, { state: "open", title: "a", posts: posts(text) }), comments],
  "a thread above a reply": [
    (text) => void threadBackground({ author: "a", text, thread: { line: 1, hunk: text } }, posts(text)),
    comments,
  ],
  "30 findings of a review bot": [(text) => void botFindingsText(posts(text).slice(0, 30)), comments],
  "addresses of attachments": [
    (text) => void attachmentsIn(text),
    [...fillings(SIZE, ["http://", "https://a.b/."]), () => joined(15_000, (at) => `https://a.b/a/a/files/${at}/a `)],
  ],
  "100 comments on the dashboard": [
    (text) =>
      void commandsIn(
        times(100, (id) => ({ id, text, at: 1 })),
        1,
      ),
    [" ", "`", "a ", "\n"].map((unit) => () => `/ralph run ${filled(unit, 65_000)}a`),
  ],
  "a workflow, for CI's commands": [
    (text) => void checkingCommands(["ci.yml"], () => text),
    [
      () => job(`    steps:\n${filled("      - run: npm test\n", 190_000)}`),
      () => job(`    env:\n${joined(12_000, (at) => `      a${at}: b\n`)}`),
      () => job(`    strategy:\n      matrix:\n${joined(2000, (at) => `        a${at}: [a, b, c]\n`)}`),
      () => job(`    strategy:\n      matrix:\n${joined(50, (at) => `        a${at}: [${filled("a,", 3600)}]\n`)}`),
      () => job(`    env:\n      a: \${{${filled(" ", 190_000)}a\n`),
      ...["a && ", "${{ ", "$(", "'", "a | "].map(
        (unit) => () => job(`    steps:\n${`      - run: |\n          ${filled(unit, 19_000)}\n`.repeat(10)}`),
      ),
    ],
  ],
  "a lock file": [(text) => void sourcesIn(text), fillings(MB, ['"url": "', "resolved a://b\n", "source git@"])],
  "a commit linter's settings": [
    (text) => void commitStyleOf([], text),
    [
      ...fillings(MB, ["type-enum: 2, always [", "header-max-length "]),
      () => `type-enum: 2, always ${filled("a - ", MB)}`,
    ],
  ],
  "a source file that the proof splits": [
    split,
    fillings(MB, ["#[cfg(test)]\nmod a {\n", "test {\n", "test:\n\ta\n", "[tool.pytest]\n", " ", "\n", '"']),
  ],
  "the output of a run of the proof": [
    (text) => void [onlyLacksName(text), foundNoTests(text), failDifferently(text, `a${text}`)],
    fillings(256_000, ["FAIL ", "Error: ", "cannot find ", "not ok 1\n", " ", "a"]),
  ],
  "a response that the meter reads": [
    meter,
    [
      () => `{"text": "${filled("a", 15 * MB)}", "usage": {}}`,
      () => filled('data: {"usage": {}}\n\n', MB),
      () => filled("data: a", 17 * MB),
    ],
  ],
  "Task Master's tags and subtasks": [
    prd,
    [
      () => JSON.stringify(Object.fromEntries(times(12_000, (at) => [`t${at}`, { tasks: [{ title: "a" }] }]))),
      () => {
        const subtasks = times(499, (id) => ({ id, title: "a", dependencies: times(Math.min(id, 40), (at) => at) }));
        return JSON.stringify({ master: { tasks: [{ id: 1, title: "a", subtasks }] } });
      },
    ],
  ],
  "boxes that an agent rewrote": [
    (text) => void withoutTicks("tasks.md", text),
    [() => `${"#".repeat(40)}\n`.repeat(9000)],
  ],
};

export default async function () {
  const longest = await longestList();
  const rows = [];
  for (const [kind, [read, makers]] of Object.entries(KINDS)) {
    let [slowest, refused] = [{ ms: 0, text: "" }, 0];
    for (const text of makers.map((make) => make())) {
      const first = await timed(() => read(text), 1);
      const { ms } = first.ms > slowest.ms ? await timed(() => read(text), 2) : first;
      if (ms > slowest.ms) slowest = { ms, text };
      if (first.answer) refused++;
    }
    rows.push({
      figure: `${kind}, the slowest of ${makers.length} (${refused} refused)`,
      value: `${slowest.ms.toFixed(0)} ms for ${JSON.stringify(slowest.text.slice(0, 40))}`,
      baseline: longest.baseline,
      ratio: (slowest.ms / longest.ms).toFixed(1),
      target: `at most ${MAX_RATIO}`,
      met: slowest.ms <= MAX_RATIO * longest.ms,
    });
  }
  return rows;
}
