import { expect, test } from "vitest";
import { readList } from "../../../../src/core/task-lists/list.ts";
import { syncBoxes } from "../../../../src/core/task-lists/markdown/boxes.ts";
import { column, listOf } from "../read.ts";

const task = (id, status, more = {}) => ({ id, title: `Step ${id}`, status, dependencies: [], ...more });
const TASKS = [
  task(1, "done", { subtasks: [task(1, "pending")] }),
  task(2, "in-progress", {
    testStrategy: "Buy a pear",
    dependencies: [1],
    subtasks: [task(1, "review"), task(2, "pending", { dependencies: [1] }), task(3, "cancelled")],
  }),
  task("3", "pending", { subtasks: [task(1, "pending", { dependencies: ["2.1", 4] })] }),
  task(4, "pending", { dependencies: [2], subtasks: [task(1, "deferred")] }),
  task(5, "deferred", { subtasks: [task(1, "pending")] }),
];
const json = (data) => JSON.stringify(data, null, 2);
const list = (data) => listOf(json(data), "tasks.json");
const tick = (text, ids, now = text) =>
  syncBoxes(
    "tasks.json",
    now,
    listOf(text, "tasks.json").items.map((item) => ({ ...item, done: ids.includes(item.id) })),
  );

test.each([
  ["no tag", { tasks: TASKS }],
  ["the tag master", { other: { tasks: [task(1, "pending")] }, master: { tasks: TASKS } }],
  ["one tag that has tasks", { master: { tasks: [] }, [`feature/${"x".repeat(50)}`]: { tasks: TASKS } }],
])("with %s, open subtasks are the items, and can be ticked", (_, data) => {
  const { items, done, optional } = list(data);
  expect({ done, optional }).toEqual({ done: 1, optional: 3 });
  expect(column(items, "dependsOn")).toEqual({ 2.1: [], 2.2: ["2.1"], 3.1: ["2.1", "4"], 4: ["2.1", "2.2"] });
  expect(items[0].detail).toContain("Test strategy: Buy a pear");
  expect(tick(json(data), ["2.1"])).toBe(json(data).replace('"review"', '"done"'));
});

test("a task is done with its last subtask, and another tag with the same ids is left alone", () => {
  const file = (status) =>
    json({ copy: { tasks: TASKS }, master: { tasks: [task(2, status, { subtasks: [task(1, status)] })] } });
  expect(tick(file("pending"), ["2.1"])).toBe(file("done"));
  expect(tick(file("pending"), ["2.1"], file("done"))).toBe(file("done"));
  expect(tick(file("pending"), [], file("done"))).toBe(file("pending"));
});

test("tags that are not read are named, and without master none is guessed", () => {
  const tags = { login: { tasks: TASKS }, search: { tasks: TASKS } };
  expect(list({ ...tags, master: { tasks: TASKS } }).note).toMatch(/only `master`.*login, search/);
  expect(readList("tasks.json", json(tags))).toEqual({ problem: expect.stringMatching(/login, search.*copy it/) });
});

test("subtasks without a status leave their task one item, and one without a title is refused", () => {
  expect(list({ tasks: [task(1, "pending", { subtasks: ["a", { title: "b" }] })] }).items).toMatchObject([{ id: "1" }]);
  expect(readList("tasks.json", json({ tasks: [task(1, "pending", { subtasks: [{ status: "pending" }] })] }))).toEqual({
    problem: expect.stringContaining("a subtask that has no title"),
  });
});
