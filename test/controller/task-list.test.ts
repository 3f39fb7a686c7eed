import { expect, test } from "vitest";
import { loadTaskList } from "../../src/controller/task-list.ts";
import { MAX_CONTEXT_CHARACTERS } from "../../src/core/task-lists/limits.ts";

const FILES = new Map([
  ["specs/my_login/tasks.md", "- [ ] 1. Form"],
  ["specs/my_login/design.md", "A form.<!-- hidden -->"],
  ["done.md", "- [x] a\n- [ ]* b"],
  ["export.txt", '{"id":"a-1","title":"a","status":"open"}\r\n'.repeat(2)],
  ["big/tasks.md", "- [ ] a"],
  ["big/spec.md", "x".repeat(MAX_CONTEXT_CHARACTERS + 1)],
  ["marked/tasks.md", "- [ ] a"],
  ["marked/design.md", `<!-- a -->${"(a)".repeat(10_000)}`],
]);
const load = (text: string) => loadTaskList(text, async (path) => FILES.get(path));

test.each([
  "Tasks: specs/my_login/tasks.md",
  "Please.\r\ntasks: ./specs/my_login/\r\nThanks",
  "**Tasks:** `specs/my_login`",
  "Tasks: [the spec](/specs/my_login/tasks.md).",
  "Tasks: specs/my\\_login\\tasks.md",
])("%j points to a list and the files beside it", async (text) => {
  expect(await load(text)).toMatchObject({
    file: "specs/my_login/tasks.md",
    items: [{ id: "1", title: "Form" }],
    context: [{ path: "specs/my_login/design.md", text: "A form." }],
  });
});

test("only the checklist under the Tasks heading holds items", async () => {
  const list = await load("- [ ] I searched first\n\n## Tasks:\n- [ ] a\n### Later\n- [ ] b\n## Terms\n- [ ] I agree");
  expect(list).toEqual({
    items: [expect.objectContaining({ title: "a" }), expect.objectContaining({ title: "b" })],
    context: [],
  });
});

test.each([
  "Fix it.\n- [ ] a box elsewhere",
  "## Tasks\n- a bullet",
  "Tasks: none",
  "Tasks: update the README.md",
  "```\nTasks: done.md\n```",
  "<!--\nTasks: done.md\n-->",
])("%j is a plain task", async (text) => {
  expect(await load(text)).toBeUndefined();
});

test.each([
  ["Tasks: gone.md", /gone.md was not found.*Commit it/],
  ["Tasks: specs/gone", /neither a file nor a folder that holds one of tasks.md/],
  ["Tasks: ../other/tasks.md", /not a path in this repository/],
  ["Tasks: a.md\nTasks: b.md", /more than one/],
  ["Tasks: .beads", /Beads.*`bd ready`/],
  ["Tasks: .beads/issues.jsonl", /Beads/],
  ["Tasks: export.txt", /Beads/],
  ["Tasks: big", /more than 400000 characters/],
  ["Tasks: marked", /comes with marked\/design.md.*too many images, links, tables/],
  ["## Tasks\n- [x] a", /no open tasks \(1 done\)/],
])("%j is refused with the cause", async (text, problem) => {
  expect(await load(text)).toMatchObject({ problem: expect.stringMatching(problem) });
});

test("a list with nothing open says so, and that it is finished", async () => {
  expect(await load("Tasks: done.md")).toEqual({
    problem: expect.stringContaining("no open tasks (1 done, 1 optional)"),
    finished: true,
  });
});
