import { describe, expect, test } from "vitest";
import {
  MAX_LIST_CHARACTERS,
  MAX_LIST_LINES,
  MAX_LIST_TASKS,
  MAX_TITLE,
} from "../../../../src/core/task-lists/limits.ts";
import { readList } from "../../../../src/core/task-lists/list.ts";
import { MAX_ITEMS } from "../../../../src/core/task/item.ts";
import { column, itemsOf, lines, listOf } from "../read.ts";

const KIRO = lines(
  "# Implementation Plan",
  "",
  "- [x] 1. Store bookings",
  "  - Keep them in SQLite",
  "  - [x] 1.1 Add the table",
  "  - [-] 1.2 Write `src/store.ts`",
  "    - One function for each query",
  "  - [ ]* 1.3 Property tests",
  "  - [ ]\\* 1.4 Load tests",
  "- [~] 2. Checkpoint - all tests pass",
);

describe("a checklist", () => {
  test("has its open, required leaves as items, even under a ticked parent", () => {
    const list = listOf(KIRO);
    expect(list).toMatchObject({ done: 1, optional: 2, next: "1.2 Write `src/store.ts`" });
    expect(list.items).toMatchObject([
      { id: "1.2", title: "Write `src/store.ts`", files: ["src/store.ts"], after: [] },
      { id: "2", after: ["1.2"] },
    ]);
    expect(list.items[0]?.detail).toBe(
      "- One function for each query\n\nPart of: Store bookings\n- Keep them in SQLite",
    );
  });

  test.each([
    ["a BOM and CRLF", `\ufeff${KIRO.replaceAll("\n", "\r\n")}`],
    ["tabs", KIRO.replaceAll("  ", "\t")],
    ["four spaces", KIRO.replaceAll("  ", "    ")],
    ["no indentation", KIRO.replace(/^ +(?=- \[)/gm, "")],
    ["stars and capital ticks", KIRO.replaceAll("- [", "* [").replaceAll("[x]", "[X]")],
    ["no-break spaces", KIRO.replaceAll("[ ]", "[\u00a0]")],
    ["boxes indented too far", KIRO.replace(/^ +(?=- \[)/gm, " ".repeat(9))],
  ])("reads the same with %s", (_, text) => {
    expect(listOf(text)).toMatchObject({ items: [{ id: "1.2" }, { id: "2" }], done: 1, optional: 2 });
  });

  test("has no tasks in code, comments, quotes or links", () => {
    const items = itemsOf(
      "```",
      "- [ ] fenced",
      "```",
      "<!--",
      "- [ ] hidden",
      "-->",
      "> - [ ] quoted",
      "",
      "- [x](a.md)",
      "- [ ] real",
    );
    expect(column(items, "title")).toEqual({ 1: "real" });
  });

  test("leaves out a section of things to confirm, unless that is all there is", () => {
    const checks = ["## Release checklist (before merge)", "- [ ] Reviewed"];
    expect(itemsOf("## Work", "- [ ] Build it", ...checks)).toMatchObject([{ title: "Build it" }]);
    expect(itemsOf(...checks)).toMatchObject([{ title: "Reviewed" }]);
    expect(itemsOf("## Phase 1: Packing checklist", "- [ ] Model", "## Phase 2", "- [ ] View")).toHaveLength(2);
  });

  test("from spec-kit has no tasks in a section without ids", () => {
    const items = itemsOf(
      "## Setup",
      "- [ ] T001 a",
      "- [ ] T002 b",
      "- [ ] **T002** c",
      "## Before release",
      "- [ ] Tell support",
    );
    expect(column(items, "title")).toEqual({ T001: "a", T002: "b", "T002-2": "c" });
  });

  test("from spec-kit keeps a phase that was added without ids, and ids of an odd shape", () => {
    const spec = [
      "- [ ] T001 a",
      "- [ ] T002 b",
      "## Fixes",
      "- [ ] T002_fix c",
      "## Phase 2: More",
      "- [ ] d",
      "### Phase 2 checklist",
      "- [ ] e",
    ];
    expect(itemsOf(...spec).map(({ title }) => title)).toEqual(["a", "b", "T002_fix c", "d"]);
  });

  test("takes boxes under a task's acceptance criteria as its criteria", () => {
    const items = itemsOf("- [ ] 1. Log in", "  - **Acceptance criteria:**", "    - [ ] A wrong password is refused");
    expect(items).toMatchObject([{ id: "1", criteria: ["A wrong password is refused"] }]);
  });

  test("keeps the work of a task whose only sub-tasks are optional", () => {
    expect(itemsOf("- [ ] 2. Add the dialog", "  - Create dialog.tsx", "- [ ]* 2.1 Test it")).toMatchObject([
      { id: "2" },
    ]);
    expect(itemsOf("- [ ] 3. Tests", "  - [ ]* 3.1 Test it")).toEqual([]);
  });

  test("drops hidden text, joins a wrapped title and keeps a long one in the detail", () => {
    const long = "word ".repeat(MAX_TITLE).trim();
    const [first, second] = itemsOf(
      "- [ ] Fix <!-- and leak -->the\u200b",
      "  parser",
      "  - gently <!-- or not -->",
      `- [ ] ${long}`,
    );
    expect(first).toMatchObject({ title: "Fix the parser", detail: "- gently" });
    expect([second?.title.length, second?.detail]).toEqual([MAX_TITLE, long]);
  });

  test("does not take a count for a number", () => {
    expect(column(itemsOf("- [ ] 404 page", "- [ ] 2FA login"), "title")).toEqual({ 1: "404 page", 2: "2FA login" });
  });

  test("finds files, a repository and research", () => {
    const items = itemsOf(
      "- [ ] Edit `app/(shop)/[id]/page.tsx`, ./a.txt and (pkg/__init__.py:12) for Node.js, e.g. user.name at https://example.com/b.md",
      "- [ ] Call it (repo: acme/web)",
      "- [ ] Research: which queue to use",
    );
    expect(items).toMatchObject([
      { files: ["app/(shop)/[id]/page.tsx", "a.txt", "pkg/__init__.py"] },
      { repo: "acme/web" },
      { research: true },
    ]);
  });
});

describe("a plan of headings", () => {
  test("has one item for each task, done when all its boxes are", () => {
    const list = listOf(
      lines(
        "# Plan",
        "### Task 1: Parse",
        "- [x] a",
        "### Task 2: Print",
        "- [x] b",
        "#### Steps",
        "- [ ] c",
        "### Task 3 - Ship",
        "Prose.",
        "## Success criteria",
        "- [ ] fast",
      ),
    );
    expect(list).toMatchObject({
      done: 1,
      items: [
        { id: "2", title: "Print" },
        { id: "3", title: "Ship", detail: "Prose." },
      ],
    });
    expect(list.items[0]?.detail).toContain("- [ ] c");
  });

  test("is a checklist when the heading is only the document's title", () => {
    expect(itemsOf("# Task 12: Search", "- [ ] Index", "- [ ] Query")).toHaveLength(2);
  });
});

describe("prd.json", () => {
  const prd = (data: unknown) => listOf(JSON.stringify(data), "prd.json");

  test("with user stories goes by priority, and by dependencies before that", () => {
    const story = (id: string, priority: number, more = {}) => ({
      id,
      title: `Story ${id}`,
      priority,
      passes: false,
      ...more,
    });
    const list = prd({
      userStories: [
        story("A", 3),
        story("B", 2, { acceptanceCriteria: ["works"] }),
        story("C", 1, { dependsOn: ["A", "D"] }),
        story("D", 1, { passes: true }),
      ],
    });
    expect(list).toMatchObject({ done: 1, next: "B Story B" });
    expect(list.items).toMatchObject([
      { id: "B", criteria: ["works"] },
      { id: "A", after: [] },
      { id: "C", dependsOn: ["A"] },
    ]);
  });

  test("with statuses keeps long ids apart", () => {
    const [a, b] = ["a", "b"].map((end) => `a-rather-long-slug-that-ends-in-${end}`);
    const { items } = prd({
      stories: [
        { id: a, title: "A", status: "in_progress" },
        { id: b, title: "B", status: "open", dependsOn: [a] },
        { id: "*", title: "C" },
      ],
    });
    expect(items.map(({ id }) => id)).toEqual(["a-rather-long-slug-that", "a-rather-long-slug-tha-2", "item"]);
    expect(items[1]?.dependsOn).toEqual([items[0]?.id]);
  });
});

test("brackets that can hide nothing do not count as markup", () => {
  expect(listOf(`- [ ] a\n  ${"[".repeat(900)}\n`.repeat(50)).items).toHaveLength(50);
});

test("a list may have as many open items as the limit", () => {
  expect(listOf("- [ ] x\n".repeat(MAX_ITEMS)).items).toHaveLength(MAX_ITEMS);
});

test.each([
  ["no tasks", "tasks.md", "# Notes\n\n- a bullet", /has no tasks/],
  ["a cycle", "tasks.md", "- [ ] 1. a (depends on 2)\n- [ ] 2. b (depends on 1)", /cycle \(1 → 2 → 1\)/],
  [
    "an unknown dependency",
    "tasks.md",
    "- [ ] T001 a (depends on T009)",
    /T001 has an unknown dependency: there is no item T009/,
  ],
  ["too many open items", "tasks.md", "- [ ] x\n".repeat(MAX_ITEMS + 1), /501 open items, and the limit is 500/],
  ["too many tasks", "tasks.md", "- [x] x\n".repeat(MAX_LIST_TASKS + 1), /more than 2000 tasks/],
  ["too many lines", "tasks.md", "\n".repeat(MAX_LIST_LINES + 1), /more than \d+ lines/],
  ["too many bullets", "tasks.md", "- - a\n".repeat(2001), /more than 4000 bullets/],
  ["too many characters", "tasks.md", "x".repeat(MAX_LIST_CHARACTERS + 1), /longer than 500000 characters/],
  ["too many levels", "tasks.md", `${"- ".repeat(50)}[ ] x`, /nested more than 12 levels/],
  [
    "too much markup",
    "tasks.md",
    `- [ ] a\n  <!-- b --> ${"[".repeat(900)}\n`.repeat(50),
    /too much HTML.*Remove some/,
  ],
  ["too much markup in its titles", "tasks.md", `- [x] <!-- a --> ${"[".repeat(900)}\n`.repeat(50), /too much HTML/],
  [
    "too many dependencies",
    "tasks.md",
    `- [ ] 1. a\n- [ ] 2. b (depends on ${"1, ".repeat(1000)}1)\n${"  - [ ] c\n".repeat(20)}`,
    /more than 20000 dependencies/,
  ],
  [
    "JSON too deep",
    "prd.json",
    `[{"title": "a", "notes": ${"[".repeat(9000)}${"]".repeat(9000)}}]`,
    /more than 40 levels/,
  ],
  ["a colour code", "tasks.md", "- [ ] a\n\u001b[32m- [ ] b", /Line 2 starts with a colour code/],
  ["UTF-16", "tasks.md", "-\0 \0[\0", /Save it as UTF-8/],
  ["broken JSON", "prd.json", '{"stories": [', /not valid JSON/],
  ["JSON of another kind", "prd.json", '{"name": "x"}', /no tasks.*userStories/],
  [
    "a story of the wrong shape",
    "prd.json",
    '{"stories": [{"title": "a", "passes": 3}]}',
    /Story 1 .*passes: must be true or false/,
  ],
])("a list with %s is refused with the cause", (_, path, text, problem) => {
  expect(readList(path, text)).toEqual({ problem: expect.stringMatching(problem) });
});
