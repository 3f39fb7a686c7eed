import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editItems } from "../../../src/core/task-lists/edits.ts";
import { readPlan } from "../../../src/core/task-lists/plan.ts";
import { planPicture } from "../../../src/core/task-lists/dependencies/waves.ts";
import { MAX_ITEMS, type ItemEdits, type ItemSpec } from "../../../src/core/task/item.ts";
import { column, itemsOf } from "./read.ts";

function itemsIn(answer: ReturnType<typeof readPlan>) {
  if ("problem" in answer) throw new Error(answer.problem);
  return answer.items;
}
const item = (id: string, more = {}) => ({ id, title: `Do ${id}`, ...more });
const plan = (...items: unknown[]) => itemsIn(readPlan({ items }));
const ids = (items: ItemSpec[]) => items.map(({ id }) => id).join(" ");

describe("a plan", () => {
  test("comes out in dependency order, with valid ids", () => {
    const items = plan(
      item("the view", { dependsOn: ["*"], repo: null }),
      item("*", { criteria: ["works"], files: ["./a.ts"] }),
    );
    expect(items).toMatchObject([
      { id: "item", criteria: ["works"], files: ["a.ts"] },
      { id: "the-view", dependsOn: ["item"] },
    ]);
  });

  test("shares a verdict with all that runs between a failing test and its fix", () => {
    const items = plan(
      item("fix", { dependsOn: ["model"] }),
      item("test", { verdictWith: "fix" }),
      item("model"),
      item("docs"),
    );
    expect(items.map(({ id, verdictWith }) => [id, verdictWith])).toEqual([
      ["test", "fix"],
      ["model", "fix"],
      ["fix", undefined],
      ["docs", undefined],
    ]);
  });

  test.each([
    [[], /no items/],
    [[item("a"), item("a")], /Two items have the id a/],
    [[item("a"), { id: "b" }], /Item 2 is malformed \(title/],
    [[item("a", { dependsOn: ["z"] })], /no item z/],
    [[item("a", { dependsOn: ["a"] })], /cycle \(a → a\)/],
    [[item("a", { repo: "../x/y" })], /owner\/name/],
    [Array.from({ length: MAX_ITEMS + 1 }, (_, index) => item(`i${index}`)), /limit is 500/],
  ])("is refused with the cause (%#)", (items, problem) => {
    expect(readPlan({ items })).toEqual({ problem: expect.stringMatching(problem) });
  });
});

describe("the picture of a plan", () => {
  test("shows its waves", () => {
    expect(planPicture(plan(item("a"), item("b"), item("c", { dependsOn: ["a"] })))).toBe(
      [
        "```mermaid",
        "flowchart TD",
        '  subgraph w1["Wave 1"]',
        '    n1["a#58; Do a"]',
        '    n2["b#58; Do b"]',
        "  end",
        '  subgraph w2["Wave 2"]',
        '    n3["c#58; Do c"]',
        "  end",
        "  n1 --> n3",
        "```",
      ].join("\n"),
    );
  });

  test("keeps a title as text", () => {
    const picture = planPicture(plan({ id: "end", title: '"] --> x <img src=x> @all %%{init}%% ```' }));
    expect(picture.split("\n")[3]).toMatch(/^ {4}n1\["[^"<>@%`]+"\]$/);
  });

  test("stays small and says what it left out", () => {
    const picture = planPicture(itemsOf("- [ ] something to do\n".repeat(MAX_ITEMS)));
    expect(picture.length).toBeLessThanOrEqual(8000);
    expect(picture).toMatch(/and \d+ more/);
  });
});

describe("editing items", () => {
  const list = itemsOf("- [ ] a", "- [ ] b", "- [ ] c", "- [ ] d");
  const edit = (edits: ItemEdits, specs = list, finished: string[] = []) => itemsIn(editItems(specs, edits, finished));

  test("an added item follows the others unless it states dependencies, and the same title is added once", () => {
    const items = edit({
      add: [{ id: "1", title: "e" }, { title: "E" }, { title: "a" }, { id: "f", title: "f", dependsOn: ["2"] }],
    });
    expect(items.slice(4)).toMatchObject([
      { id: "new-1", after: ["4"] },
      { id: "f", after: [], dependsOn: ["2"] },
    ]);
  });

  test("what waited for a dropped item waits for what that did", () => {
    expect(column(edit({ drop: ["2", "3"] }), "after")).toEqual({ 1: [], 4: ["1"] });
    const planned = plan(item("a"), item("b", { dependsOn: ["a"] }), item("c", { dependsOn: ["b"] }));
    expect(column(edit({ drop: ["b"] }, planned), "dependsOn")).toEqual({ a: [], c: ["a"] });
  });

  test("an item put first leaves the others in their order", () => {
    const items = edit({ first: ["3"] }, list, ["1"]);
    expect(ids(items)).toBe("1 3 2 4");
    expect(column(items, "after")).toEqual({ 1: [], 3: [], 2: ["1"], 4: ["3", "2"] });
  });

  test("an item put first takes along what it depends on, and the test that it fixes", () => {
    const planned = plan(item("a"), item("b"), item("test", { verdictWith: "fix" }), item("fix", { dependsOn: ["b"] }));
    expect(ids(edit({ first: ["fix"] }, planned))).toBe("b test fix a");
  });

  test.each([
    [{ drop: ["1"] }, /1 is finished/],
    [{ first: ["9"] }, /no item 9. The ones that have not started are 2, 3, 4/],
    [{ add: [{ title: " " }] }, /no title/],
    [{ add: [{ title: "e", dependsOn: ["9"] }] }, /no item 9/],
    [
      {
        add: [
          { id: "x", title: "x", dependsOn: ["y"] },
          { id: "y", title: "y", dependsOn: ["x"] },
        ],
      },
      /cycle/,
    ],
  ])("%j is refused", (edits, problem) => {
    expect(editItems(list, edits, ["1"])).toEqual({ problem: expect.stringMatching(problem) });
  });

  test("any drops and moves leave every item after all that it waits for", () => {
    const specs = itemsOf(
      "- [ ] T1 a",
      "- [ ] T2 [P] Write a failing test",
      "- [ ] T3 [P] c",
      "- [ ] T4 d (depends on T1)",
      "- [ ] T5 e",
    );
    const some = fc.shuffledSubarray(["T1", "T2", "T3", "T4", "T5"], { maxLength: 4 });
    const property = fc.property(some, some, (drop, first) => {
      const items = edit({ drop, first }, specs);
      expect(items).toHaveLength(5 - drop.length);
      for (const [index, { dependsOn, after, verdictWith }] of items.entries()) {
        expect(items.slice(0, index).map(({ id }) => id)).toEqual(expect.arrayContaining([...dependsOn, ...after]));
        if (verdictWith) expect(items.slice(index + 1).map(({ id }) => id)).toContain(verdictWith);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

test("a plan or an added item with too much markup is refused", () => {
  const item = { id: "a", title: "A", criteria: Array(50).fill(`<!-- a --> ${"[".repeat(900)}`) };
  const refusal = { problem: expect.stringContaining("too much HTML") };

  expect(readPlan({ items: [item] })).toEqual(refusal);
  expect(editItems([], { add: [item] }, [])).toEqual(refusal);
});
