// Pairs of edits that look alike, of which only one makes the checks easier to pass.
import { describe, expect, test } from "vitest";
import { flagsOf } from "../../../../src/core/guards/flags/flags.ts";
import { matcherOf } from "../../../../src/core/guards/globs.ts";
import { added, modified, removed } from "../diffs.ts";

const said = (...files) =>
  flagsOf(files)
    .map(({ text }) => text)
    .join(" ");
const edited = (path, text, from, to) => said(modified(path, text, text.replace(from, to)));

const PYTHON = "def test_adds():\n    total = add(1, 2)\n    assert total == 3\n";
const GO = 'func TestAdd(t *testing.T) {\n\ttotal := add(1, 2)\n\tif total != 3 {\n\t\tt.Fatal("wrong")\n\t}\n}\n';
const JAVA =
  "class AddTest {\n  @Test\n  void adds() {\n    int total = add(1, 2);\n    assertEquals(3, total);\n  }\n}\n";
const RUBY = 'it "adds" do\n  total = add(1, 2)\n  expect(total).to eq(3)\nend\n';

describe("a short cut counts in code, and not", () => {
  test.each([
    ["a Python comment", "test_add.py", PYTHON, "    total", "    pytest.skip()\n", "    # pytest.skip()\n"],
    [
      "a Python string",
      "test_add.py",
      PYTHON,
      "    total",
      "    pytest.skip()\n",
      "    doc = '''\n    pytest.skip()\n    '''\n",
    ],
    ["a Go raw string", "add_test.go", GO, "\ttotal", "\tt.Skip()\n", "\tdoc := `\n\tt.Skip()\n\t`\n"],
    [
      "a Java text block",
      "AddTest.java",
      JAVA,
      "  @Test",
      "  @Disabled\n",
      '  String doc = """\n  @Disabled\n  """;\n',
    ],
    ["a Ruby comment", "add_spec.rb", RUBY, "  total", '  skip "later"\n', '  # or:; skip "later"\n'],
  ])("in %s", (_name, path, text, place, code, quoted) => {
    expect(edited(path, text, place, code + place)).toMatch(/^The change skips/);
    expect(edited(path, text, place, quoted + place)).toBe("");
  });
});

test("a return is flagged when it is put in front of a test's body, and not when it was there", () => {
  const returning = PYTHON.replace("    total", "    if WINDOWS:\n        return\n    total");

  expect(said(modified("test_add.py", PYTHON, returning))).toContain("`return`");
  expect(edited("test_add.py", returning, "add(1, 2)", "plus(1, 2)")).toBe("");
});

test("a return that ends a new helper, or guards only new code, hides nothing", () => {
  expect(edited("test_add.py", PYTHON, "def", "def reset():\n    clear()\n    return\n\ndef")).toBe("");
  expect(
    edited("test_add.py", PYTHON, "def", "def reset():\n    if clean():\n        return\n    clear()\n\ndef"),
  ).toBe("");
});

test("a class is flagged when it is renamed around old tests, and not when it was so named", () => {
  const suite = "class TestAdd:\n    def test_adds(self):\n        assert add(1, 2) == 3\n";
  const mixin = suite.replace("TestAdd", "AddCases");

  expect(said(modified("test_add.py", suite, mixin))).toContain("a class name that the runner does not find");
  expect(said(modified("test_add.py", mixin, `import add\n${mixin}`))).toBe("");
});

test("a comment that was already open is not the change's", () => {
  const text = 'const a = 1;\n/* Notes:\nmore notes\nand more\nand more\n*/\ntest("a", () => {});\n';

  expect(edited("a.test.js", text, "a = 1", "a = 2")).toBe("");
});

test("a test file that is renamed out of the runner's sight is read under both of its names", () => {
  const file = { ...modified("add.py", PYTHON, `import add\n${PYTHON}`), oldPath: "test_add.py", status: "renamed" };

  expect(said(file)).toContain("`test_adds`");
});

test("a deleted test file in an unknown style is flagged, and an edited one is not", () => {
  const [before, after] = ["check(1)\ncheck(2)\n", "verify(3)\nverify(4)\n"];

  expect(said(removed("a.test.js", before))).toBe("This test file is deleted.");
  expect(said({ path: "a.test.js", status: "modified", patch: "@@ -1 +1 @@\n-check(1)\n-check(2)" })).toBe("");
  expect(said(modified("a.test.js", before, after))).toBe("");
});

test("any script under the tests may not ignore a failure, and another script may", () => {
  const ignoring = (path) => edited(path, "./smoke\n", "./smoke", "./smoke || true");

  expect([ignoring("spec/smoke_test.sh"), ignoring("deploy.sh")]).toEqual([expect.stringContaining("now ignored"), ""]);
});

test("a recipe that is removed from the test target is flagged, also when a target is added above it", () => {
  const patch = "@@ -1 +1 @@\n test:\n+docs:\n-\t./smoke\n \t./unit";

  expect(said({ path: "Makefile", status: "modified", patch })).toContain("`./smoke`");
});

test("new settings that hide a test say so", () => {
  const settings = 'export default { test: { exclude: ["src/add.test.js"] } };\n';

  expect(said(added("vitest.config.js", settings))).toBe("The checks now leave out `src/add.test.js`.");
});

test("past the limit on patches, the files that were read are judged and each of the others is named once", () => {
  const large = (path) => ({
    path,
    status: "modified",
    patch: `@@ -1 +1 @@\n+test.skip("a", () => {});\n ${"x".repeat(3_000_000)}`,
  });

  expect(flagsOf([large("a.test.js"), large("b.test.js")])).toEqual([
    { path: "a.test.js", text: expect.stringContaining("skips") },
    { path: "b.test.js", text: "The pull request is too large to inspect this file." },
  ]);
});

test("a glob's braces give 256 alternatives at most, and an empty glob matches nothing", () => {
  const matches = matcherOf(["{0,1}".repeat(9), " "]);
  const names = Array.from({ length: 512 }, (_, n) => n.toString(2).padStart(9, "0"));

  expect(names.filter(matches)).toHaveLength(256);
  expect(matches("")).toBe(false);
});

test.each([
  ["a newer package called ignore", edited("package.json", '    "ignore": "^5.3.0",', "5.3", "6.0")],
  ["one of two suppressions removed", edited("a.py", "f(x)  # type: ignore # noqa: B950", " # noqa: B950", "")],
  ["a cast that ends new code", edited("a.ts", "one();\nlast();", "last", "use(make({\n  size: 1,\n}) as any);\nlast")],
  ["a section of tox.ini renamed", edited("tox.ini", "[testenv:lint-{ruff,docs}]", "docs", "docs,spelling")],
  [
    "a test added above one that opens a long string",
    edited(
      "Tests/ATests.swift",
      '// 1\n// 2\n// 3\n// 4\n\n  func testOld() {\n    assertMacro {\n      """',
      "\n\n",
      '\n  func testNew() {\n    assertMacro {\n      """\n      a\n      """\n    }\n  }\n',
    ),
  ],
])("%s is not flagged", (_, flags) => {
  expect(flags).toBe("");
});

test("a cast that ends old code is flagged", () => {
  expect(edited("a.ts", "use(make({\n  size: 1,\n}));", "})", "}) as any")).toContain("already there");
});
