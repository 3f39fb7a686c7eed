import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandFor, filesToRun, MAX_FILES_BYTES } from "../../../src/core/proof/files.ts";

test.each(["{files}", '"{files}"', "'{files}'"])("%s hands each name over as it is", (placeholder) => {
  const names = ["test/a b.js", "test/it's $(echo x) `echo y`;*.js", "test/$&\n.js"];
  const command = commandFor(`printf '%s\\0' ${placeholder}`, [...names, "-rf.test.js"]);
  const printed = execFileSync("sh", ["-c", command], { encoding: "utf8" });
  expect(printed.split("\0")).toEqual([...names, "./-rf.test.js", ""]);
});

test("too many files give no command", () => {
  expect(commandFor("run {files}", Array(MAX_FILES_BYTES / 4).fill("abcd"))).toBeUndefined();
});

const ALL = { base: ["all before"], head: ["all after"] };
const file = (path, status, kind = "test") => ({ path, status, kind });

test("each side gets the changed test files that it has", () => {
  const changed = [file("new.js", "added"), file("gone.js", "removed"), file("a.js", "modified")];
  const withThem = [file("data.json", "added", "fixture"), file("__snapshots__/a.js.snap", "modified", "fixture")];
  expect(filesToRun([...changed, ...withThem], ALL)).toEqual({ base: ["gone.js", "a.js"], head: ["new.js", "a.js"] });
});

test.each([
  ["no test changed", []],
  ["tests were only deleted", [file("a.js", "removed")]],
  ["a fixture was edited", [file("a.js", "added"), file("data.json", "modified", "fixture")]],
  ["a hook was added", [file("a.py", "added"), file("conftest.py", "added", "runner")]],
])("all test files run when %s", (_, changed) => {
  expect(filesToRun(changed, ALL)).toBe(ALL);
});
