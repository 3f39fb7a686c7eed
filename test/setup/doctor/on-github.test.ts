import { statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { clientFor as octokitFor } from "../../../src/cli/github.ts";
import { ledgerJson } from "../../../src/core/formats/ledger-text.ts";
import { recordRef } from "../../../src/core/formats/order.ts";
import { SETTINGS_FILE } from "../../../src/core/settings/settings.ts";
import { diagnose } from "../../../src/setup/doctor/diagnose.ts";
import { createLabels } from "../../../src/setup/github/labels.ts";
import { WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { PROJECTS } from "../../fixtures/setup/projects.ts";
import { clientFor } from "../../sandbox/client.ts";
import { PROJECT } from "../../sandbox/project.ts";
import { startSandbox } from "../../sandbox/sandbox.ts";
import { aLedger } from "../../report/ledgers.ts";
import { aFolder } from "../checkout.ts";

const sandbox = await startSandbox({ replicas: 0 });
afterAll(() => sandbox.close());
const { api, hub, tokens } = sandbox;

/** A repository that is set up soundly, on GitHub and in a checkout. */
async function aRepository(options = {}) {
  const folder = aFolder(PROJECTS.go);
  await folder.setUp(options);
  const at = { owner: "acme", repo: `shop-${hub.nextId()}` };
  const secrets = { ANTHROPIC_API_KEY: "dummy", RALPH_TOKEN: "dummy" };
  const repo = sandbox.addRepository({ name: at.repo, files: folder.files(), ralph: false, secrets });
  const remote = { github: await octokitFor(api, tokens.admin), at };
  const home = aFolder({});
  return {
    ...{ folder, repo, remote, home },
    admin: clientFor(api, repo.fullName, tokens.admin),
    async complaints(token?: string) {
      await createLabels(remote);
      const credentials = { token: token && (await octokitFor(api, token)), needs: { permissions: {}, events: [] } };
      return (await diagnose(folder.dir, { remote, credentials })).filter(({ level }) => level !== "note");
    },
    ralph: (args: string[], env = {}) =>
      execa(process.execPath, [join(PROJECT, "dist/cli.js"), ...args, "--repo", repo.fullName], {
        ...{ cwd: folder.dir, reject: false, extendEnv: false },
        env: { PATH: process.env.PATH, HOME: home.dir, GITHUB_API_URL: api, GITHUB_TOKEN: tokens.admin, ...env },
      }),
  };
}
type Repository = Awaited<ReturnType<typeof aRepository>>;

const ruleset =
  (include: string, type: string) =>
  ({ admin }: Repository) =>
    admin.ask("POST ~/rulesets", {
      name: type,
      enforcement: "active",
      conditions: { ref_name: { include: [include], exclude: [] } },
      rules: [{ type }],
    });

describe("the doctor, with a token,", () => {
  test.each<[string, (repository: Repository) => unknown, string]>([
    ["no model key", ({ repo }) => delete repo.secrets.ANTHROPIC_API_KEY, "no secret ANTHROPIC_API_KEY"],
    [
      "two keys that could pay",
      ({ repo }) => (repo.secrets.CLAUDE_CODE_OAUTH_TOKEN = "dummy"),
      "CLAUDE_CODE_OAUTH_TOKEN (a subscription)",
    ],
    ["nothing to write with", ({ repo }) => delete repo.secrets.RALPH_TOKEN, "no credential to write with"],
    ["half an App", ({ repo }) => (repo.secrets.RALPH_PRIVATE_KEY = "dummy"), "needs the variable RALPH_CLIENT_ID"],
    [
      "settings that were not pushed",
      ({ folder }) => folder.edit(SETTINGS_FILE, "task: 25", "task: 20"),
      "differs on main",
    ],
    ["a ruleset on every branch", ruleset("~ALL", "update"), "puts update on Ralph's branches"],
    ["required signatures with a personal token", ruleset("~DEFAULT_BRANCH", "required_signatures"), "must be signed"],
    [
      "a merge method that is off",
      ({ admin }) => admin.ask("PATCH ~", { allow_squash_merge: false }),
      "does not allow squash merges",
    ],
    [
      "a disabled worker",
      ({ admin }) => admin.ask("PUT ~/actions/workflows/ralph.yml/disable"),
      `${WORKER_FILE} is disabled`,
    ],
  ])("names %s", async (_, mistake, words) => {
    const repository = await aRepository();
    await mistake(repository);
    expect(await repository.complaints()).toMatchObject([
      { text: expect.stringContaining(words), fix: expect.any(String) },
    ]);
  });

  test("names a personal token that lacks a permission, or has expired", async () => {
    const { complaints } = await aRepository();
    const permissions = { ...hub.apps.ralph.permissions, actions: "none" };
    const { token } = hub.grant({ kind: "pat", account: hub.account("writer"), permissions });
    expect(await complaints(token)).toMatchObject([{ text: "RALPH_TOKEN lacks the permission Actions." }]);
    hub.tokens.delete(token);
    expect(await complaints(token)).toMatchObject([{ check: "token-refused" }]);
  });
});

describe("the command line", () => {
  test("sets up, creates the labels once, and the doctor exits with 1 until the files are pushed", async () => {
    const { ralph, folder, repo, admin } = await aRepository();
    await admin.ask("POST ~/labels", { name: "Ralph", color: "000000" });
    expect(await ralph(["doctor"])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("ANTHROPIC_API_KEY (billed by use) pays"),
    });

    const { stdout } = await ralph(["setup", "--force"]);
    expect(stdout).toMatch(/updated +\.github\/actions\/ralph\/.*Created 8 labels.*git push/s);
    expect(stdout).not.toContain("gh secret set");
    expect(repo.labels.filter(({ name }) => /^ralph/i.test(name))).toHaveLength(9);
    expect(folder.read(".github/actions/ralph/action.yml")).toContain("dist/action.js");

    const { sha } = await admin.ask(`GET ~/contents/${WORKER_FILE}`);
    await admin.ask(`DELETE ~/contents/${WORKER_FILE}`, { message: "Remove", sha });
    const doctor = await ralph(["doctor", "--json"]);
    expect(doctor.exitCode).toBe(1);
    expect(JSON.parse(doctor.stdout).findings[0]).toMatchObject({
      level: "error",
      text: `${WORKER_FILE} is not on main.`,
    });
  });

  test("registers an App through the manifest flow, and the doctor checks it with the saved key", async () => {
    const { ralph, home } = await aRepository({ mode: "app" });
    const setup = ralph(["setup", "--register-app", "--webhook-url", "https://ralph.example"]);
    const start = await new Promise<URL>((resolve, reject) => {
      setup.stdout.on("data", (text) =>
        String(text)
          .match(/http:\S+state=\w+/)
          ?.map((url) => resolve(new URL(url))),
      );
      void setup.then(({ stderr }) => reject(new Error(stderr)));
    });

    const page = await (await fetch(start)).text();
    const manifest = JSON.parse(/name="manifest" value="([^"]*)"/.exec(page)[1].replaceAll("&quot;", '"'));
    expect(page).toContain(`action="${api}/organizations/acme/settings/apps/new${start.search}"`);
    expect(manifest).toMatchObject({
      public: false,
      hook_attributes: { url: "https://ralph.example/api/github/webhooks" },
      default_permissions: { contents: "write", checks: "read" },
      default_events: expect.arrayContaining(["issues", "workflow_run"]),
    });
    expect((await fetch(`${manifest.redirect_url}?code=abc&state=stale`)).status).toBe(404);
    expect((await fetch(`${manifest.redirect_url}${start.search}&code=abc`)).status).toBe(200);

    const { stdout, exitCode } = await setup;
    const [, saved] = Object.entries(home.files()).find(([path]) => path.endsWith(".env"));
    const env = Object.fromEntries(
      saved
        .trim()
        .split("\n")
        .map((line) => line.split("=")),
    );
    expect(exitCode).toBe(0);
    expect(env).toMatchObject({ APP_ID: sandbox.appEnv.APP_ID, WEBHOOK_SECRET: hub.webhookSecret });
    expect(statSync(env.PRIVATE_KEY_PATH).mode & 0o777).toBe(0o600);
    expect(stdout).not.toMatch(new RegExp(`PRIVATE KEY|${hub.webhookSecret}`));

    const { permissions } = hub.apps.ralph;
    hub.apps.ralph.permissions = { ...permissions, actions: "read" };
    const { findings } = JSON.parse((await ralph(["doctor", "--json"], env)).stdout);
    hub.apps.ralph.permissions = permissions;
    expect(findings.filter(({ level }) => level === "error")).toMatchObject([
      { text: "The App lacks the permission actions: write." },
    ]);
  });

  test("reports from each task's latest record", async () => {
    const { ralph, admin, folder, repo } = await aRepository();
    const { sha: tree } = await admin.ask("POST ~/git/trees", {
      tree: [{ path: "a", mode: "100644", type: "blob", content: "a" }],
    });
    const blocked = { status: "blocked", reason: "CI failed.", costUsd: 2, seq: 10 } as const;
    for (const ledger of [
      aLedger(1, { status: "running", seq: 9 }),
      aLedger(1, blocked),
      aLedger(2, { costUsd: 1.5 }),
    ]) {
      const { sha } = await admin.ask("POST ~/git/commits", { message: ledgerJson(ledger), tree, parents: [] });
      await admin.ask("POST ~/git/refs", { ref: recordRef(ledger.task.key, ledger.seq), sha });
    }

    expect((await ralph(["status"])).stdout).toMatch(
      /^Needs a person\n +#1 +blocked.*CI failed\..*Finished\n +#2 +merged/s,
    );
    const report = JSON.parse((await ralph(["report", "--json", "--html", "report.html"])).stdout);
    expect(report).toMatchObject({ repo: repo.fullName, successRate: 0.5, costUsd: 3.5 });
    expect(folder.read("report.html")).toContain("$3.50");
  });

  test("says in one sentence that a token is refused", async () => {
    const { ralph } = await aRepository();
    expect(await ralph(["report"], { GITHUB_TOKEN: "expired" })).toMatchObject({
      exitCode: 1,
      stderr: "ralph: GitHub refused the token. Set GITHUB_TOKEN to a valid one, or run `gh auth login`.",
    });
  });
});

test("a cloud's missing variables are named, and no key is asked for", async () => {
  const { complaints, repo } = await aRepository({ cloud: "bedrock" });
  delete repo.secrets.ANTHROPIC_API_KEY;
  expect((await complaints()).map(({ check, fix }) => (check === "cloud-variable" ? fix : check))).toEqual([
    "Run `gh variable set AWS_ROLE_ARN`.",
    "Run `gh variable set AWS_REGION`.",
    "worker-oidc",
  ]);
});
