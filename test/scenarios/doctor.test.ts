import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { CONTROL_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { ciWorkflow } from "../sandbox/actions/workflows.ts";
import { PROJECT } from "../sandbox/project.ts";
import { OLD } from "../sandbox/releases.ts";
import { PAT_PERMISSIONS } from "../sandbox/repository.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World, type WorldOptions } from "../sandbox/world.ts";

const [hosted, serverless] = await Promise.all([startSandbox(), startSandbox({ mode: "actions" })]);
afterAll(() => Promise.all([hosted.close(), serverless.close()]));

const SETTINGS = { setup: "touch installed", gates: [{ command: "test -f installed" }] };
const aRepository = (sandbox, options: WorldOptions = {}) =>
  aRepositoryWithRalph(sandbox, { ci: "true", settings: SETTINGS, ...options });

const doctor = ({ sandbox, repo }: World, flags: string[], env = {}) =>
  execa(process.execPath, [join(PROJECT, "dist/cli.js"), "doctor", "--live", "--repo", repo.fullName, ...flags], {
    ...{ reject: false, extendEnv: false, stdin: "ignore" },
    env: { PATH: process.env.PATH, GITHUB_API_URL: sandbox.api, GITHUB_TOKEN: sandbox.tokens.write, ...env },
  });

/** The lines that are neither good nor skipped, by check. */
async function problems(world: World, flags = [], env = {}) {
  const { stdout, stderr, exitCode } = await doctor(world, ["--yes", "--json", ...flags], env);
  expect(stderr).toBe("");
  const found = JSON.parse(stdout).findings.filter(({ fix }) => fix);
  expect(exitCode).toBe(found.some(({ level }) => level === "error") ? 1 : 0);
  return Object.fromEntries(found.map((one) => [one.check, `${one.level}: ${one.text} ${one.fix} ${one.output}`]));
}

const leftIn = ({ repo, agentRuns }: World) => [
  ...[...repo.git.refs.keys()].filter((ref) => !/^refs\/(heads\/main|pull\/)/.test(ref)),
  ...repo.issues.filter(({ state, pull, labels, comments }) => state === "open" || !pull || labels[0] || comments[0]),
  ...repo.artifacts.map(({ name }) => name),
  ...agentRuns(),
];

/** The App takes back a receipt that it wrote during the clean-up, before it answers that webhook. */
async function leftAtLastIn(world: World) {
  await world.until(() => world.deliveries().every(({ status }) => status !== undefined));
  return leftIn(world);
}

const edit = (world: World, path: string, from: string | RegExp, to: string) => {
  expect(world.file(path)).toMatch(from);
  world.admin.pushes("main", { [path]: world.file(path).replace(from, to) });
};

const addStep = (world: World, run: string) =>
  edit(world, WORKER_FILE, /(?=- name: Run the agent)/, `- { name: Toolchain, run: "${run}" }\n      `);

const tokenWith = ({ sandbox: { hub } }: World, permissions = {}, login = "writer") =>
  hub.grant({ kind: "pat", account: hub.account(login), permissions: { ...PAT_PERMISSIONS, ...permissions } }).token;

const ciOnPaths = (...paths: string[]) => {
  const workflow = { ...ciWorkflow("main", { command: "true" }), on: { pull_request: { paths } } };
  return { ci: undefined, runsWorkflows: true, files: { ".github/workflows/ci.yml": JSON.stringify(workflow) } };
};

const onEveryBranch = (type: string) => ({
  ...{ id: 1, enforcement: "active", conditions: { ref_name: { include: ["~ALL"] } } },
  rules: [{ type }],
});

const says = (pattern) => expect.stringMatching(pattern);

describe.concurrent("ralph doctor --live", () => {
  test("asks first, passes without a server, and leaves nothing behind", async () => {
    const world = aRepository(serverless, { controlToken: "pat" });
    expect(await doctor(world, [])).toMatchObject({ exitCode: 1, stderr: says("give --yes") });
    expect(world.repo.issues).toEqual([]);

    const { stdout, exitCode } = await doctor(world, ["--yes"], { RALPH_TOKEN: world.repo.secrets.RALPH_TOKEN });
    expect(stdout).toMatch(/^(ok .*\n){17}\nNo problems found\.$/);
    expect(stdout).toMatch(/Acting with RALPH_TOKEN[^]*woke the control job: (Ralph, CI|CI, Ralph)\./);
    expect([exitCode, leftIn(world)]).toEqual([0, []]);
  });

  test("passes with the App, which answers every kind of check and takes none of it for a task", async () => {
    const world = aRepository(hosted, {
      settings: { env: ["ANTHROPIC_API_KEY"], setup: "true", gates: [{ command: 'test -z "$ANTHROPIC_API_KEY"' }] },
      secrets: { ANTHROPIC_API_KEY: "dummy" },
      quirks: { enterpriseServer: true, lagMs: 500 },
    });
    // The worker looks for its order only once the App's first answers are there.
    const go = join(hosted.hub.dir, "go");
    addStep(world, `until test -f ${go}; do sleep 0.1; done`);
    const running = doctor(world, ["--yes"], hosted.appEnv);
    const { headSha } = await world.until(() => world.repo.issues[0]?.pull);
    await world.ciService.postsCheck(headSha, "lint", "success");
    await world.ciService.postsStatus(headSha, "coverage", "success");
    await world.until(() => leftIn(world).some((left) => /status-/.test(String(left))));
    writeFileSync(go, "");

    const { stdout } = await running;
    expect(stdout).toMatch(/^(ok .*\n){17}\nNo problems found\.$/);
    expect(/woke the App: (.*)\./.exec(stdout)[1].split(", ").sort()).toEqual(["CI", "Ralph", "coverage", "lint"]);
    expect(await leftAtLastIn(world)).toEqual([]);
    expect(world.requests().filter(({ path }) => /issues\/./.test(path))).toEqual([]);
  });

  test("cleans up after Ctrl-C, and after a run that was killed", async () => {
    const world = aRepository(hosted, { ci: "sleep 100", settings: { setup: "sleep 100" } });
    world.maintainer.pushes("ralph/doctor-notes", { "notes.txt": "A person's branch" });
    const inSetup = (run) => world.workerRuns()[run]?.jobs[0]?.log.some((line) => line.includes("$ sleep"));
    const stopped = async (run, signal) => {
      const running = doctor(world, ["--yes", "--json"]);
      await world.until(() => inSetup(run) && world.repo.issues[run]);
      running.kill(signal);
      return running;
    };
    await stopped(0, "SIGKILL");
    const { exitCode, stdout } = await stopped(1, "SIGINT");

    expect(exitCode).toBe(130);
    expect(JSON.parse(stdout).findings.at(-1)).toMatchObject({ level: "ok", text: says("1 earlier run") });
    await world.until(() => world.repo.runs.every((run) => run.branch === "main" || run.conclusion === "cancelled"));
    await world.until(() => leftIn(world).length === 1);
    expect(await leftAtLastIn(world)).toEqual(["refs/heads/ralph/doctor-notes"]);
  });

  // Assumptions that do not depend on each other are broken together, to save runs.
  test.each<[string, WorldOptions & { breaks?: (world: World) => unknown; flags?: string[] }, object]>([
    [
      "refs that lock nothing",
      { quirks: { overwritesRefs: true, ignoresBeforeOid: true } },
      { "ref-race": says("error: .* 3 won"), "compare-and-swap": says("error: .*undo a person's push") },
    ],
    [
      "rules against Ralph's refs and commits",
      {
        quirks: { noCustomRefs: true },
        breaks: ({ repo }) => repo.rulesets.push(onEveryBranch("required_signatures")),
      },
      { "ref-race": says("keep its record.*bypass"), "compare-and-swap": says("verified signatures.*bypass") },
    ],
    ["invalid settings", { settings: "maxAtempts: 2" }, { settings: says("error: .*maxAttempts") }],
    [
      "a disabled worker, no drafts and no CI",
      {
        ...{ ci: undefined, quirks: { noDrafts: true }, settings: { ci: { startDeadline: "1s" } } },
        breaks: ({ admin }) => admin.ask("PUT ~/actions/workflows/ralph.yml/disable"),
      },
      { dispatch: says("disabled.*Enable it"), "pull-request": says("warning"), "ci-starts": says("No check ran") },
    ],
    [
      "an Actions policy",
      { quirks: { forbiddenEvents: ["workflow_dispatch", "pull_request"] } },
      { runner: says("error: .*Actions policy"), "ci-starts": says("error: GitHub would not run CI") },
    ],
    [
      "no runner, and CI that needs an approval",
      { quirks: { noRunners: true, ciNeedsApproval: true }, flags: ["--timeout", "2s"] },
      { runner: says("No runner took .*runs-on"), "ci-starts": says("approval") },
    ],
    [
      "a broken toolchain, and CI that skips drafts",
      {
        ci: { command: "true", skipsDrafts: true },
        breaks: (world) => addStep(world, "exit 1"),
      },
      { toolchain: says('error: .*step "Toolchain"'), "ci-starts": says("warning: CI skipped test on a draft") },
    ],
    [
      "the first release's worker, which runs no agent, and a required check that never comes",
      { action: OLD, settings: { ci: { required: ["e2e"], startDeadline: "1s" } } },
      { order: says("older release.*setup --force"), "ci-passes": says("error: e2e must pass") },
    ],
    ["a full artifact quota", { quirks: { artifactQuotaFull: true } }, { artifact: says("quota.*Delete old") }],
    [
      "a failing setup, but not CI that watches one folder",
      { settings: { setup: "no-such-tool" }, ...ciOnPaths("src/**") },
      { setup: says("error: .*toolchain[^]*not found") },
    ],
    [
      "CI that no harmless file starts",
      { ralph: false, settings: { ci: { startDeadline: "1s" } }, ...ciOnPaths("**.go") },
      { dispatch: says("is missing"), "ci-starts": says("warning: All CI is filtered by path") },
    ],
  ])("names %s", async (_, { breaks, flags, ...options }, expected) => {
    const world = aRepository(hosted, options);
    await breaks?.(world);
    expect(await problems(world, flags)).toEqual(expected);
    expect(await leftAtLastIn(world)).toEqual([]);
  });

  test("names a missing worker, a red check, and webhooks that do not reach the App", async () => {
    const world = aRepository(hosted, { ralph: false, ci: undefined, quirks: { dropWebhooks: true } });
    const found = problems(world, ["--timeout", "5s"]);
    await world.ciService.postsStatus((await world.until(() => world.repo.issues[0]?.pull)).headSha, "lint", "failure");

    expect(await found).toEqual({
      dispatch: says("is missing.*ralph setup"),
      "ci-passes": says("warning: lint failed"),
      wake: says("error: The App did not answer the end of lint"),
    });
  });

  test("names a failing gate, CI that wakes no control job, and a secret that may only read", async () => {
    const gates = [{ command: "true" }, { pathPrefix: "api/", command: "echo no database; exit 1" }];
    const world = aRepository(serverless, { controlToken: "pat", settings: { gates } });
    world.repo.secrets.RALPH_TOKEN = tokenWith(world, { pull_requests: "read" });
    edit(world, CONTROL_FILE, ", CI]", "]");

    expect(await problems(world)).toEqual({
      gates: says("error: `echo no database; exit 1` failed[^]*no database"),
      wake: says("error: The end of CI started no control job.* Add CI to"),
      controller: says("error: .*RALPH_TOKEN may not write Pull requests"),
    });
  });

  test("names a control job that may not read statuses, and a branch that it may not delete", async () => {
    const world = aRepository(serverless, { controlToken: "pat" });
    edit(world, CONTROL_FILE, "statuses: read", "");
    world.repo.rulesets.push(onEveryBranch("deletion"));

    expect(await problems(world)).toEqual({
      controller: says("error: .*read commit statuses.*`statuses: read`"),
      "clean-up": says("error: Left behind: the branch ralph/doctor-"),
    });
  });

  test("makes nothing with a token that could not clean up", async () => {
    const world = aRepository(hosted);
    expect(await problems(world, [], { GITHUB_TOKEN: hosted.tokens.read })).toEqual({
      token: says("GITHUB_TOKEN may not write Contents"),
    });
    expect([await leftAtLastIn(world), world.repo.issues]).toEqual([[], []]);
  });
});

test.concurrent("the control job says what is wrong with RALPH_TOKEN", async () => {
  const world = aRepository(serverless, { controlToken: "pat", ci: undefined });
  for (const [token, words] of [
    ["github_pat_expired", "has expired"],
    [tokenWith(world, {}, "stranger"), `cannot see ${world.repo.fullName}`],
    [tokenWith(world, { issues: "none", actions: "read" }), "may not write Actions, Issues"],
  ]) {
    world.repo.secrets.RALPH_TOKEN = token;
    const [run] = world.firesCron();
    await world.until(() => world.repo.runs.every(({ conclusion }) => conclusion));
    expect(run.jobs[0].log.join("\n")).toMatch(new RegExp(`error.RALPH_TOKEN ${words}.*gh secret set RALPH_TOKEN`));
  }
  expect(world.repo.issues).toEqual([]);
});
