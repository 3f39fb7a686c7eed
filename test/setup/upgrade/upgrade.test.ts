import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { SETTINGS_FILE } from "../../../src/core/settings/settings.ts";
import { CONTROL_FILE, WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { TOOLCHAIN_END } from "../../../src/setup/workflows/worker.ts";
import { PROJECTS } from "../../fixtures/setup/projects.ts";
import { cliOf, OLD } from "../../sandbox/releases.ts";
import { aFolder, type TestFolder } from "../checkout.ts";

const outcomes = ({ files }) => Object.fromEntries(files.map(({ name, outcome }) => [name, outcome]));
const stepEnv = (folder: TestFolder) => folder.work().steps.find(({ id }) => id === "ralph").env;

const EDITS: [file: string, from: string | RegExp, to: string][] = [
  [WORKER_FILE, /timeout-minutes: \d+/, "timeout-minutes: 70 # We are quick."],
  [WORKER_FILE, "    steps:", "    services: { db: { image: postgres } }\n    steps:"],
  [WORKER_FILE, /checkout@.*/, "checkout@v9"],
  [WORKER_FILE, TOOLCHAIN_END, `- run: |\n          make tools\n      ${TOOLCHAIN_END}`],
  [
    WORKER_FILE,
    "\n\n      - name: Hand",
    "\n          MODE: quick\n          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}\n\n      - name: Hand",
  ],
  [CONTROL_FILE, "timeout-minutes: 30", "timeout-minutes: 20"],
  [CONTROL_FILE, /runs-on: .*/, "runs-on: ubuntu-slim"],
  [CONTROL_FILE, "GITHUB_TOKEN: ${{ github.token }}", "GITHUB_TOKEN: ${{ github.token }}\n          LOG_LEVEL: debug"],
];

function expectEdits(folder: TestFolder) {
  for (const [file, , to] of EDITS) expect(folder.read(file)).toContain(to.split("\n\n")[0]);
}

describe("edited workflows", () => {
  async function edited() {
    const folder = aFolder(PROJECTS.go);
    await folder.setUp();
    for (const edit of EDITS) folder.edit(...edit);
    return folder;
  }

  test("are unchanged when Ralph has nothing to change, and kept without --force when it has", async () => {
    const folder = await edited();
    const before = folder.files();
    await folder.setUp({ force: true });
    expect(folder.files()).toEqual(before);
    expect(outcomes(await folder.setUp({ agent: "kiro" }))).toMatchObject({ [WORKER_FILE]: "kept" });
    expect(folder.read(WORKER_FILE)).toBe(before[WORKER_FILE]);
  });

  test("follow the settings with --force, and keep every edit and their line ends", async () => {
    const folder = await edited();
    folder.write(WORKER_FILE, folder.read(WORKER_FILE).replaceAll("\n", "\r\n"));
    folder.write(
      SETTINGS_FILE,
      "agent: kiro\nenv: [DB_URL]\nloops: [{ name: a, cron: '0 2 * * *', prompt: Tidy }]\nadopt: [bot]\n",
    );

    await folder.setUp({ force: true });

    expect(folder.read(WORKER_FILE)).not.toMatch(/[^\r]\n/);
    folder.write(WORKER_FILE, folder.read(WORKER_FILE).replaceAll("\r", ""));
    expect(Object.keys(stepEnv(folder))).toEqual(["MODE", "NPM_TOKEN", "KIRO_API_KEY", "DB_URL"]);
    expect(parse(folder.read(CONTROL_FILE)).on.schedule).toContainEqual({ cron: "0 2 * * *" });
    expect(parse(folder.read(CONTROL_FILE)).jobs.control.if).toContain("workflow_run.actor.type == 'Bot'");
    expectEdits(folder);
    expect(new Set(Object.values(outcomes(await folder.setUp({ force: true }))))).toEqual(new Set(["unchanged"]));
  });

  test("that no longer run Ralph stop --force", async () => {
    const folder = await edited();
    folder.edit(WORKER_FILE, "name: Ralph", "name: [Ralph");
    const before = folder.files();
    await expect(folder.setUp({ force: true, agent: "kiro" })).rejects.toThrow("is not a workflow that runs Ralph");
    expect(folder.files()).toEqual(before);
  });
});

test("the control workflow follows the loops and `repos`, and keeps a time of the user's own", async () => {
  const folder = aFolder(PROJECTS.go);
  async function timesAfter(settings: string) {
    folder.write(SETTINGS_FILE, settings);
    await folder.setUp();
    return parse(folder.read(CONTROL_FILE)).on.schedule.slice(1);
  }
  const loopAt = (cron: string) => `loops: [{ name: a, cron: "${cron}", timezone: Asia/Tokyo, prompt: Tidy }]\n`;
  const own = { cron: "*/30 * * * *" };
  await timesAfter(`${loopAt("0 2 * * *")}repos: [acme/other]\n`);
  expect(folder.read(CONTROL_FILE)).toContain(",other");
  folder.edit(CONTROL_FILE, "  workflow_dispatch:", `    - cron: "${own.cron}"\n  workflow_dispatch:`);

  expect(await timesAfter(loopAt("0 2 * * *"))).toEqual([{ cron: "0 2 * * *", timezone: "Asia/Tokyo" }, own]);
  expect(folder.read(CONTROL_FILE)).not.toContain(",other");
  expect(await timesAfter(loopAt("0 3 * * *"))).toEqual([own, { cron: "0 3 * * *", timezone: "Asia/Tokyo" }]);
  expect(await timesAfter("")).toEqual([own]);
});

describe("workflows that 461a3d5 wrote", () => {
  function old(flags: string[] = [], files = {}) {
    const folder = aFolder({ ...PROJECTS.go, ...files });
    const home = aFolder({}).dir;
    const [node, cli] = cliOf(home, OLD);
    folder.git("init", "--quiet");
    execFileSync(node, [cli, "setup", "--yes", ...flags], {
      cwd: folder.dir,
      env: { PATH: process.env.PATH, HOME: home },
    });
    return folder;
  }

  test.each([
    ["by default", [], {}],
    [
      "for Enterprise Server",
      ["--enterprise", "--runner", "self-hosted,linux", "--action", "acme/ralph@v1"],
      { enterprise: true, runner: ["self-hosted", "linux"], action: "acme/ralph@v1" },
    ],
  ])("%s become what this release writes", async (_, flags, options) => {
    const settings = { [SETTINGS_FILE]: "repos: [acme/other]\nenv: [DB_URL]\n" };
    const [folder, fresh] = [old(flags, settings), aFolder({ ...PROJECTS.go, ...settings })];
    await fresh.setUp(options);

    expect(outcomes(await folder.setUp())).toMatchObject({ [CONTROL_FILE]: "kept" });
    await folder.setUp({ force: true });

    expect(folder.read(CONTROL_FILE)).toBe(fresh.read(CONTROL_FILE));
    const withoutToolchain = (one: TestFolder) => one.read(WORKER_FILE).replace(/# --- Your[^]*# --- End/, "");
    expect(withoutToolchain(folder)).toBe(withoutToolchain(fresh));
  });

  test("are upgraded with every edit", async () => {
    const folder = old();
    for (const edit of EDITS) folder.edit(...edit);

    await folder.setUp({ force: true });

    expectEdits(folder);
    expect(parse(folder.read(CONTROL_FILE)).on.workflow_run.workflows).toContain("Ralph timer");
  });

  test("stay as they are, with every other file, when an edit conflicts", async () => {
    const folder = old();
    folder.edit(CONTROL_FILE, "17 * * * *", "*/30 * * * *");
    const before = folder.files();

    await expect(folder.setUp({ force: true, agent: "kiro" })).rejects.toThrow(
      /^Nothing was changed[^]*ralph-control.yml[^]*<<< yours\n.*\*\/30[^]*>>> Ralph's/,
    );

    expect(folder.files()).toEqual(before);
  });
});
