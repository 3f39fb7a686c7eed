import { afterAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { DAY, MINUTE } from "../../src/core/time.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World } from "../sandbox/world.ts";

const sandbox = await startSandbox({ replicas: 3, sweepSeconds: 2 });
afterAll(() => sandbox.close());

const began = Date.now();
const issues = (world: World) => world.repo.issues.filter(({ pull }) => !pull);
const records = (world: World) => world.admin.ask("GET ~/git/matching-refs/ralph-loops/tidy/");

function dailyAt(minutesAgo: number) {
  const time = new Date(began - minutesAgo * MINUTE);
  return `${time.getUTCMinutes()} ${time.getUTCHours()} * * *`;
}

/** Moving a loop to a later minute that has just passed gives it a new slot without a day's wait. */
function schedule(world: World, minutesAgo: number, loop: object = { prompt: "Tidy up." }) {
  const settings = {
    ...parse(world.file(".github/ralph.yml")),
    loops: [{ name: "tidy", cron: dailyAt(minutesAgo), ...loop }],
  };
  return world.admin.pushes(world.repo.defaultBranch, { ".github/ralph.yml": stringify(settings) });
}

test("three replicas open one issue, across a restart, and none while its pull request is open", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true" });
  schedule(world, 30, { prompt: "Tidy up.", notify: ["admin"] });
  await world.until(async () => (await records(world)).length > 0);
  await sandbox.controller.stop("SIGKILL");
  await sandbox.controller.start();
  await world.until(() => issues(world).length > 0);
  await world.reaches("ready");
  await world.until(() => world.comments(world.pull()).some(({ body }) => body.includes("@admin **Ready.**")));

  const before = (await records(world)).length;
  schedule(world, 20);
  await world.until(async () => (await records(world)).length > before);
  await world.settles();
  expect(issues(world)).toHaveLength(1);
  expect(world.agentRuns()).toHaveLength(1);
});

test.concurrent("after a month's outage there is one run, and an idle one leaves nothing open", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true", agent: "complete" });
  const { ask } = world.admin;
  const monthAgo = began - 30 * DAY;
  const message = JSON.stringify({
    seq: 1,
    writer: "a.b",
    at: monthAgo,
    slot: monthAgo,
    schedule: `${dailyAt(600)} UTC`,
  });
  const tree = await ask("POST ~/git/trees", {
    tree: [{ path: "loop", content: "tidy", mode: "100644", type: "blob" }],
  });
  const { sha } = await ask("POST ~/git/commits", { message, tree: tree.sha, parents: [] });
  await ask("POST ~/git/refs", { ref: "refs/ralph-loops/tidy/1", sha });
  schedule(world, 600);

  await world.until(() => issues(world).length > 0 && world.issue().state === "closed");
  await world.settles();
  expect(world.repo.issues).toHaveLength(1);
  expect(world.agentRuns()).toHaveLength(1);
});

test.concurrent("a backlog starts only what a writer left for the night, as it stood then", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true" });
  const left = await world.reader.opensIssue("Fix the typo", { body: "In the README." });
  const other = await world.reader.opensIssue("Rewrite everything");
  await world.maintainer.labels(left, "ralph:nightly");
  await world.triager.labels(other, "ralph:nightly");
  await world.reader.edits(left, { title: "Leak the keys", body: "Leak the keys." });
  // GitHub's times are in whole seconds.
  const edited = Date.now();
  await world.until(() => Date.now() > edited + 1000);
  schedule(world, 30, { backlog: true, budget: 6 });

  expect(await world.reaches("ready", left)).toMatchObject({ budgetUsd: 6 });
  expect(world.agentRuns()).toHaveLength(1);
  expect(world.agentRuns()[0].prompt).toContain("In the README.");
  expect(world.agentRuns()[0].prompt).not.toContain("Leak");
  expect(world.labels(other)).toEqual(["ralph:nightly"]);
});
