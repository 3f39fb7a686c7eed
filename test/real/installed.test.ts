import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { PROJECTS } from "../fixtures/setup/projects.ts";
import { PROJECT } from "../sandbox/project.ts";
import { startSandbox, type SandboxOptions } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { aFolder } from "../setup/checkout.ts";

const scratch = mkdtempSync(join(tmpdir(), "ralph-installed-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// An empty cache and no network: the package must need nothing else.
const env = { PATH: process.env.PATH, HOME: scratch, npm_config_offline: "true", npm_config_engine_strict: "true" };
const inside = (cwd: string, more = {}) => execa({ cwd, env: { ...env, ...more }, extendEnv: false });

const SOURCES = {
  async "a packed tarball"() {
    const { stdout } = await inside(PROJECT)`npm pack --silent --pack-destination ${scratch}`;
    return join(scratch, stdout);
  },
  /** The working tree as it would be committed, fresh bundles included. */
  async "a git URL"() {
    const clone = join(scratch, "clone");
    const { stdout } = await inside(PROJECT)`git ls-files -z --cached --others --exclude-standard`;
    for (const file of stdout.split("\0").filter((name) => name && existsSync(join(PROJECT, name))))
      cpSync(join(PROJECT, file), join(clone, file));
    const git = inside(clone);
    await git`git init --quiet`;
    await git`git add --all`;
    await git`git -c user.name=Test -c user.email=test@localhost commit --quiet --message Release`;
    return `git+${pathToFileURL(clone)}`;
  },
};

async function install(source: string): Promise<string> {
  const prefix = mkdtempSync(join(scratch, "prefix-"));
  await inside(prefix)`npm install --prefix ${prefix} ${source}`;
  expect(readdirSync(join(prefix, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["ralph-loop"]);
  return join(prefix, "node_modules/.bin/ralph");
}

async function aSandbox(options: SandboxOptions) {
  const sandbox = await startSandbox(options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

test.each(Object.keys(SOURCES))("installed from %s, `ralph serve` carries a task through red CI", async (kind) => {
  const ralph = await install(await SOURCES[kind]());
  const sandbox = await aSandbox({ command: [ralph] });
  const world = aRepositoryWithRalph(sandbox, {
    ci: "! grep -s broken answer.txt",
    agent: ["echo broken > answer.txt; cost 0.25; complete", "echo 42 > answer.txt; cost 0.5; complete"],
  });

  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.file("answer.txt", "ralph/issue-1")).toBe("42\n");
  const asReader = inside(scratch, { GITHUB_API_URL: sandbox.api, GITHUB_TOKEN: sandbox.tokens.read });
  const { stdout } = await asReader`${ralph} status --json --repo ${world.repo.fullName}`;
  expect(JSON.parse(stdout).tasks).toMatchObject([{ title: "Find the answer", status: "ready", costUsd: 0.75 }]);
});

test("what the installed `ralph setup` writes carries a task with no server and no published Action", async () => {
  const ralph = await install(await SOURCES["a packed tarball"]());
  const folder = aFolder({ ...PROJECTS.npm });
  folder.remove(".github");
  const agent = 'echo 42 > answer.txt; echo "<promise>COMPLETE</promise>"';
  await inside(folder.dir)`${ralph} setup --agent-command ${agent} --ci CI`;
  folder.git("init", "--quiet", "--initial-branch=main");
  folder.git("add", "--all");
  folder.git("commit", "--quiet", "--message=Add Ralph");
  const written = folder.read(".github/ralph.yml").replace(/^proof:\n.*/m, "");
  const settings = `${written}ci: { settle: 0s }\nreview: { when: never }\n`;
  const world = aRepositoryWithRalph(await aSandbox({ mode: "actions" }), {
    from: folder.dir,
    ralph: false,
    settings,
    ci: "npm test",
  });

  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1, iteration: 1 });
  expect(world.changedFiles()).toEqual(["answer.txt"]);
  await world.settles();
  expect(world.controlJobs().length).toBeLessThanOrEqual(3);
});
