import { expect, test } from "vitest";
import { digestText } from "../../../src/core/ci-logs/digest.ts";
import { chatter } from "./logs.ts";

const WORDS = "adds buys cuts drops edits finds gets hides joins keeps lists moves nests opens pays".split(" ");
const NAMES = WORDS.flatMap((first) => WORDS.map((second) => first + second));
const [USUAL, ODD, ODD_NAME] = ["redirected to the login page", "the currency is missing", NAMES[150]];
const each = (line) => NAMES.map((name, at) => line(name, name === ODD_NAME ? ODD : USUAL, at + 1)).join("\n");
const textOf = (...parts) => digestText("test", [...parts, chatter(80)].join("\n")).text;

// For each runner: its line of progress, its report of one failure, and its total.
test.each([
  [
    "pytest",
    (name) => `test_a.py::test_${name} FAILED [ 1%]`,
    (name, why) => `____ test_${name} ____\n\n    def test_${name}():\n>       buy()\nE       ValueError: ${why}`,
    "==== 225 failed in 1s ====",
  ],
  [
    "pytest without tracebacks",
    (name) => `[gw1] [ 1%] FAILED test_a.py::test_${name}`,
    (name, why) => `FAILED test_a.py::test_${name} - ValueError: ${why}`,
    "==== 225 failed in 1s ====",
  ],
  [
    "unittest",
    (name) => `test_${name} (a.A.test_${name}) ... ERROR`,
    (name, why) =>
      `ERROR: test_${name} (a.A)\n------\nTraceback (most recent call last):\n  File "a.py", line 1, in a\n    buy()\nValueError: ${why}`,
    "FAILED (errors=225)",
  ],
  ["go test", () => "", (name, why) => `--- FAIL: Test${name} (0.00s)\n    a_test.go:9: ${why}`, "--- FAIL"],
  [
    "go test -v",
    () => "",
    (name, why) => `=== RUN   Test${name}\n    a_test.go:9: ${why}\n--- FAIL: Test${name} (0.00s)`,
    "--- FAIL",
  ],
  [
    "cargo",
    (name) => `test ${name} ... FAILED`,
    (name, why) => `---- ${name} stdout ----\nthread '${name}' panicked at src/a.rs:1:1:\n${why}\n`,
    "test result: FAILED. 0 passed; 225 failed",
  ],
  [
    "jest",
    (name) => `  ✕ ${name} (1 ms)`,
    (name, why) => `  ● cart › ${name}\n\n    ${why}\n\n      at buy (a.js:1:1)\n`,
    "Tests: 225 failed, 225 total",
  ],
  [
    "vitest",
    (name) => `  × ${name} 1ms`,
    (name, why) => ` FAIL  a.test.ts > ${name}\nError: ${why}\n ❯ a.test.ts:1:1\n`,
    "Tests  225 failed (225)",
  ],
  [
    "mocha",
    (name, _, at) => `  ${at}) ${name}${at === 225 ? "\n\n  225 failing" : ""}`,
    (name, why, at) => `  ${at}) ${name}:\n     Error: ${why}\n      at buy (a.js:1:1)\n`,
    "225 failing",
  ],
  [
    "maven",
    (name) => `[ERROR] A.${name} -- Time elapsed: 0.1 s <<< ERROR!`,
    (name, why) =>
      `[ERROR] B.${name} -- Time elapsed: 0.1 s <<< ERROR!\njava.lang.IllegalStateException: ${why}\n\tat a.A.buy(A.java:1)\n`,
    "[ERROR] Tests run: 225, Failures: 0, Errors: 225",
  ],
  [
    "gradle",
    () => "",
    (name, why) => `CartTest > ${name}() FAILED\n    java.lang.IllegalStateException: ${why}\n`,
    "225 tests completed, 225 failed",
  ],
  [
    "rspec",
    (name, _, at) => `  ${name} (FAILED - ${at})`,
    (name, why, at) =>
      `  ${at}) Cart ${name}\n     Failure/Error: buy\n\n     RuntimeError:\n       ${why}\n     # ./a_spec.rb:1`,
    "225 examples, 225 failures",
  ],
  [
    "phpunit",
    (name) => ` ✘ ${name}`,
    (name, why, at) => `${at}) Tests\\CartTest::test${name}\n${why}\n\n/app/CartTest.php:1\n`,
    "Tests: 225, Assertions: 225, Failures: 225.",
  ],
  [
    "dotnet",
    (name) => `[xUnit.net 00:00:01.00]     Cart.${name} [FAIL]`,
    (name, why) => `  Failed Cart.${name} [1 ms]\n  Error Message:\n   ${why}\n  Stack Trace:\n     at Cart.Buy()`,
    "Failed!  - Failed: 225, Passed: 0",
  ],
])("hundreds of failures in %s leave room for each error, its test and the total", (_, progress, report, total) => {
  const text = textOf(each(progress), each(report), total);
  for (const words of [USUAL, ODD, ODD_NAME, total]) expect(text).toContain(words);
});

const TOOLS = {
  tsc: [(name) => `src/${name}.ts(1,1): error TS2304: Cannot find name '${name}'.`, "Cannot find name"],
  mypy: [(name) => `src/${name}.py:1: error: Name ${name} is not defined`, "is not defined"],
  ruff: [(name) => `src/${name}.py:1:1: F401 ${name} imported but unused`, "imported but unused"],
  eslint: [(name) => `src/${name}.js\n  1:1  error  ${name} is never used  no-unused-vars\n`, "is never used"],
  vet: [(name) => `./${name}.go:1:1: undefined: ${name}`, "undefined: "],
  rustc: [(name) => `error[E0425]: no value ${name} in this scope\n --> src/a.rs:1:1\n  |\n`, "in this scope"],
  "a tool that Ralph does not know": [(name) => `ERROR: the page ${name} has no title`, "has no title"],
};

test.each(Object.keys(TOOLS))("%s is heard between the floods of two others", (tool) => {
  const [first, last] = Object.keys(TOOLS)
    .filter((other) => other !== tool)
    .map((other) => TOOLS[other]);
  const text = textOf(each(first[0]), chatter(4).repeat(15), each(TOOLS[tool][0]), each(last[0]));
  for (const [, words] of [first, TOOLS[tool], last]) expect(text).toContain(words);
});

test("thousands of different errors that a program logs leave room for the tools after them", () => {
  const noise = NAMES.map((first) =>
    WORDS.map((second) => `ERROR ${first} ${second}\nERROR lost ${second} "${first}"`),
  );
  const text = textOf(...noise.flat(), each(TOOLS.tsc[0]), each(TOOLS.vet[0]));
  for (const [, words] of [TOOLS.tsc, TOOLS.vet]) expect(text).toContain(words);
});

test("a second run of one tool is heard after the first one's flood", () => {
  const second = each((name) => `docs/${name}.py:1: error: Module lacks ${name}`);
  expect(textOf(each(TOOLS.mypy[0]), "Found 225 errors in 225 files", second)).toContain("Module lacks");
});
