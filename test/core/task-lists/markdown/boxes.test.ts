import fc from "fast-check";
import { expect, test } from "vitest";
import { syncBoxes, withoutTicks } from "../../../../src/core/task-lists/markdown/boxes.ts";
import { readList } from "../../../../src/core/task-lists/list.ts";
import { lines, listOf } from "../read.ts";

const tick = (text: string, ids: string[], path = "tasks.md", now = text) =>
  syncBoxes(
    path,
    now,
    listOf(text, path).items.map((item) => ({ ...item, done: ids.includes(item.id) })),
  );

const NESTED =
  "\ufeff- [-] 1. Store\r\n  - [~] 1.1 Table  \r\n  - [ ] 1.2 Queries\r\n  - [ ]* 1.3 Tests\r\n- [X] 2. Old";

test("a parent is ticked with its last required child, and no other byte changes", () => {
  expect(tick(NESTED, ["1.1"])).toBe(NESTED.replace("[~]", "[x]"));
  expect(tick(NESTED, ["1.1", "1.2"])).toBe(
    NESTED.replace("[-]", "[x]").replace("[~]", "[x]").replace("[ ] 1.2", "[x] 1.2"),
  );
});

test("an agent's own ticks are taken back", () => {
  const list = lines("- [ ] 1. Store", "  - [ ] 1.1 Table", "  - [ ] 1.2 Queries");
  expect(tick(list, ["1.1"], "tasks.md", list.replaceAll("[ ]", "[x]"))).toBe(list.replace("[ ] 1.1", "[x] 1.1"));
});

test("a heading's steps are ticked together, and an open one keeps those it had", () => {
  const plan = lines("### Task 1: a", "- [ ] b", "  - [ ] c", "### Task 2: d", "- [x] e", "- [ ] f");
  expect(tick(plan, ["1"])).toBe(plan.replace("[ ] b", "[x] b").replace("[ ] c", "[x] c"));
});

test("an item is found by its title when lines were added above it, and by its id when it was reworded", () => {
  expect(tick("- [ ] a\n- [ ] b", ["1"], "tasks.md", "- [ ] new\n- [ ] a\n- [ ] b")).toBe(
    "- [ ] new\n- [x] a\n- [ ] b",
  );
  expect(tick("- [ ] T1 a", ["T1"], "tasks.md", "- [ ] T1 a, mostly")).toBe("- [x] T1 a, mostly");
  expect(tick("- [ ] a", ["1"], "tasks.md", "- [ ] other")).toBe("- [ ] other");
});

test("in prd.json only the story's own value changes", () => {
  const prd =
    '\ufeff{"passes":false,\r\n\t"stories": [ {"title":"a \\"status\\": \\\\","meta":{"status":"open"},"status" : "in_progress"},{"title":"b","passes":false} ]}';
  const ticked = tick(prd, ["1", "2"], "prd.json");
  expect(ticked).toBe(prd.replace('"in_progress"', '"done"').replace('"b","passes":false', '"b","passes":true'));
  expect(withoutTicks("prd.json", ticked)).toBe(withoutTicks("prd.json", prd));
});

test("a file that no longer parses is left alone", () => {
  expect(syncBoxes("prd.json", '{"stories": [', [{ id: "1", title: "a", done: true }])).toBe('{"stories": [');
});

test("texts that differ in words differ without their ticks", () => {
  expect(withoutTicks("tasks.md", "- [x] a")).not.toBe(withoutTicks("tasks.md", "- [x] b"));
});

const pieces = (...values: string[]) => fc.constantFrom(...values);
const line = fc
  .tuple(
    pieces("", "", "  ", "    ", "\t"),
    pieces(
      "- [ ] ",
      "- [ ] ",
      "* [x] ",
      "- [-] ",
      "1. [ ] ",
      "- [ ]* ",
      "- ",
      "## ",
      "### Task 1: ",
      "```",
      "<!--",
      "-->",
      "> ",
      "",
    ),
    pieces("", "1. ", "1.1 ", "2. ", "T001 [P] ", "T002 "),
    pieces(
      "a",
      "b é 🙂",
      "Write failing tests",
      "Checkpoint",
      "Acceptance criteria",
      "c (depends on 1)",
      "`[ ]`",
      "---",
    ),
    pieces("\n", "\n", "\r\n", "\n\n"),
  )
  .map((parts) => parts.join(""));
const document = fc.array(line, { maxLength: 14, size: "max" }).map((all) => all.join(""));

test("ticking any items of any list changes only boxes, closes just those items and keeps the others' ids", () => {
  const property = fc.property(document, fc.nat(), (text, choice) => {
    const list = readList("tasks.md", text);
    if ("problem" in list) return;
    const items = list.items.map((item, index) => ({ ...item, done: ((choice >> index) & 1) === 1 }));
    const ticked = syncBoxes("tasks.md", text, items);
    expect(ticked.replace(/\[[-x ]\]/g, "[]")).toBe(text.replace(/\[[-x ]\]/g, "[]"));
    expect(withoutTicks("tasks.md", ticked)).toBe(withoutTicks("tasks.md", text));
    expect(syncBoxes("tasks.md", ticked, items)).toBe(ticked);
    const open = listOf(ticked).items.map(({ id }) => id);
    const expected = items.filter(({ done }) => !done).map(({ id }) => id);
    // A heading with no box under it has nothing to tick.
    if (/## T/.test(text)) expect(open).toEqual(expect.arrayContaining(expected));
    else expect(open.sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test("any text is read as valid items in a workable order, or refused", () => {
  const property = fc.property(
    fc.oneof(document, fc.string({ unit: "binary" }), fc.json()),
    pieces("a.md", "a.json"),
    (text, path) => {
      const list = readList(path, text);
      const seen: string[] = [];
      for (const { id, title, dependsOn, after, verdictWith } of "problem" in list ? [] : list.items) {
        expect(id).toMatch(/^[\w.-]{1,24}$/);
        expect(title).toMatch(/^.+$/);
        expect(seen).toEqual(expect.arrayContaining([...dependsOn, ...after]));
        expect(seen).not.toContain(id);
        seen.push(id);
        expect(seen).not.toContain(verdictWith);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 600 });
});
