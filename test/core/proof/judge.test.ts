import { expect, test } from "vitest";
import { Inconclusive, judge } from "../../../src/core/proof/judge.ts";
import { classifierOf } from "../../../src/core/proof/paths.ts";
import { splitChange } from "../../../src/core/proof/split.ts";

/** `+path` is added and any other is modified. `failures` has the output of each tree on which the command fails. */
function judged(paths, failures) {
  const files = paths.split(" ").map((word) => {
    const path = word.replace("+", "");
    return { path, kind: classifierOf([])(path), status: word === path ? "modified" : "added" };
  });
  return judge(splitChange(files), {
    run: async (tree) => ({ passed: !(tree in failures), output: failures[tree] ?? "" }),
    confirm: async () => undefined,
    hasTests: { base: true, head: true },
  });
}

const FIX = "a.py tests/test_a.py";
const failed = (name) => `E   assert 1 == 2\nFAILED tests/test_a.py::${name} - assert 1 == 2`;
const NO_MODULE = "ModuleNotFoundError: No module named 'left'";

test.each([
  ["proven", "a new test fails on the old source", FIX, { newTests: failed("a") }],
  ["proven", "an old test that failed passes as it was", FIX, { base: failed("a") }],
  [
    "proven",
    "the command needs the added test file",
    "a.c +test/a.sh",
    { oldTests: "cannot open test/a.sh", newTests: "" },
  ],
  ["proven", "a newer package is the fix", "requirements.txt tests/test_a.py", { newTests: failed("a") }],
  ["unproven", "every run passes", FIX, {}],
  ["unproven", "the new test lacks only a package", `${FIX} requirements-dev.txt`, { newTests: NO_MODULE }],
  ["unproven", "a lock file changes alone", "uv.lock", {}],
  ["not-applicable", "tests change with their packages", "tests/test_a.py uv.lock", { newTests: NO_MODULE }],
  ["not-applicable", "documents change", "README.md", { head: "" }],
  ["expectations-changed", "old tests that passed now fail", FIX, { oldTests: failed("a") }],
  ["expectations-changed", "another test failed on the base", FIX, { oldTests: failed("a"), base: failed("b") }],
  ["failing-test-edited", "the same test failed on the base", FIX, { oldTests: failed("a"), base: failed("a") }],
  ["failing-test-edited", "the runner names no tests", FIX, { oldTests: "1 of 2", base: "2 of 2" }],
  ["failing-test-edited", "an added hook hides a failure", "+tests/conftest.py", { oldTests: "", base: "" }],
])("%s when %s", async (outcome, _, paths, failures) => {
  expect(await judged(paths, failures)).toEqual({ outcome, summary: expect.any(String) });
});

test.each([
  [true, "ImportError: cannot import name 'fresh' from 'a'"],
  [true, "SyntaxError: The requested module '../a.js' does not provide an export named 'fresh'"],
  [true, "error[E0425]: cannot find function `fresh` in this scope"],
  [true, "./a_test.go:9:2: undefined: Fresh"],
  [undefined, `${NO_MODULE}\n${failed("a")}`],
  [undefined, "AttributeError: 'NoneType' object has no attribute 'strip'"],
])("weak is %s for %s", async (weak, newTests) => {
  const judgement = await judged(FIX, { newTests });
  expect([judgement.outcome, judgement.weak]).toEqual(["proven", weak]);
});

test.each([
  ["the head fails", FIX, { head: "" }],
  ["the base needs a package that the change removes", `${FIX} requirements.txt`, { oldTests: "", base: NO_MODULE }],
])("inconclusive when %s", async (_, paths, failures) => {
  await expect(judged(paths, failures)).rejects.toThrow(Inconclusive);
});
