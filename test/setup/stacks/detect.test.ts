import { expect, test } from "vitest";
import { proposeGates, detectProject } from "../../../src/setup/project.ts";
import { ci, CI_FILE, PROJECTS, type Files } from "../../fixtures/setup/projects.ts";
import { aFolder } from "../checkout.ts";

const scripts = (scripts: object) => ({ "package.json": JSON.stringify({ scripts }) });

test.each<[string, Files, string[]]>([
  ["an empty folder", {}, []],
  ["a broken manifest", { "package.json": "{" }, []],
  ["npm's placeholder", scripts({ test: 'echo "Error: no test specified" && exit 1' }), []],
  ["scripts that watch or rewrite", scripts({ test: "jest --watch", lint: "eslint --fix ." }), []],
  [
    "a manifest with a byte order mark",
    { "package.json": '\ufeff{"scripts":{"test":"jest --watch=false"}}' },
    ["npm test"],
  ],
  ["Bun, whose `bun test` is not the script", { ...scripts({ test: "vitest" }), "bun.lock": "" }, ["bun run test"]],
  [
    "the scripts that CI runs",
    {
      ...scripts({ test: "a", "test:ci": "b", build: "c", deploy: "d" }),
      "yarn.lock": "",
      [CI_FILE]: ci(["run: yarn build && yarn test:ci && yarn deploy"]),
    },
    ["yarn run build", "yarn run test:ci"],
  ],
  ["uv", { "pyproject.toml": "[tool.pytest]", "uv.lock": "" }, ["uv run pytest"]],
  [
    "Ruff, where it is configured but not locked",
    { "pyproject.toml": "[tool.ruff]\n[tool.pytest]", "uv.lock": "" },
    ["uv run pytest"],
  ],
  ["a language that only CI knows", { [CI_FILE]: ci(["run: mix test"]) }, ["mix test"]],
  ["plain unittest", { "requirements.txt": "", "tests/test_a.py": "" }, ["python3 -m unittest discover -s tests"]],
  ["a Cargo workspace", { "Cargo.toml": "[workspace]\n" }, ["cargo test --workspace"]],
  ["a Makefile alone", { Makefile: "all:\ncheck: all\n" }, ["make check"]],
])("gates for %s", (_, files, commands) => {
  expect(proposeGates(aFolder(files).dir).map(({ command }) => command)).toEqual(commands);
});

test("projects one folder down get their own prefix, and a folder's name never becomes a command", () => {
  const web = scripts({ test: "node --test" })["package.json"];
  const folder = aFolder({
    "web/package.json": web,
    "examples/package.json": web,
    "a;b/package.json": web,
    "api/go.mod": "",
  });
  expect(detectProject(folder.dir)).toMatchObject({
    setup: "(cd web && npm install --no-package-lock) && (cd api && go mod download)",
    gates: [
      { pathPrefix: "web/", command: "cd web && npm test" },
      { pathPrefix: "api/", command: "cd api && go vet ./..." },
      { pathPrefix: "api/", command: "cd api && go test ./..." },
    ],
  });
});

test.each([
  ["pull_request", true],
  ["[push]", true],
  ["{ push: { branches: ['ralph/**'] } }", true],
  ["{ push: { branches: ['r**'] } }", true],
  ["{ push: { branches: ['*'] } }", false],
  ["{ push: { branches: ['**', '!ralph/*'] } }", false],
  ["{ push: { branches-ignore: ['ralph/**'] } }", false],
  ["{ push: { tags: ['v*'] } }", false],
  ["{ pull_request: { types: [closed] } }", false],
  ["workflow_dispatch", false],
])("a workflow on %s checks Ralph's work: %s", (on, checks) => {
  const folder = aFolder({ ...PROJECTS.go, [CI_FILE]: `on: ${on}\n` });
  expect(detectProject(folder.dir).ciWorkflows).toEqual(checks ? [CI_FILE] : []);
});
