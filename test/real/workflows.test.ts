import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { PINS } from "../../src/setup/workflows/pins.ts";
import { CLOUD_NAMES, cloudEnv } from "../../src/setup/workflows/cloud.ts";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { controlWorkflow } from "../../src/setup/workflows/control.ts";
import { TIMER_WORKFLOW } from "../../src/setup/workflows/timer.ts";
import { workerWorkflow } from "../../src/setup/workflows/worker.ts";
import { PROJECT } from "../sandbox/project.ts";
import { startSandbox, type SandboxOptions } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { aFolder, CONDA_BIN } from "./tools.ts";

const PUBLISHED = `acme/ralph@${"a".repeat(40)}`;
const PATH = `${CONDA_BIN}:/usr/bin:/bin`;

async function aCheckout(files: Record<string, string>) {
  const dir = aFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  const inside = execa({ cwd: dir, env: { PATH, HOME: aFolder() }, extendEnv: false, reject: false, all: true });
  await inside`git init --quiet`;
  return { dir, inside };
}

describe("actionlint and zizmor", () => {
  const generated = (action: string, enterprise = false) => ({
    [WORKER_FILE]: workerWorkflow({ action, enterprise, toolchain: [`- uses: ${PINS.go}\n  with: { cache: false }`] }),
    [CONTROL_FILE]: controlWorkflow({
      action,
      ciWorkflows: ["CI"],
      repositories: ["acme/other"],
      enterprise,
      loops: [{ cron: "@weekly", timezone: "Europe/Berlin" }],
    }),
    [TIMER_FILE]: TIMER_WORKFLOW,
  });
  const copy = {
    ".github/actions/ralph/action.yml": readFileSync(join(PROJECT, "action.yml"), "utf8"),
    ".github/actions/ralph/dist/action.js": "",
  };
  const folder = join(PROJECT, ".github/workflows");
  const own = readdirSync(folder).map((name) => [
    `.github/workflows/${name}`,
    readFileSync(join(folder, name), "utf8"),
  ]);

  test.each([
    ["both workflows, with a published Action", generated(PUBLISHED)],
    ["both workflows, with a copy of the Action", { ...generated("./.github/actions/ralph"), ...copy }],
    ["both workflows, for Enterprise Server", generated(PUBLISHED, true)],
    ...CLOUD_NAMES.map((cloud) => [
      `a worker that installs Kiro and signs in to ${cloud}`,
      {
        [WORKER_FILE]: workerWorkflow({ action: PUBLISHED, cloud, installs: ["kiro"], env: cloudEnv(cloud, "claude") }),
      },
    ]),
    ["this project's own workflows", Object.fromEntries(own)],
  ])("pass %s", async (_, files) => {
    const { inside } = await aCheckout(files);
    // `cache-mode` is newer than actionlint.
    const lint = await inside`actionlint -ignore ${'unexpected key "cache-mode"'}`;
    expect(lint.exitCode, lint.all).toBe(0);
    const audit = await inside`zizmor --offline --strict-collection .`;
    expect(audit.exitCode, audit.all).toBe(0);
  });
});

describe("under act, on Node 24", () => {
  /** act's arguments. Published actions are local folders, and the upload copies its file to `$UPLOADS`. */
  async function actOn(workflow: string) {
    const composite = (run: string) => `runs:\n  using: composite\n  steps:\n    - { shell: bash, run: '${run}' }\n`;
    const { dir } = await aCheckout({
      "workflow.yml": workflow,
      "upload/action.yml": `inputs:\n  path: {}\n${composite('cp "${{ inputs.path }}" "$UPLOADS"')}`,
      "unused/action.yml": composite("exit 1"),
      "ralph/action.yml": readFileSync(join(PROJECT, "action.yml"), "utf8"),
      ...Object.fromEntries(
        ["action.js", "control.js", "package.json"].map((name) => [
          `ralph/dist/${name}`,
          readFileSync(join(PROJECT, "dist", name), "utf8"),
        ]),
      ),
    });
    const actions = { [PUBLISHED]: "ralph", [PINS.upload]: "upload", [PINS.appToken]: "unused" };
    return [
      ...["workflow_dispatch", "-W", join(dir, "workflow.yml"), "-P", "ubuntu-latest=-self-hosted"],
      ...["--action-offline-mode", "--no-cache-server"],
      ...Object.entries(actions).flatMap(([pin, name]) => [
        "--local-repository",
        `${pin.split(" ")[0]}=${join(dir, name)}`,
      ]),
    ];
  }

  async function aSandbox(options?: SandboxOptions) {
    const sandbox = await startSandbox(options);
    onTestFinished(() => sandbox.close());
    return sandbox;
  }

  test("the worker workflow carries a task to ready", async () => {
    // act refuses the key `cache-mode`, which is newer than it is.
    const args = await actOn(workerWorkflow({ action: PUBLISHED }).replace("cache-mode: none", ""));
    const passed = ["SERVER_URL", "REPOSITORY", "RUN_ID", "RUN_ATTEMPT"].map(
      (name) => `--env GITHUB_${name}=$GITHUB_${name}`,
    );
    // The sandbox's runner only hands each dispatch to act, and its result back.
    const relay = `name: Ralph
run-name: "Ralph \${{ inputs.order }}"
on: { workflow_dispatch: { inputs: { order: { required: true } } } }
jobs:
  work:
    runs-on: ubuntu-latest
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - run: >-
          env -i PATH=${PATH} HOME=$HOME act ${args.join(" ")} ${passed.join(" ")}
          --input order=\${{ inputs.order }} -s GITHUB_TOKEN=\${{ github.token }} --env UPLOADS=$GITHUB_WORKSPACE
      - { uses: actions/upload-artifact@v7, with: { name: ralph-result-1, path: result.json } }
`;
    const world = aRepositoryWithRalph(await aSandbox(), {
      files: { [WORKER_FILE]: relay },
      ci: "true",
      agent: "$(readlink /proc/$(ps -o ppid= -p $(ps -o sid= -p $$) | xargs)/exe) --version > node.txt; complete",
    });

    await world.maintainer.opensIssue("Say which Node runs the Action", { labels: ["ralph"] });

    expect(await world.reaches("ready")).toMatchObject({ iteration: 1 });
    expect(world.file("node.txt", "ralph/issue-1")).toMatch(/^v24\./);
  });

  test("the control job carries a task to ready", async () => {
    const sandbox = await aSandbox({ replicas: 0 });
    const world = aRepositoryWithRalph(sandbox, { ci: "true" });
    const { token } = sandbox.hub.grantInstallation(world.repo.owner.login);
    // It may write nothing, as in the first release's workflows.
    const { actions } = sandbox.hub.apps;
    const job = sandbox.hub.grant({
      kind: "actions",
      account: actions.bot,
      app: actions,
      permissions: { metadata: "read" },
    });
    const { inside } = await aCheckout({});
    const args = [
      ...(await actOn(controlWorkflow({ action: PUBLISHED, ciWorkflows: ["CI"] }))),
      ...["-s", `GITHUB_TOKEN=${job.token}`, "-s", `RALPH_TOKEN=${token}`, "--env", "RALPH_PACING=off"],
      ...["--env", `GITHUB_API_URL=${sandbox.api}`, "--env", `GITHUB_REPOSITORY=${world.repo.fullName}`],
    ];
    await world.maintainer.opensIssue("Do it", { labels: ["ralph"] });

    await world.until(async () => {
      const { exitCode, all } = await inside`act ${args}`;
      expect(exitCode, all).toBe(0);
      await sandbox.runner.idle();
      return world.ledger()?.status === "ready";
    });

    expect([world.agentRuns().length, world.changedFiles()]).toEqual([1, ["done.txt"]]);
    expect(world.labels()).toContain("ralph:ready");
  });
});
