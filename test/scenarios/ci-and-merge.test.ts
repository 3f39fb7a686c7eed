import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { newCheckRun, newSuite } from "../sandbox/state/checks.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const handOver = async (world, ...labels) =>
  world.maintainer.handsToRalph(await world.maintainer.opensIssue("Write a.txt"), ...labels);

test.concurrent("one failure among 250 checks is found, and its words reach the builder", async () => {
  const world = aRepositoryWithRalph(sandbox, { agent: ["echo one > a.txt; complete", "status waiting"] });
  await handOver(world);
  const { sha } = (await world.until(() => world.pull())).head;

  const suite = newSuite(world.repo, sandbox.hub.apps.ci, sha);
  for (let shard = 1; shard <= 250; shard++) {
    const check = newCheckRun(world.repo, suite, `shard ${shard}`);
    Object.assign(check, { status: "completed", conclusion: "success", completedAt: sandbox.hub.now() });
    if (shard === 125)
      Object.assign(check, {
        conclusion: "failure",
        output: { title: "Failed", summary: "AssertionError: the needle is missing" },
      });
  }
  await world.ciService.postsStatus(sha, "last", "success");

  const { prompt, attempt } = await world.until(() => world.agentRuns()[1]);
  expect(attempt).toBe(2);
  expect(prompt).toContain("the needle is missing");
});

test.concurrent("a lost runner spends no attempt", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true", quirks: { lostRunners: 1 } });
  await handOver(world);

  expect(await world.reaches("waiting")).toMatchObject({ attempt: 1, reason: expect.stringContaining("no result") });
});

test.concurrent("a ci.human check spends no attempt, and holds only the merge", async () => {
  const world = aRepositoryWithRalph(sandbox, { settings: { ci: { human: ["licence"] } } });
  await handOver(world, "ralph:automerge");
  const { sha } = (await world.until(() => world.pull())).head;
  await world.ciService.postsStatus(sha, "licence", "failure");
  await world.ciService.postsStatus(sha, "test", "success");

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1, reason: expect.stringContaining("licence") });
  await world.ciService.postsStatus(sha, "licence", "success");
  await world.reaches("merged");
});

test.concurrent("auto-merge brings the branch up to date, and waits for the required approval", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true", agent: "hold work; echo one > a.txt; complete" });
  await handOver(world, "ralph:automerge");
  await world.until(() => world.agentRuns().length);
  world.admin.pushes("main", { "other.txt": "meanwhile\n" });
  await world.admin.protects({ checks: ["test"], strict: true, approvals: 1 });
  world.release("work");

  await world.until(() => world.file("other.txt", "ralph/issue-1") && world.ledger().status === "ready");
  await world.settles();
  expect(world.pull().merged).toBe(false);

  await world.maintainer.approves(world.pull());
  await world.reaches("merged");
  expect(world.agentRuns()).toHaveLength(1);
});

test.concurrent("with a merge queue, being put out is red, and the issue closes only after the merge", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    agent: ["echo one > a.txt; complete", "hold fix; echo two > a.txt; complete"],
    quirks: { mergeQueue: "ejects", blockedByQueue: true },
  });
  await world.admin.addsRules({ type: "merge_queue" });
  await handOver(world, "ralph:automerge");

  expect(await world.until(() => world.agentRuns()[1])).toMatchObject({ attempt: 2 });
  expect(world.issue().state).toBe("open");
  world.quirks.mergeQueue = "merges";
  world.release("fix");

  await world.reaches("merged");
  await world.until(() => world.issue().state === "closed");
  expect(world.file("a.txt")).toBe("two\n");
});
