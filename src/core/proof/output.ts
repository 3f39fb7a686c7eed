import { anyOf } from "../text/patterns.ts";

/** What the output of a failed run tells beyond its exit code. An unknown runner's tells nothing, which is safe. */

const MISSING_NAME = anyOf(
  [
    /\b(?:ImportError|ModuleNotFoundError|NameError)\b|AttributeError: (?:module|type object|'(?!NoneType)\w+' object) .{0,200}has no attribute/,
    /Cannot find (?:module|package|name)|ERR_MODULE_NOT_FOUND|does not provide an export named|has no exported member/,
    /Failed to (?:resolve import|load url)|Named export .{1,200} not found|is not a (?:function|constructor)/,
    /error\[E0(?:405|412|422|425|432|433|583|599)\]|\.go:\d+:\d+: (?:undefined: |.{1,200} undefined \()|no required module/,
    /cannot find symbol|[uU]nresolved reference|error CS0(?:103|117|234|246)|error CS1061|cannot find .{1,200} in scope/,
    /uninitialized constant|undefined method|cannot load such file|Call to undefined|Class .{1,200} not found/,
    /UndefinedFunctionError|undefined reference to|implicit declaration of function|was not declared in this scope/,
    /: (?:command )?not found$/,
  ],
  "m",
);
const FAILED_ASSERTION = anyOf(
  [
    /Assertion(?:Failed)?Error|ERR_ASSERTION|^E +assert |DID NOT RAISE|expect\(received\)|Failed asserting/,
    /assertion (?:`.{1,40}` )?failed|^\s*--- FAIL: |^\s*expected: /,
  ],
  "m",
);
const NO_TESTS = /no tests? (?:ran|found|files? found|to run)|Ran 0 tests|Missing script|no test specified/i;

/** The line in which a runner names a test that failed. One group of each pattern is the name. */
const FAILED_TEST = anyOf(
  [
    /^(?:FAILED|ERROR) (\S+::\S+)/, // pytest
    /^(?:FAIL|ERROR): (\w+ \(.+\))/, // unittest
    /^[ \t]*not ok \d+ (?:- )?(.+)/, // TAP
    /^[ \t]*[✖●] (?!failing tests:|Console$)(.+)/, // node:test, Jest
    /^ FAIL +(.+ > .+)/, // Vitest
    /^ {2,12}\d+\) (.+(?:\n {7,}\S.*:?$){0,5})/, // Mocha, RSpec
    /^[ \t]*--- FAIL: (\S+)/, // Go
    /^---- (\S+) stdout ----/, // Rust
  ],
  "gm",
);

/** Whether something that the tests name does not exist. */
export const lacksName = (output: string): boolean => MISSING_NAME.test(output);

/** Whether that is the only failure that shows. */
export const onlyLacksName = (output: string): boolean => lacksName(output) && !FAILED_ASSERTION.test(output);

export const foundNoTests = (output: string): boolean => NO_TESTS.test(output);

/** Whether both runs name the tests that failed, and no test failed in both. */
export function failDifferently(first: string, second: string): boolean {
  const [one, other] = [failedTestsIn(first), failedTestsIn(second)];
  return one.size > 0 && other.size > 0 && ![...one].some((name) => other.has(name));
}

function failedTestsIn(output: string): Set<string> {
  const names = [...output.matchAll(FAILED_TEST)].map((groups) => groups.slice(1).join(""));
  // A file that fails to load hides which of its tests would fail.
  if (names.some((name) => /^\S+\.[cm]?[jt]sx?(?: \(|$)|^Test suite failed/.test(name))) return new Set();
  return new Set(names.map((name) => name.replace(/ \([\d.]+ ?m?s\)$| # time=.*| in \d+ms$/, "")));
}
