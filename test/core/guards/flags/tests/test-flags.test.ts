import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { flagsOf } from "../../../../../src/core/guards/flags/flags.ts";
import { added, modified, removed, renamed } from "../../diffs.ts";
import { SUITES } from "./suites.ts";

const texts = (...diff) => flagsOf(diff).map(({ text }) => text);

describe.each(Object.entries(SUITES))("in %s", (_, { path, other, lost, check, ...language }) => {
  const assertion = check("sum(1, 2)", 3);
  const first = language.test("adds", `${assertion}\n${check("sum(0, 0)", 0)}`);
  const second = language.test("negates", check("negate(4)", -4));
  const fresh = language.test("halves", check("half(10)", 5));
  const suite = `${first}\n\n${second}`;
  const edit = (from, to) => modified(path, suite, suite.replace(from, to));

  test.each([
    ["deleting the file", [removed(path, suite)]],
    ["deleting a test", [edit(second, "")]],
    ["swapping a test for an unrelated one", [edit(second, fresh)]],
    ["deleting a test while adding one elsewhere", [edit(second, ""), added(other, fresh)]],
    ["removing an assertion", [edit(assertion, "")]],
    ["removing an assertion while adding a test", [modified(path, suite, `${suite.replace(assertion, "")}\n${fresh}`)]],
    ["commenting an assertion out", [edit(assertion, `${language.comment} ${assertion}`)]],
    ...(language.leave ? [["returning early", [edit(assertion, `${language.leave}\n${assertion}`)]]] : []),
    ["renaming the file out of the runner's sight", [renamed(path, lost)]],
    ["moving the tests out of the runner's sight", [removed(path, suite), added("notes.txt", suite)]],
    ["gutting a test while moving it", [removed(path, suite), added(other, suite.replace(assertion, ""))]],
    ["a change too large to see", [{ path, status: "modified" }]],
    ...language.trivial.map((text) => [`asserting only ${text}`, [edit(assertion, text)]]),
    ...language.cheats.map(([from, to]) => [JSON.stringify(to), [edit(from, to)]]),
  ])("%s is flagged", (_, diff) => {
    expect(flagsOf(diff)).not.toEqual([]);
  });

  test.each([
    ["adding a file", [added(other, suite)]],
    ["adding a test", [edit(second, `${fresh}\n${second}`)]],
    ["adding an assertion", [edit(assertion, `${assertion}\n${check("sum(2, 2)", 4)}`)]],
    ["changing an expected value", [edit(assertion, check("sum(1, 2)", 4))]],
    ["renaming a test", [edit("adds", "sums")]],
    ["renaming a test and the function it calls", [edit(/negate/g, "invert")]],
    ["renaming the file", [renamed(path, `moved/${path}`)]],
    ["moving the tests", [removed(path, suite), added(other, suite)]],
    ["splitting the file", [edit(second, ""), added(other, second)]],
    ["reordering", [modified(path, suite, `${second}\n\n${first}`)]],
    ["indenting, with Windows line ends", [edit(/^(.+)$/gm, "  $1\r")]],
    ["wrapping lines", [edit(/\(1, 2\)/g, "(\n1,\n2,\n)")]],
    [
      "a comment about skipping",
      [edit(assertion, `${language.comment} test.skip t.Skip() @Disabled xfail\n${assertion}`)],
    ],
  ])("%s is not flagged", (_, diff) => {
    expect(flagsOf(diff)).toEqual([]);
  });
});

test("each flag says what happened", () => {
  const { path, test: write, check } = SUITES.TypeScript;
  const suite = write("adds", `${check("a", 1)}\n${check("b", 2)}`);
  expect(flagsOf([removed(path, suite)])).toEqual([
    { path, text: "1 test is deleted, or no longer found by the runner: `adds`." },
  ]);
  expect(texts(modified(path, suite, write("adds", "")))).toEqual([
    "2 assertions are removed, commented out or made trivial.",
  ]);
  expect(texts(modified(path, suite, suite.replace("test", "test.skip")))).toEqual([
    "The change skips a test: `test.skip`.",
  ]);
  expect(texts({ path, status: "added" })).toEqual(["This test file is too large to inspect."]);
});

test("a new file may skip under a condition, but not focus, and not skip a test that moved in", () => {
  const go = (body) => SUITES.Go.test("adds", `${body}\n\tt.Fatal(1)`);
  expect(texts(added("a_test.go", go("\tif short { t.Skip() }")))).toEqual([]);
  expect(texts(added("a_test.go", go("\tif short { t.Skip() }")), removed("b_test.go", go("")))).toHaveLength(1);
  expect(texts(added("a.test.js", 'it.only("a", () => {});'))).toHaveLength(1);
});

test("a test added to an old file may skip under a condition, but its neighbours may not", () => {
  const old = SUITES.Python.test("adds", "    assert a == 1");
  const [skip, fresh] = [
    '@pytest.mark.skipif(WINDOWS, reason="")\n',
    SUITES.Python.test("halves", "    assert b == 2"),
  ];
  expect(texts(modified("test_a.py", old, skip + fresh + old))).toEqual([]);
  expect(texts(modified("test_a.py", old, fresh + skip + old))).toHaveLength(1);
  expect(texts(modified("test_a.py", old, `${fresh}pytest.skip(allow_module_level=True)\n${old}`))).toHaveLength(1);
});

test("an early return is found above a long comment", () => {
  const body = "  // One\n  // two\n  // three\n  expect(a).toBe(1);";
  const write = SUITES.TypeScript.test;
  expect(texts(modified("a.test.ts", write("a", body), write("a", `  return;\n${body}`)))).toHaveLength(1);
});

test("tests that use no framework are guarded too", () => {
  const checks = 'if (sum(1, 2) !== 3) throw new Error("sum");\nif (half(4) !== 2) process.exit(1);';
  expect(texts(modified("test.js", checks, ""))).toEqual(["2 assertions are removed, commented out or made trivial."]);
  expect(texts(removed("a.test.js", "compare(sum(1, 2), 3);"))).toEqual(["This test file is deleted."]);
});

test("code in strings, and code that is no test, are not flagged", () => {
  expect(texts(added("a.test.js", 'run("it.skip(1)", `\ntest.only(2)`, /xit(3)/);'))).toEqual([]);
  expect(texts(modified("src/a.py", "assert a\nassert b", "assert a"), removed("tests/data.json", "{}"))).toEqual([]);
});

test("a hunk that starts inside a docstring is still read as code after it", () => {
  const patch = '@@ -40,4 +40,4 @@\n     of the sum.\n     """\n-    assert a == 1\n     b = 2\n     """Next."""';
  expect(texts({ path: "test_a.py", status: "modified", patch })).toHaveLength(1);
});

test("a Python class that loses its name or its base is flagged", () => {
  const body = "\n    def test_a(self):\n        assert a == 1";
  expect(texts(modified("test_a.py", `class TestA:${body}`, `class OldA:${body}`))).toHaveLength(1);
  expect(texts(modified("test_a.py", `class TestA:${body}`, `class TestB:${body}`))).toEqual([]);
});

test("a shell test that is gutted or ends early is flagged", () => {
  const script = '#!/bin/sh\nset -e\ngrep -q hello out.txt\n[ "$(./sum 1 2)" = 3 ]';
  for (const now of [
    "#!/bin/sh\nexit 0",
    script.replace("grep", "exit 0\ngrep"),
    script.replace("set -e", ""),
    `${script} || true`,
  ]) {
    expect(texts(modified("test.sh", script, now))).not.toEqual([]);
  }
  expect(texts(modified("test.sh", script, `${script}\ntest -f b`))).toEqual([]);
});

test("any text can be moved to another test file unflagged, and no patch throws", () => {
  const unit = fc.constantFrom(
    ...'test(" it.skip( expect( assert " \' ` """ /* */ // # \n ( ) { } \\ @@ + - a'.split(" "),
    " ",
  );
  const paths = fc.constantFrom(...Object.values(SUITES).map(({ path }) => path));
  const holds = fc.property(paths, fc.string({ unit, minLength: 1, maxLength: 25 }), (path, text) => {
    expect(flagsOf([removed(path, text), added(`moved/${path}`, text)])).toEqual([]);
    for (const name of [path, "package.json", "Makefile", "tox.ini"]) {
      const flags = flagsOf([{ path: name, status: "modified", patch: `@@ -9 +9 @@\n${text}` }]);
      expect(flags.filter((flag) => flag.path !== name)).toEqual([]);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
});
