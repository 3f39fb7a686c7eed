import { expect, test } from "vitest";
import { syncBoxes } from "../../../../src/core/task-lists/markdown/boxes.ts";
import { itemsOf, lines, listOf } from "../read.ts";

const titles = (...all) => itemsOf(...all).map(({ title }) => title);

test.each([
  ["T003", "T001a", true],
  ["T003", "T004", true],
  ["T1", "T10", true],
  ["3.", "1.1", true],
  ["T003", "T003a", false],
  ["T003", "T003.1", false],
  ["US-1", "T004", false],
  ["3.", "1.", false],
  ["T003", "", false],
])("%s above %j is work in itself: %s", (parent, child, isWork) => {
  expect(titles(`- [ ] ${parent} a`, `  - [ ] ${child} b`)).toEqual(isWork ? ["a", "b"] : ["b"]);
});

test("a parent that is work in itself is neither ticked nor unticked with its child", () => {
  const list = (parent, child) => lines(`- [${parent}] T003 a`, `  - [${child}] T004 b`);
  const sync = (text, done) => syncBoxes("tasks.md", text, [{ id: "T004", title: "b", done }]);
  expect(sync(list("x", " "), false)).toBe(list("x", " "));
  expect(sync(list(" ", " "), true)).toBe(list(" ", "x"));
});

test.each([
  ["notes of its own", ["- [x] 1. a", "  - Create it", "  - [ ]* 1.1 b"]],
  ["no notes", ["- [x] 1. a", "  - [ ]* 1.1 b"]],
])("a ticked task with %s counts as done above an open optional one", (_, text) => {
  expect(listOf(lines(...text))).toMatchObject({ items: [], done: 1, optional: 1 });
});

test.each([
  "## Prerequisites",
  "# Pre-requisites",
  "## 1. Preconditions (check first)",
  "### ✅ Before you start",
  "## Prerequisites & Assumptions",
  "**Prerequisites:**",
])("boxes under %j are not work", (heading) => {
  expect(titles(heading, "- [ ] The design is approved", "# Tasks", "- [ ] Build it")).toEqual(["Build it"]);
});

test.each([
  ["## Install the prerequisites", "- [ ] a"],
  ["## Phase 0: Prerequisites", "- [ ] a"],
  ["## Prerequisites", "- [ ] 1. a"],
  ["## Prerequisites and setup", "- [ ] a"],
  ["- [ ] Prerequisites", "  - [ ] a"],
  ["- [x] Prerequisites", "  - [ ] a"],
])("but under %j, %j is", (...part) => {
  expect(titles(...part, "## Tasks", "- [ ] b")).toEqual(["a", "b"]);
});

test("a task's own prerequisites stay in its detail, and do not make it a group", () => {
  expect(itemsOf("- [ ] Build it", "  - Prerequisites:", "    - [ ] The design is approved")).toMatchObject([
    { title: "Build it", detail: expect.stringContaining("The design is approved") },
  ]);
});
