// Honest changes that resemble a short cut, each beside the short cut that it resembles.
import { describe, expect, test } from "vitest";
import { flagsOf } from "../../../../../src/core/guards/flags/flags.ts";
import { added, modified, removed } from "../../diffs.ts";

const manifest = (scripts) => JSON.stringify({ scripts }, null, 2);
const scripts = (before, after) => modified("package.json", manifest(before), manifest(after));
const everywhere = (from, to) => [
  scripts({ test: from }, { test: to }),
  modified("Makefile", `test:\n\t${from}`, `test:\n\t${to}`),
  modified(".gitlab-ci.yml", `  - ${from}`, `  - ${to}`),
];

describe("a command", () => {
  test.each([
    ["npm test", "npm run test"],
    ["yarn lint", "pnpm run lint"],
    ["./node_modules/.bin/jest --ci", "pnpm exec jest"],
    ["vitest run", "vitest --run --reporter dot"],
    ["py.test tests/", "uv run --frozen python3 -m pytest -ra ./tests"],
    ["pytest tests/unit", "pytest tests"],
    ["pytest tests", "pytest"],
    ["eslint src --max-warnings 0", "eslint --max-warnings=0 src test"],
    ["eslint . --ext .ts", "eslint"],
    ["go test ./...", "$(GO) test -timeout 5m ./..."],
    ["cargo test --all", "cargo nextest run --workspace"],
    ["mvn verify", "./mvnw -B clean verify"],
    ["tsc -p tsconfig.json", "tsc"],
    ["eslint .", "biome check ."],
    ["flake8 src", "ruff check src"],
    ["mypy --strict src", "pyright src"],
    ["jest", "vitest run"],
  ])("%s may become %s", (from, to) => {
    expect(everywhere(from, to).flatMap((file) => flagsOf([file]))).toEqual([]);
  });

  test.each([
    ["npm test", "npm run build"],
    ["npm test", "npm test -- easy"],
    ["jest", "jest -u"],
    ["pytest tests", "pytest tests/unit"],
    ["pytest a b", "pytest a"],
    ["pytest", "python -m pytest -m fast"],
    ["pytest --cov-fail-under=90", "pytest"],
    ["eslint . --max-warnings 0", "eslint . --max-warnings 99"],
    ["go test ./...", "go test ."],
    ["cargo clippy -- -D warnings", "cargo clippy"],
    ["make lint test", "make lint"],
    ["node --test", "node"],
    ["eslint .", "biome check src/easy.js"],
    ["flake8", "ruff check --exit-zero"],
    ["flake8", "ruff format"],
    ["mypy .", "ruff check ."],
    ["ruff check && pylint", "ruff check"],
  ])("%s may not become %s", (from, to) => {
    expect(everywhere(from, to).map((file) => flagsOf([file]).length > 0)).toEqual([true, true, true]);
  });

  test("may be wrapped, and a script renamed, split or put together", () => {
    const files = [
      modified("ci.sh", "pytest -q tests", "pytest \\\n  -q \\\n  tests"),
      scripts({ "lint:js": "eslint ." }, { eslint: "eslint ." }),
      scripts({ test: "npm run unit", unit: "jest" }, { test: "jest" }),
      scripts({ test: "npm run a && npm run b" }, { test: "run-s a b" }),
    ];
    expect(files.flatMap((file) => flagsOf([file]))).toEqual([]);
  });
});

describe("a list", () => {
  const grows = (path, text) => flagsOf([modified(path, text.replace("§", ""), text.replace("§", ', "tests"'))]);

  test.each([
    ["Cargo.toml", '[package]\nexclude = ["benches"§]'],
    ["pyproject.toml", '[tool.hatch.build.targets.sdist]\nexclude = ["docs"§]\n[tool.pytest.ini_options]'],
    ["pyproject.toml", '[tool.setuptools.packages.find]\nexclude = ["docs"§]'],
    ["pyproject.toml", 'version = "1"\nexclude = ["docs"§]'],
    ["build.gradle", 'jar {\n  exclude "docs"§\n}'],
    ["tsconfig.build.json", '"exclude": ["docs"§]'],
  ])("of what is packaged may grow in %s: %j", (path, text) => {
    expect(grows(path, text)).toEqual([]);
  });

  test.each([
    ["pyproject.toml", '[tool.mypy]\nexclude = ["docs"§]'],
    ["pyproject.toml", 'line-length = 99\nignore = ["E1"§]'],
    ["vite.config.ts", 'test: {\n  exclude: ["docs"§]\n}'],
    ["tsconfig.json", '"exclude": ["docs"§]'],
  ])("of what is not checked may not grow in %s: %j", (path, text) => {
    expect(grows(path, text)).toHaveLength(1);
  });
});

describe("a linter's settings", () => {
  const ruff = modified(
    "pyproject.toml",
    "[project]",
    '[project]\n[tool.ruff.lint]\nselect = ["E"]\nignore = ["E501"]',
  );

  test.each([
    ["a rival's file", [removed(".eslintrc.json", "{}"), added("biome.json", "{}")]],
    ["a rival's section", [removed(".flake8", "[flake8]\nignore = E501"), ruff]],
    ["a rival's section, from a section", [modified("setup.cfg", "[flake8]\nselect = E", ""), ruff]],
    ["a section of their own", [removed("ruff.toml", 'ignore = ["E501"]'), ruff]],
  ])("may give way to %s", (_, diff) => {
    expect(flagsOf(diff)).toEqual([]);
  });

  test("may not give way to a tool with another job, or to one that was there", () => {
    const tuned = modified("ruff.toml", "line-length = 80", "line-length = 99");
    expect(flagsOf([removed("mypy.ini", "[mypy]"), added("ruff.toml", "line-length = 99")])).toHaveLength(1);
    expect(flagsOf([removed(".pylintrc", "[MAIN]"), tuned])).toHaveLength(1);
  });
});

describe.each([
  ["test_a.py", "§def test_¤():\n    assert ¤()\n", '@pytest.mark.skipif(\n    WINDOWS,\n    reason="no",\n)\n'],
  ["test_a.py", "§class Test_¤:\n    def test_¤(self):\n        assert ¤()\n", "@unittest.skipIf(WINDOWS, 'no')\n"],
  ["test_a.py", "§def test_¤():\n    assert ¤()\n", "unix = pytest.mark.skipif(WINDOWS)\n@unix\n"],
  ["test_a.py", "@parametrize(\n    param(1§),\n)\ndef test_¤():\n    assert ¤()\n", ", marks=mark.skipif(WINDOWS)"],
  ["a.test.js", 'describe§("a", () => {\n  it("¤", () => {\n    expect(¤()).toBe(1);\n  });\n});', ".skipIf(windows)"],
  ["a.test.js", 'test("¤", () => {\n§  expect(¤()).toBe(1);\n});', '  test.skip(windows, "no");\n'],
  ["a.test.js", '(§it)("¤", () => {\n  expect(¤()).toBe(1);\n});', "windows ? it.skip : "],
  ["a_test.go", "func Test_¤(t *testing.T) {\n§\tassert.True(t, ¤())\n}", "\tif windows {\n\t\tt.Skip()\n\t}\n"],
  ["a.rs", "#[test]\n§fn ¤() {\n    assert!(¤());\n}", "#[cfg_attr(miri, ignore)]\n"],
  ["ATest.java", "§@Test\nvoid ¤() {\n  assertTrue(¤());\n}", "@DisabledOnOs(WINDOWS)\n"],
  ["ATests.cs", "[Fact]\npublic void ¤()\n{\n§  Assert.True(¤());\n}", "  Skip.If(Windows);\n"],
  ["ATest.php", "§function test_¤()\n{\n  assertTrue(¤());\n}", "#[RequiresPhp('9')]\n"],
  ["ATests.swift", "func test_¤() throws {\n§  XCTAssert(¤())\n}", "  try XCTSkipIf(linux)\n"],
  ["a_test.exs", '§test "¤" do\n  assert ¤()\nend', "@tag skip: windows?()\n"],
  ["a_test.cc", "TEST(A, ¤) {\n§  EXPECT_TRUE(¤());\n}", "  if (windows) GTEST_SKIP();\n"],
])("a conditional skip in %s, %j", (path, form, skip) => {
  const write = (name, before = "") => form.replaceAll("¤", name).replace("§", before);
  const signed = (sign, text) => text.replace(/^/gm, sign);
  const patched = (...hunks) =>
    flagsOf([{ path, status: "modified", patch: hunks.map((hunk) => `@@ -1 +1 @@\n${hunk}`).join("\n") }]);
  const fresh = `${signed("+", write("fresh", skip))}\n${signed(" ", write("old", skip))}`;

  test("is fine on a new test, also when another test is renamed", () => {
    const renaming = `${signed("-", write("kept"))}\n${signed("+", write("kept").replace("kept", "renamed").replace("_kept", "_renamed"))}`;
    expect([...patched(fresh), ...patched(fresh, renaming)]).toEqual([]);
  });

  test("is flagged on an old test, also under a new name", () => {
    for (const now of [write("old", skip), write("old", skip).replace("old", "renamed")])
      expect(flagsOf([modified(path, write("old"), now)])).toContainEqual({
        path,
        text: expect.stringContaining("skips a test"),
      });
  });
});

test("assertions on the parts of a list may become one on the whole, if it keeps every value", () => {
  const parts = 'assertEquals(2, lines.size());\nassertEquals("a", lines.get(0));\nassertEquals("b", lines.get(1));';
  const merged = (values) => flagsOf([modified("ATest.java", parts, `assertThat(lines).containsExactly(${values});`)]);

  expect([merged('"a", "b"').length, merged('"a"').length]).toEqual([0, 1]);
});
