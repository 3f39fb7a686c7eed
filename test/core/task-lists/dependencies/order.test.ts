import { describe, expect, test } from "vitest";
import { column, itemsOf } from "../read.ts";

describe("order", () => {
  test("a run of parallel tasks waits for what came before, and what follows waits for all of it", () => {
    const items = itemsOf("- [ ] T1 a", "- [ ] T2 [P] b", "- [x] T3 [P] c", "- [ ] T4 [P] d", "- [ ] T5 e");
    expect(column(items, "after")).toEqual({ T1: [], T2: ["T1"], T4: ["T1"], T5: ["T2", "T4"] });
  });

  test("a heading ends a parallel run", () => {
    expect(column(itemsOf("## A", "- [ ] T1 [P] a", "## B", "- [ ] T2 [P] b"), "after")).toEqual({
      T1: [],
      T2: ["T1"],
    });
  });

  test("a list that states dependencies is ordered by them, and by its checkpoints", () => {
    const items = itemsOf("- [ ] 1. a (depends on 3)", "- [ ] 2. b", "- [ ] 3. c", "- [ ] 4. Checkpoint");
    expect(items).toMatchObject([
      { id: "2", after: [] },
      { id: "3", after: [] },
      { id: "1", dependsOn: ["3"], after: [] },
      { id: "4", after: ["2", "3", "1"] },
    ]);
  });

  test("a dependency on a group means its open leaves, and a group's holds for each of its own", () => {
    const items = itemsOf(
      "- [ ] 1. a",
      "  - [x] 1.1 b",
      "  - [ ] 1.2 c",
      "- [ ] 2. d",
      "  - _Depends: 1_",
      "  - [ ] 2.1 e",
    );
    expect(column(items, "dependsOn")).toEqual({ "1.2": [], "2.1": ["1.2"] });
  });

  test.each([
    ["(depends on T001, T003)", ["T001", "T003"]],
    ["(depends on T001-T003)", ["T001", "T002", "T003"]],
    ["(after T002)", ["T002"]],
    ["\n  - **Dependencies**: Task 1 (the schema) and Task 2", ["T001", "T002"]],
    ["\n  - Blocked by: `T003`", ["T003"]],
    ["\n  - Dependencies: Tasks #1, #2", ["T001", "T002"]],
    ["\n  - Depends on: #2", []],
    ["\n  - _Requirements: 1.1, 2_", []],
    ["\n  - Dependencies: react 18.2", []],
    ["(needs 2 replicas)", []],
    ["which depends on UTF-8 input", []],
    ["<!-- depends on T009 -->", []],
  ])("%j names %j", (words, dependsOn) => {
    expect(itemsOf("- [ ] T001 a", "- [ ] T002 b", "- [ ] T003 c", `- [ ] T004 d ${words}`)[3]?.dependsOn).toEqual(
      dependsOn,
    );
  });

  test("an item that states its dependencies in words follows all above it", () => {
    const items = itemsOf(
      "- [ ] A-1 a",
      "- [ ] A-2 b",
      "- [ ] A-3 c (depends on A-1 being done)",
      "- [ ] A-4 d (depends on A-2)",
      "- [ ] A-5 e",
      "  Depends on: all of them",
    );
    expect(items.slice(2)).toMatchObject([
      { dependsOn: ["A-1"] },
      { after: [] },
      { after: ["A-1", "A-2", "A-3", "A-4"] },
    ]);
  });

  test("tasks of one of Kiro's waves run together", () => {
    const waves = JSON.stringify({ waves: [{ tasks: ["1"] }, { tasks: ["2", "3"] }] });
    const items = itemsOf(
      "- [ ] 1. a",
      "- [ ] 2. b",
      "- [ ] 3. c",
      "- [ ] 4. d",
      "## Task Dependency Graph",
      "```json",
      waves,
      "```",
    );
    expect(column(items, "after")).toEqual({ 1: [], 2: ["1"], 3: ["1"], 4: ["2", "3"] });
  });
});

describe("a test that is meant to fail", () => {
  const bugFix = (first: string) => [
    `- [${first}] 1. Write a test that shows the rounding bug`,
    "  - This test MUST FAIL on unfixed code",
    "- [ ] 2. Write preservation tests",
    "- [ ] 3. Fix rounding",
    "  - [ ] 3.1 Round in cents",
    "  - [ ] 3.2 Use it in the invoice",
    "  - [ ] 3.3 Verify the first test now passes",
    "  - [ ] 3.4 Verify preservation tests still pass",
    "- [ ] 4. Checkpoint",
  ];
  const shared = (...list: string[]) =>
    Object.fromEntries(itemsOf(...list).flatMap(({ id, verdictWith }) => (verdictWith ? [[id, verdictWith]] : [])));

  test("in a bug-fix spec shares the verdict of the last step of the fix", () => {
    expect(shared(...bugFix(" "))).toEqual({ 1: "3.2", 2: "3.2", "3.1": "3.2" });
  });

  test("that is already written still holds back the verdicts before its fix", () => {
    expect(shared(...bugFix("x"))).toEqual({ 2: "3.2", "3.1": "3.2" });
  });

  test("in a tests-first section shares the verdict of its story's last task", () => {
    const story = [
      "## Phase 3",
      "### Tests for User Story 1",
      "- [ ] T1 [P] Contract test",
      "### Implementation",
      "- [ ] T2 [P] Model",
      "- [ ] T3 [P] Route",
    ];
    expect(shared(...story, "## Phase 4", "### Implementation", "- [ ] T4 Polish")).toEqual({ T1: "T3", T2: "T3" });
    expect(column(itemsOf(...story), "after")).toEqual({ T1: [], T2: ["T1"], T3: ["T2"] });
  });

  test("in a tests-first phase waits for the implementation and integration phases", () => {
    const phases = [
      "# Tasks",
      "## Tests First (TDD)",
      "- [ ] T1 Contract test",
      "## Core Implementation",
      "- [ ] T2 Model",
      "## Integration",
      "- [ ] T3 Wire",
      "## Polish",
      "- [ ] T4 Docs",
    ];
    expect(shared(...phases)).toEqual({ T1: "T3", T2: "T3" });
  });

  test("in a user story without sections waits for the rest of the story", () => {
    expect(
      shared(
        "- [ ] T1 [US1] Write failing tests",
        "- [ ] T2 [US1] Model",
        "- [ ] T3 [US1] Route",
        "- [ ] T4 [US2] More",
      ),
    ).toEqual({ T1: "T3", T2: "T3" });
  });

  test("is not one that comes after its story's work", () => {
    const story = [
      "## Story 1",
      "### Implementation",
      "- [ ] T1 Model",
      "### Tests for User Story 1",
      "- [ ] T2 Contract test",
    ];
    expect(shared(...story, "## Story 2", "### Implementation", "- [ ] T3 Route")).toEqual({});
  });

  test("among other tasks is fixed by the next one", () => {
    expect(shared("- [ ] Write a failing test for dates", "- [ ] Parse dates", "- [ ] Document it")).toEqual({
      1: "2",
    });
  });

  test.each([
    "- [ ] Fix the failing tests",
    "- [ ] Test that login must fail with a wrong password",
    "- [ ] Write a failing test, then implement the parser",
    "### Task 1: Parser tests\n- [ ] Write the failing test\n- [ ] Run it and verify it fails\n- [ ] Implement\n### Task 2: More",
  ])("is not what %j asks for", (first) => {
    expect(shared(first, "- [ ] Next")).toEqual({});
  });
});
