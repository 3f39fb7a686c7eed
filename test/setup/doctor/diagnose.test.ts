import { expect, test } from "vitest";
import { SETTINGS_FILE } from "../../../src/core/settings/settings.ts";
import { diagnose } from "../../../src/setup/doctor/diagnose.ts";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { CI_FILE, PROJECTS } from "../../fixtures/setup/projects.ts";
import { aFolder, type TestFolder } from "../checkout.ts";

type Mistake = [name: string, make: (folder: TestFolder) => void, words: string];

const GATE = "gates: [{ command: npm test }]";
const edit = (file: string, from: string | RegExp, to: string) => (folder: TestFolder) => folder.edit(file, from, to);
const settings = (text: string) => (folder: TestFolder) =>
  folder.write(SETTINGS_FILE, text.includes("gates") ? text : `${text}\n${GATE}`);

const ERRORS: Mistake[] = [
  ["a misspelt key", settings("agent: codex\nmaxAttemps: 2"), "line 2: unknown key `maxAttemps`"],
  ["a skill that is not there", settings("skills: [skills/tests]"), "skills/tests has no SKILL.md"],
  [
    "a task file that is not there",
    settings("loops: [{ name: a, cron: '7 0 * * *', tasks: todo.md }]"),
    "todo.md, which does not exist",
  ],
  ["no worker", (f) => f.remove(WORKER_FILE), "There is no .github/workflows/ralph.yml"],
  ["a worker that is not YAML", edit(WORKER_FILE, "name: Ralph", "name: [Ralph"), "is not a valid workflow"],
  ["a renamed input", edit(WORKER_FILE, "      order:\n", "      task:\n        default: x\n"), "input `order`"],
  ["a changed run name", edit(WORKER_FILE, /run-name.*/, ""), "`run-name`"],
  ["a renamed artifact", edit(WORKER_FILE, "ralph-result-", "result-"), "does not upload its result"],
  ["an upload that failures skip", edit(WORKER_FILE, "always() && ", ""), "partial work would be lost"],
  ["a worker that can write", edit(WORKER_FILE, "contents: read", "contents: write"), "may be able to write"],
  [
    "a worker with the default permissions",
    edit(WORKER_FILE, "permissions:\n  contents: read", ""),
    "may be able to write",
  ],
  [
    "a checkout that keeps its token",
    edit(WORKER_FILE, "persist-credentials: false", "fetch-depth: 0"),
    "leaves its token",
  ],
  [
    "the controller's token in the worker",
    edit(WORKER_FILE, "github.token", "secrets.RALPH_TOKEN"),
    "controller's credential",
  ],
  ["a new agent without its key", settings("agent: gemini"), "passes no GEMINI_API_KEY"],
  ["a job that ends before the agent", settings("iterationTimeout: 3h"), "ends after 120 minutes"],
  ["an Action without its code", (f) => f.remove(".github/actions/ralph/dist"), "missing or incomplete"],
  [
    "an Action that git ignores",
    (f) => (f.git("init", "-q"), f.remove(".github/actions/ralph/.gitignore")),
    "Git ignores",
  ],
  [
    "a controller with only GITHUB_TOKEN",
    edit(CONTROL_FILE, /steps\.app.*TOKEN/, "secrets.GITHUB_TOKEN"),
    "pushes start no CI",
  ],
  [
    "a controller that checks out the pull request",
    edit(CONTROL_FILE, /ref: .*/, ""),
    "may check out the agent's code",
  ],
  ["CI renamed since set-up", edit(CI_FILE, "name: CI", "name: Tests"), "does not wake when Tests ends"],
  ["CI on the default branch only", edit(CI_FILE, "  pull_request:\n", ""), "No CI workflow runs on Ralph's branches"],
];

const WARNINGS: Mistake[] = [
  ["no timer", (f) => f.remove(TIMER_FILE), "does not wake the control job"],
  [
    "a loop added since set-up",
    settings("loops: [{ name: tidy, cron: '0 2 * * *', prompt: Tidy. }]"),
    "the time of the loop tidy",
  ],
  [
    "CI that skips drafts",
    edit(CI_FILE, "    steps:", "    if: github.event.pull_request.draft == false\n    steps:"),
    "skips drafts",
  ],
  [
    "CI that holds a secret",
    edit(CI_FILE, "run: npm test", "{ run: npm test, env: { A: '${{ secrets.NPM_TOKEN }}' } }"),
    "with NPM_TOKEN",
  ],
  [
    "CI that hands on every secret",
    edit(CI_FILE, "jobs:", "jobs:\n  shared: { uses: ./x.yml, secrets: inherit }"),
    "every secret",
  ],
  ["no gate", settings("gates: []"), "There is no gate"],
  ["no toolchain", edit(WORKER_FILE, /- uses: actions.setup-node[^]*?false\n/, "\n"), "has no toolchain"],
  ["CI that can push", edit(CI_FILE, "contents: read", "contents: write"), "a token that can push"],
  [
    "CI that restarts on edits",
    edit(CI_FILE, "pull_request:", "pull_request: { types: [edited, synchronize] }"),
    "runs again",
  ],
  ["CI for some paths only", edit(CI_FILE, "pull_request:", "pull_request: { paths: [src/**] }"), "filtered by path"],
  ["a misspelt required check", settings("ci: { required: [tset] }"), "Did you mean `test`?"],
  ["a glob as a gate's prefix", settings("gates: [{ pathPrefix: 'src/**', command: a }]"), "may never run"],
  ["a variable that the worker lacks", settings("env: [DB_URL]"), "DB_URL, which the worker does not set"],
  ["a controller with no schedule", edit(CONTROL_FILE, /schedule:\n.*/, ""), "no loop starts"],
];

test.each([...ERRORS.map((row) => ["error", ...row]), ...WARNINGS.map((row) => ["warning", ...row])] as [
  string,
  ...Mistake,
][])("the doctor gives one %s, with its fix, for %s", async (level, _, make, words) => {
  const folder = aFolder(PROJECTS.npm);
  await folder.setUp();
  make(folder);
  expect(await diagnose(folder.dir)).toMatchObject([
    { level, text: expect.stringContaining(words), fix: expect.stringMatching(/\w/) },
  ]);
});

test("settings under another name are found", async () => {
  const folder = aFolder(PROJECTS.npm);
  await folder.setUp();
  folder.remove(SETTINGS_FILE);
  folder.write(".github/ralph.yaml", "");
  expect(await diagnose(folder.dir)).toMatchObject([{ check: "settings-misplaced" }, { check: "no-gate" }]);
});

test("CI for another base branch does not count", async () => {
  const folder = aFolder({ ...PROJECTS.go, [CI_FILE]: "on: { pull_request: { branches: [master] } }\n" });
  await folder.setUp();
  folder.git("init", "-q");
  folder.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  expect(await diagnose(folder.dir)).toMatchObject([{ level: "error", check: "ci-absent" }]);
});

test("a folder of several skills, and other ways to name a check, are no mistakes", async () => {
  const folder = aFolder({
    ...PROJECTS.go,
    [SETTINGS_FILE]: `skills: [skills]\nci: { required: [Test, test (24), CI / test, tes*] }\n${GATE}`,
    "skills/tests/SKILL.md": "",
  });
  await folder.setUp();
  expect(await diagnose(folder.dir)).toEqual([]);
});
