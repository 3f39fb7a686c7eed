import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { NO_PROMPTS } from "../../src/cli/prompts.ts";
import { SETTINGS_FILE } from "../../src/core/settings/settings.ts";
import { diagnose } from "../../src/setup/doctor/diagnose.ts";
import { nextSteps } from "../../src/setup/next-steps.ts";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { CI_FILE, PROJECTS } from "../fixtures/setup/projects.ts";
import { aFolder } from "./checkout.ts";

const outcomes = ({ files }) => Object.fromEntries(files.map(({ name, outcome }) => [name, outcome]));

const GUESSED = {
  npm: { setup: "npm ci", gates: ["npm run lint", "npm test"], toolchain: [{ with: { "node-version": "lts/*" } }] },
  pnpm: {
    setup: "pnpm install --frozen-lockfile",
    gates: ["packages/api/: cd packages/api && pnpm run test", "packages/web/: cd packages/web && pnpm run test"],
    toolchain: [{ with: { "node-version-file": ".nvmrc" } }, { run: "npm install --global pnpm@10.18.0" }],
  },
  python: {
    setup: "python3 -m pip install -e '.[dev]' ruff pytest",
    gates: ["python3 -m ruff check .", "python3 -m pytest"],
    toolchain: [{ with: { "python-version": "3.x" } }],
  },
  go: {
    setup: "go mod download",
    gates: ["go vet ./...", "go test ./..."],
    toolchain: [{ with: { "go-version-file": "go.mod" } }],
  },
  rust: {
    setup: "cargo fetch --locked",
    gates: ["cargo test"],
    toolchain: [{ run: expect.stringContaining("rustup toolchain install stable") }],
  },
};

function withoutCi(kind: string) {
  const folder = aFolder(PROJECTS[kind]);
  folder.remove(CI_FILE);
  return folder;
}

test.each(Object.keys(PROJECTS))("with no CI, a %s repository is set up from its lock files", async (kind) => {
  const folder = withoutCi(kind);
  const { settings } = await folder.setUp();

  expect({
    setup: settings.setup,
    gates: settings.gates.map(({ pathPrefix, command }) => (pathPrefix ? `${pathPrefix}: ${command}` : command)),
    toolchain: folder.work().steps.slice(1, -3),
  }).toMatchObject(GUESSED[kind]);
});

test.each(Object.keys(PROJECTS))(
  "a %s repository gets a set-up that the doctor passes, and a second run changes nothing",
  async (kind) => {
    const folder = aFolder(PROJECTS[kind]);
    await folder.setUp();

    expect(parse(folder.read(CONTROL_FILE)).on.workflow_run.workflows).toEqual(["Ralph", "Ralph timer", "CI"]);
    expect(await diagnose(folder.dir)).toEqual([]);

    const before = folder.files();
    expect(new Set(Object.values(outcomes(await folder.setUp({ force: true }))))).toEqual(new Set(["unchanged"]));
    expect(folder.files()).toEqual(before);
  },
);

test.each([
  ["npm", "npm test"],
  ["python", "python3 -m pytest"],
  ["go", "go test ./..."],
  ["pnpm", "(cd packages/api && pnpm run test) && (cd packages/web && pnpm run test)"],
])(
  "in a %s repository the proof is proposed from the test gates, and as a comment for an App",
  async (kind, command) => {
    expect((await withoutCi(kind).setUp()).settings.proof.command).toBe(command);

    const hosted = withoutCi(kind);
    await hosted.setUp({ mode: "app" });
    expect(parse(hosted.read(SETTINGS_FILE))).not.toHaveProperty("proof");
    expect(parse(hosted.read(SETTINGS_FILE).replace(/^# (?=proof| )/gm, "")).proof).toEqual({ command });
  },
);

test("no proof is proposed when no gate runs tests", async () => {
  const folder = aFolder(PROJECTS.npm);
  await folder.setUp({ gates: [{ pathPrefix: "", command: "npm run lint && test -f dist/index.js" }] });
  expect(folder.read(SETTINGS_FILE)).not.toContain("proof");
});

describe("the worker", () => {
  test("can only read, runs where CI does, and gets only its own agent's keys", async () => {
    const folder = aFolder(PROJECTS.npm);
    await folder.setUp({ agent: "gemini" });
    const work = folder.work();
    expect(parse(folder.read(WORKER_FILE)).permissions).toEqual({ contents: "read" });
    expect(work).toMatchObject({ "runs-on": "ubuntu-24.04", "cache-mode": "none" });
    expect(Object.keys(work.steps.at(-3).env)).toEqual(["GEMINI_API_KEY", "GOOGLE_API_KEY"]);
    for (const { uses } of work.steps) expect(uses).toMatch(/@[\da-f]{40}$|^\.\/\.github\/actions\/ralph$/);
  });

  test("follows existing settings: each role's agent, `env` and the time-out", async () => {
    const text = "agent: opencode\nroles: { reviewer: { agent: kiro } }\nenv: [DB_URL]\niterationTimeout: 3h\n";
    const folder = aFolder({ [SETTINGS_FILE]: text });
    await folder.setUp();
    expect(Object.keys(folder.work().steps.at(-3).env)).toEqual(["ANTHROPIC_API_KEY", "KIRO_API_KEY", "DB_URL"]);
    expect(folder.work()["timeout-minutes"]).toBe(195);
    expect(folder.read(SETTINGS_FILE)).toBe(text);
  });

  test("on Enterprise Server uses the older artifact action and the server's own runners", async () => {
    const folder = aFolder({});
    await folder.setUp({ enterprise: true });
    await folder.setUp({ force: true });
    expect(folder.read(WORKER_FILE)).toMatch(/upload-artifact@\w{40} # v3/);
    expect(folder.work()).not.toHaveProperty("cache-mode");
    expect(parse(folder.read(CONTROL_FILE)).jobs.control["runs-on"]).toBe("self-hosted");
  });
});

describe("the Action", () => {
  test("is copied so that git takes it even where `dist` is ignored", async () => {
    const folder = aFolder(PROJECTS.npm);
    await folder.setUp();
    folder.git("init", "-q");
    expect(folder.git("ls-files", "--others", "--exclude-standard")).toContain(".github/actions/ralph/dist/action.js");
  });

  test("is not copied when a published one is named, and a later run remembers that and the mode", async () => {
    const folder = aFolder({});
    await folder.setUp({ mode: "app", action: "acme/ralph@v1" });
    await folder.setUp({ force: true });
    expect(Object.keys(folder.files()).sort()).toEqual([SETTINGS_FILE, WORKER_FILE]);
    expect(folder.work().steps.at(-3).uses).toBe("acme/ralph@v1");
  });
});

describe("a user's edits", () => {
  test.each(["# Mine.\nmaxAttempts: 5\n", "# Mine.\n", "# Mine.\n---\n"])(
    "to %j stay when a flag sets another key",
    async (text) => {
      const folder = aFolder({ [SETTINGS_FILE]: text });
      await folder.setUp({ agent: "codex" });
      expect(parse(folder.read(SETTINGS_FILE))).toEqual({ ...parse(text), agent: "codex" });
      expect(folder.read(SETTINGS_FILE)).toContain("# Mine.");
    },
  );

  test("are not imagined where git has only changed the line ends", async () => {
    const folder = aFolder(PROJECTS.npm);
    await folder.setUp();
    for (const [path, text] of Object.entries(folder.files())) folder.write(path, text.replaceAll("\n", "\r\n"));
    expect(new Set(Object.values(outcomes(await folder.setUp())))).toEqual(new Set(["unchanged"]));
  });
});

test("a flag changes workflows that nobody has edited, without --force", async () => {
  const folder = aFolder(PROJECTS.go);
  await folder.setUp();
  const done = await folder.setUp({ agent: "kiro", mode: "app" });
  expect(Object.keys(folder.work().steps.at(-3).env)).toEqual(["KIRO_API_KEY"]);
  expect(nextSteps(done, { labelled: true }).flat()).toContain(`git rm --ignore-unmatch ${CONTROL_FILE} ${TIMER_FILE}`);
});

test("answers in a terminal win over the proposals", async () => {
  const folder = aFolder(PROJECTS.npm);
  const { settings, mode } = await folder.setUp(
    {},
    {
      ...NO_PROMPTS,
      choose: async (_, choices) => choices[1],
      confirm: async (question) => !question.includes("lint"),
    },
  );
  expect(mode).toBe("app");
  expect(settings).toMatchObject({ agent: "codex", gates: [{ command: "npm test" }] });
});

test("a workflow's odd name is woken on as it is, run after run", async () => {
  const folder = aFolder({ [CI_FILE]: "name: 'C++: \"all\" [fast]'\non: [push]\n" });
  await folder.setUp();
  await folder.setUp({ force: true });
  expect(parse(folder.read(CONTROL_FILE)).on.workflow_run.workflows).toEqual([
    "Ralph",
    "Ralph timer",
    'C\\+\\+: "all" \\[fast\\]',
  ]);
});

test("broken settings stop it before anything is written", async () => {
  const folder = aFolder({ [SETTINGS_FILE]: "agnet: codex\n" });
  await expect(folder.setUp()).rejects.toThrow(/line 1: unknown key `agnet`/);
  expect(Object.keys(folder.files())).toEqual([SETTINGS_FILE]);
});
