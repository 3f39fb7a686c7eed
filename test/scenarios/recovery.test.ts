import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox({ sweepSeconds: 3 });
afterAll(() => sandbox.close());

const RED_THEN_GREEN = { ci: "grep good a.txt", agent: ["echo bad > a.txt; complete", "echo good > a.txt; complete"] };

async function aTask(options) {
  const world = aRepositoryWithRalph(sandbox, options);
  await world.maintainer.handsToRalph(await world.maintainer.opensIssue("Write a.txt"));
  return world;
}

test("killed in mid-task, the App finishes after a restart with no extra run, and repairs a wiped body", async () => {
  const world = await aTask({
    ...RED_THEN_GREEN,
    agent: ["echo bad > a.txt; complete", "hold second; echo good > a.txt; complete"],
  });
  await world.until(() => world.agentRuns().length === 2 && world.ledger().attempt === 2);

  await sandbox.controller.stop("SIGKILL");
  await world.maintainer.edits(world.pull(), { body: "" });
  world.release("second");
  await world.until(() => world.workerRuns().every(({ status }) => status === "completed"));
  await sandbox.controller.start();

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2, iteration: 2 });
  expect(world.workerRuns()).toHaveLength(2);
  expect(world.commits()).toHaveLength(2);
});

test.concurrent("webhooks that all arrive twice start no extra run", async () => {
  const world = await aTask({ ...RED_THEN_GREEN, quirks: { duplicateWebhooks: true } });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.workerRuns()).toHaveLength(2);
});

test.concurrent("with every webhook lost, and runs found only by name, the sweep finishes the task", async () => {
  const world = await aTask({ ci: "true", quirks: { dropWebhooks: true, enterpriseServer: true } });

  await world.reaches("ready");
  expect(world.workerRuns()).toHaveLength(1);
});

test.concurrent("lagging reads and lost replies repeat no run, commit, pull request or comment", async () => {
  const calls = [/dispatches$/, /git\/refs$/, /\/pulls$/, /addComment/, /addComment/];
  const failures = calls.map(({ source }) => ({ call: new RegExp(`^POST .*${source}`), lostReply: true }));
  const agent = "hold reported; echo good > a.txt; complete";
  const world = aRepositoryWithRalph(sandbox, { ci: "true", agent, quirks: { lagMs: 1000, failures } });
  // The default branch is not new, so it does not read as absent.
  world.repo.refCreatedAt.clear();
  await world.maintainer.handsToRalph(await world.maintainer.opensIssue("Write a.txt"));
  // An agent that is done before the first report leaves the issue with no comment to repeat.
  await world.reaches("running");
  world.release("reported");
  await world.reaches("ready");
  await world.until(() => world.comments(world.pull()).length > 0);
  await world.settles(3500);

  expect(world.agentRuns()).toHaveLength(1);
  expect(world.commits()).toHaveLength(1);
  expect(world.repo.issues).toHaveLength(2);
  expect(world.comments()).toMatchObject([{ body: expect.stringContaining("report are in #2") }]);
  expect(world.comments(world.pull())).toHaveLength(1);
  expect(world.repo.quirks.failures).toEqual([]);
});

test.concurrent("a person's commit and text survive, and a commit that they forced away stays away", async () => {
  const world = await aTask({
    ...RED_THEN_GREEN,
    agent: ["echo bad > a.txt; complete", "hold second; echo good > a.txt; complete"],
  });
  await world.until(() => world.agentRuns().length === 2 && world.ledger().attempt === 2);
  const branch = "ralph/issue-1";

  await world.maintainer.editsOnTheWeb(world.pull(), `Mine, above.\n\n${world.pull().body}\n\nMine, below.`);
  const kept = world.maintainer.pushes(branch, { "kept.txt": "mine\n" });
  const since = world.requests().length;
  world.maintainer.pushes(branch, { "regret.txt": "oops\n" });
  await world.until(() =>
    world
      .requests()
      .slice(since)
      .some(({ path, status }) => /issue-1$|^\/graphql$/.test(path) && status === 200),
  );
  await world.maintainer.ask(`PATCH ~/git/refs/heads/${branch}`, { sha: kept, force: true });
  world.release("second");
  await world.reaches("ready");

  expect(world.commits().map(({ sha }) => sha)).toContain(kept);
  expect(world.changedFiles()).toEqual(["a.txt", "kept.txt"]);
  expect(world.pull().body).toMatch(/^Mine, above\.\r\n[^]*\r\nMine, below\.$/);
  expect(world.pull().body.split("<!-- ralph:ledger")).toHaveLength(2);
});
