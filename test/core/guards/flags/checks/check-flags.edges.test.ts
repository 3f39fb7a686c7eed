import { describe, expect, test } from "vitest";
import { flagsOf } from "../../../../../src/core/guards/flags/flags.ts";
import { MAX_INSPECTED_CHARACTERS } from "../../../../../src/core/guards/limits.ts";
import { added, modified, removed } from "../../diffs.ts";

const texts = (...diff) => flagsOf(diff).map(({ text }) => text);
const saying = (words) => [expect.stringContaining(words)];
const script = (before, after, name = "test") =>
  modified("package.json", `"${name}": "${before}"`, after ? `"${name}": "${after}"` : "");
const gains = (path, line) => modified(path, "first", `first\n${line}`);

describe("commands", () => {
  test.each([
    [script("jest", undefined), "The script `test` is removed"],
    [script("exit 1", undefined, "pretest:unit"), "The script `pretest:unit` is removed"],
    [script("tsc", "true", "typecheck"), "may check less"],
    [script('echo \\"Error: no test specified\\" && exit 1', "exit 0"), "may check less"],
    [script("jest", "jest && tsc; true"), "may check less"],
    [modified("bin/test", "./node_modules/.bin/jest", ""), "command is removed or changed: `./node_modules/.bin/jest`"],
    [modified("a.sh", "npm run lint", "npm run build"), "command is removed or changed: `npm run lint`"],
    [modified("a.sh", "go test -race", "go test"), "command is removed or changed"],
    [modified("a.sh", "set -eu\npytest", "set -u\npytest"), "no longer stops at a failure"],
    [modified("a.sh", "pytest\n./slow", "pytest\n./slow || true"), "A failure is now ignored: `./slow || true`"],
    [modified("tests/a.sh", "./slow", "./slow || :"), "A failure is now ignored"],
    [modified("ci.sh", "a || true", "b || true"), "A failure is now ignored: `b || true`"],
    [modified("ci.sh", "a", "set +e\na"), "A failure is now ignored"],
    [modified("Makefile", "test:\n\t./a", "other:\nfoo:\n\t./b"), "removed or changed: `./a`"],
  ])("$patch is flagged", (file, words) => {
    expect(texts(file)).toEqual(saying(words));
  });

  test.each([
    script("jest", "NODE_ENV=test npx jest -vv --maxWorkers=2 --reporter=dot --no-color"),
    script("jest || true", "jest || true && tsc"),
    script("^1.2.0", undefined, "coverage"),
    modified("a.sh", "# pytest\nls", "ls"),
    modified("a.sh", "pip install pytest", "pip install -r a.txt"),
    modified("a.sh", "pytest 'a'", 'pytest  "a"'),
    modified("ci.sh", "a || true", "  a || true"),
    modified("deploy.sh", "set -e\nls", "ls"),
    modified("Makefile", "build:\n\t./a", "build:\n\t./b"),
    modified("Makefile", "\t./a", "\t./b"),
    modified("Makefile", "test:\n\techo a\n\t./a", "test:\n\t./a"),
    modified("Makefile", "test: a # the tests", "test: a"),
    modified("Makefile", "test:\n\tpytest", "test:\n\t@pytest"),
    modified("a.test.js", 'run("pytest");', 'run("ls");'),
    added("ci.sh", "pytest\nrm a || true"),
  ])("$path $patch is not flagged", (file) => {
    expect(texts(file)).toEqual([]);
  });
});

describe("settings", () => {
  const list = (...entries) => `linters:\n  disable:\n${entries.map((entry) => `  - ${entry}\n`).join("")}  fast: true`;

  test.each([
    [removed("testng.xml", "<suite>"), "settings of a test or lint tool are deleted"],
    [{ path: "jest.config.js", status: "modified" }, "too large to inspect"],
    [modified(".eslintignore", "dist\nold", "dist\n# why\n!keep\nsrc"), "The linter now ignores `src`."],
    [modified(".golangci.yml", list("lll"), list("lll", "errcheck")), "The checks now leave out `errcheck`."],
    [modified("jest.config.js", "a: 1,", 'a: 1,\nroots: ["easy"],'), "The checks now cover only `easy`."],
    [modified("jest.config.js", 'roots: ["a", "b"]', 'roots: ["a"]'), "The checks no longer cover `b`."],
    [modified("tsconfig.json", '"strict": true', '// "strict": true'), "A check is loosened by removing"],
    [modified(".eslintrc", '"semi": ["error"]', '"semi": ["warn"]'), "A check is loosened by removing"],
    [modified(".eslintrc", '"semi": "off"', '"no-undef": "off"'), "A check is loosened by"],
    [modified("jest.config.js", "lines: 90,", "a: 1,"), "The threshold `lines` is removed."],
    [modified(".nycrc", "lines: 90.5", "lines: 90.25"), "goes from 90.5 to 90.25"],
    [modified(".nycrc", "lines: 50\nlines: 90", "lines: 50\nlines: 60"), "goes from 90 to 60"],
    [modified("playwright.config.ts", "retries: 1", "retries: 10"), "`retries` goes from 1 to 10"],
    [gains("jest.config.js", "passWithNoTests: true"), "loosened by `passWithNoTests`"],
    [gains("mypy.ini", "ignore_missing = a\n  b"), "leave out `a`, `b`."],
    [gains("tsconfig.build.json", '"noImplicitAny": false'), "loosened by"],
    [gains("pom.xml", "<checkstyle.skip>true</checkstyle.skip>"), "loosened by"],
    [gains("pom.xml", "<failOnViolation>false</failOnViolation>"), "loosened by"],
    [gains("build.gradle.kts", "  isEnabled = false"), "loosened by"],
    [gains(".rspec", "--tag fast"), "loosened by `--tag fast`"],
    [gains(".coveragerc", "omit = a b c d e"), "`a`, `b`, `c` and 2 more."],
  ])("$path $patch is flagged", (file, words) => {
    expect(texts(file)).toEqual(saying(words));
  });

  test.each([
    modified(".eslintignore", "dist\nsrc", "dist"),
    modified(".golangci.yml", list("lll"), list("lll").replace("true", "false")),
    modified(".golangci.yml", "disable:\n  - a\nrun:\n  - b", "disable:\n  - a\nrun:\n  - c"),
    modified("jest.config.js", "lines: 90,\nretries: 2,\na: 1", "lines: 90,\nretries: 2,\na: 2"),
    modified("jest.config.js", "retries: 2", "retries: 1"),
    modified("jest.config.js", 'a: 1, reporters: ["a"]', 'a: 1, reporters: ["a", "b"]'),
    modified("tsconfig.json", '"strict": true', "strict : true"),
    gains("jest.config.js", "passWithNoTests: false"),
    gains("pytest.ini", "# addopts = -k easy"),
    gains("a.test.js", "const options = { strict: false };"),
    removed("pyproject.toml", "fail_under = 90"),
    added("vitest.config.ts", 'export default { test: { exclude: ["**/*.test.js"] } };'),
    { path: "pom.xml", status: "modified" },
  ])("$path $patch is not flagged", (file) => {
    expect(texts(file)).toEqual([]);
  });

  test("another tool's new settings do not replace deleted ones", () => {
    expect(texts(removed(".eslintrc.json", "{}"), added("jest.config.js", "{}"))).toEqual(saying("are deleted"));
  });
});

describe("a pull request that is too large to read", () => {
  const huge = (path) => ({ path, status: "added", patch: "x".repeat(MAX_INSPECTED_CHARACTERS + 1) });

  test("has each unread test flagged", () => {
    expect(flagsOf([huge("a.test.js"), added("b.test.js", "b();")])).toEqual(
      ["a.test.js", "b.test.js"].map((path) => ({ path, text: expect.stringContaining("too large to inspect") })),
    );
  });

  test("is not flagged for files that bear on no check", () => {
    expect(flagsOf([huge("data.json"), added("b.test.js", "b();")])).toEqual([]);
  });
});
