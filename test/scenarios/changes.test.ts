import fc from "fast-check";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { GIT_IDENTITY } from "../../src/worker/environment.ts";
import { githubToken } from "../core/guards/made-up.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { randomWork, reasonsFor, sh, treeByGit } from "../worker/random-work.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const BRANCH = "ralph/issue-1";
const CASES = fc.sample(randomWork({ withSettings: false }), {
  seed: Number(process.env.SEED ?? 3),
  numRuns: Number(process.env.RUNS ?? 3),
});

async function aTask(options) {
  const world = aRepositoryWithRalph(sandbox, { ci: "true", ...options });
  await world.maintainer.opensIssue("Do it", { labels: ["ralph"] });
  return world;
}

test.concurrent.each(CASES)(
  "random work %# is committed as git add -A would, or refused with the reason",
  async (work) => {
    const dir = join(sandbox.hub.dir, `random-${CASES.indexOf(work)}`);
    const env = { PATH: process.env.PATH, HOME: dir, ...GIT_IDENTITY };
    mkdirSync(dir);
    sh(`git init -qb main; echo 'Read me.' > README.md\n${work.prepare}`, dir, env);
    const expected = treeByGit(dir, work.edits, env);
    const world = await aTask({ from: dir, agent: `(${work.edits}); complete`, settings: { maxAttempts: 1 } });
    await world.until(() => world.head(BRANCH) || world.ledger()?.status === "blocked");

    if (!world.head(BRANCH)) {
      await world.until(() => world.comments().some(({ body }) => reasonsFor(work, expected).test(body)));
      return;
    }
    const { tree } = await world.maintainer.ask(`GET ~/git/trees/${world.head(BRANCH)}`);
    const entries = tree
      .filter(({ path }) => path !== ".github")
      .map(({ mode, type, sha, path }) => `${mode} ${type} ${sha}\t${path}`);
    expect(entries).toEqual(sh(`git -c core.quotePath=false ls-tree ${expected}`, `${dir}.copy`, env).split("\n"));
  },
);

test.concurrent("a conflict in a binary file stands until the builder acts on it", async () => {
  const world = await aTask({
    files: { "logo.png": "\0old" },
    agent: [
      String.raw`printf '\0agent' > logo.png; echo x > a.txt; hold person; complete`,
      "complete",
      "git checkout --theirs -- logo.png; complete",
    ],
  });
  await world.until(() => world.agentRuns().length);
  world.maintainer.pushes("main", { "logo.png": "\0person" });
  world.release("person");
  await world.reaches("ready");

  expect(world.file("logo.png", BRANCH)).toBe("\0person");
  expect(world.agentRuns()[2].prompt).toContain("These files still conflict: logo.png.");
});

test.concurrent("a secret that the base holds stops no edit or rename, and a new one is never published", async () => {
  const [old, fresh] = [githubToken(), `npm_${githubToken().slice(4)}`];
  const harmless = "echo more >> large.txt; mv small.txt moved.txt; complete";
  const world = await aTask({
    files: { "small.txt": `${old}\n`, "large.txt": `${old}\n${"a line\n".repeat(200_000)}` },
    agent: [`echo ${fresh} >> small.txt; complete`, harmless],
  });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.agentRuns()[1].prompt).toContain("`small.txt` holds what looks like an npm token");
  expect([world.commits().length, world.file("moved.txt", BRANCH)]).toEqual([1, `${old}\n`]);
});

test.concurrent("a merge may keep the secrets that either side already held", async () => {
  const [old, theirs] = [githubToken(), `npm_${githubToken().slice(4)}`];
  const world = await aTask({
    files: { "a.txt": `${old}\n` },
    agent: ["echo ours >> a.txt; hold person; complete", "sed -i '/^[<=>]/d' a.txt; complete"],
  });
  await world.until(() => world.agentRuns().length);
  world.maintainer.pushes("main", { "a.txt": `${old}\n${theirs}\n` });
  world.release("person");
  await world.reaches("ready");

  expect(world.file("a.txt", BRANCH)).toBe(`${old}\nours\n${theirs}\n`);
});

test.concurrent("of a change that is too large, what fits is published and the agent is told the rest", async () => {
  const world = await aTask({ agent: ["echo 1 > a.txt; truncate -s 11M big; complete", "echo 2 > b.txt; complete"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.changedFiles()).toEqual(["a.txt", "b.txt"]);
  expect(world.agentRuns()[1].prompt).toContain("big (over 10 MB)");
});
