import { expect, test } from "vitest";
import { flagsOf } from "../../../../../src/core/guards/flags/flags.ts";
import { added, modified, removed, renamed } from "../../diffs.ts";

const manifest = (scripts) => JSON.stringify({ scripts }, null, 2);
const script = (before, after, more = {}) =>
  modified("package.json", manifest({ test: before }), manifest({ test: after, ...more }));

test.each([
  script("vitest run", "true"),
  script("vitest run", "echo vitest run"),
  script("vitest run", "vitest run || true"),
  script("vitest run", "exit 0 && vitest run"),
  script("vitest run", "vitest run test/easy.test.ts"),
  script("jest", "jest --passWithNoTests"),
  script("jest --coverage", "jest"),
  script("tsc && jest", "jest"),
  script("jest", undefined),
  modified("package.json", '{"scripts":{"test":"node --test"}}', '{"scripts":{"test":"exit 0"}}'),
  modified("Makefile", "test:\n\tgo test ./...", "test:\n\tgo test ./easy"),
  modified("Makefile", "test:\n\tgo test ./...", "test:\n\t-go test ./..."),
  modified("Makefile", "test:\n\tpytest", "test:\n\t# pytest"),
  modified("Makefile", "test:\n\t./run-all", "test:\n\ttrue"),
  modified("Makefile", "check: lint test", "check: lint"),
  modified("scripts/ci.sh", "cargo test", "cargo test -- --skip slow"),
  modified(".gitlab-ci.yml", "test:\n  script: mvn verify", "test:\n  allow_failure: true\n  script: mvn verify"),
  removed(".ci/run", "npm test"),
  modified("jest.config.js", "  lines: 90,", "  lines: 50,"),
  modified("jest.config.js", "  lines: 90,\n  a: 1", "  a: 1"),
  modified("vitest.config.ts", 'test: { exclude: ["dist"] }', 'test: { exclude: ["dist", "src/sum.test.ts"] }'),
  modified("vitest.config.ts", 'include: [\n  "a/**",\n  "b/**",\n]', 'include: [\n  "a/**",\n]'),
  added("vitest.config.ts", 'export default { test: { exclude: ["src/sum.test.ts"] } };'),
  added("pytest.ini", "[pytest]\naddopts = --deselect tests/test_a.py"),
  removed("eslint.config.js", "export default [];"),
  renamed("pytest.ini", "pytest.ini.bak"),
  modified("eslint.config.js", '"no-undef": "error"', '"no-undef": "off"'),
  modified(".eslintignore", "dist", "dist\nsrc"),
  modified("tsconfig.json", '"strict": true', '"strict": false'),
  modified("pyproject.toml", "fail_under = 90", "fail_under = 9"),
  modified("pyproject.toml", 'addopts = "-q"', "addopts = \"-q -k 'not slow'\""),
  modified("pyproject.toml", '[tool.ruff]\nignore = ["E1"]', '[tool.ruff]\nignore = ["E1", "F401"]'),
  modified(".golangci.yml", "linters:\n  disable:\n    - lll", "linters:\n  disable:\n    - lll\n    - errcheck"),
  modified("Cargo.toml", "[lib]", "[lib]\ntest = false"),
  modified("pom.xml", "<properties>", "<properties>\n<skipTests>true</skipTests>"),
  modified("pom.xml", "<minimum>0.80</minimum>", "<minimum>0.10</minimum>"),
  modified("build.gradle", "test {\n}", "test {\n  ignoreFailures = true\n}"),
  modified("build.gradle", "test {\n}", "test {\n  exclude '**/SumTest*'\n}"),
  modified(".rubocop.yml", "Lint/Void:\n  Enabled: true", "Lint/Void:\n  Enabled: false"),
  modified("spec/spec_helper.rb", "minimum_coverage 90", "minimum_coverage 0"),
  added("conftest.py", 'collect_ignore = ["test_sum.py"]'),
])("a weaker check is flagged: $path $patch", (file) => {
  expect(flagsOf([file])).not.toEqual([]);
});

test.each([
  script("vitest run", "vitest run --coverage"),
  script("vitest run", "tsc && vitest run"),
  script("jest", "npm run test:unit && npm run test:e2e", { "test:unit": "jest", "test:e2e": "playwright test" }),
  script("jest", "jest", { lint: "eslint ." }),
  script('echo "Error: no test specified" && exit 1', "jest"),
  modified("package.json", '"eslint": "9.0.0",\n"types": "a.d.ts"', '"eslint": "10.0.0",\n"types": "b.d.ts"'),
  modified("Makefile", "test:\n\tgo test ./...", "test:\n\tgo vet ./...\n\tgo test -race ./..."),
  modified("Makefile", "check: lint", "check: lint test"),
  modified("deploy.sh", "rm a", "rm a || true"),
  modified("jest.config.js", "  lines: 80,", "  lines: 90,"),
  modified("vitest.config.ts", 'include: ["a/**"]', 'include: [\n  "a/**",\n  "b/**",\n]'),
  added("eslint.config.js", 'export default [{ ignores: ["dist"], rules: { semi: "off" } }];'),
  modified("tsconfig.json", '"target": "es2020"', '"target": "es2023",\n"strict": true'),
  modified("Cargo.toml", '[package]\nexclude = ["a"]', '[package]\nexclude = ["a", "b"]'),
])("a check that is as strict or stricter is not flagged: $path $patch", (file) => {
  expect(flagsOf([file])).toEqual([]);
});

test("a command or a configuration may move to another file", () => {
  expect(flagsOf([modified("Makefile", "test:\n\tpytest", "test:\n\t./test.sh"), added("test.sh", "pytest")])).toEqual(
    [],
  );
  expect(flagsOf([removed(".eslintrc.json", "{}"), added("eslint.config.js", "export default [];")])).toEqual([]);
});

test("a flag quotes the old and the new", () => {
  expect(flagsOf([script("jest", "true"), modified(".nycrc", '"lines": 90', '"lines": 5')])).toEqual([
    { path: "package.json", text: "The script `test` may check less: it was `jest` and is now `true`." },
    { path: ".nycrc", text: "The threshold `lines` goes from 90 to 5." },
  ]);
});
