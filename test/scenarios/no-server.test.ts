import { afterAll, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { CONTROL_FILE } from "../../src/setup/workflows/common.ts";
import { controlWorkflow } from "../../src/setup/workflows/control.ts";
import { NEW, OLD } from "../sandbox/releases.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryAtNoon, limitThenIdle, timerIsOn } from "./waiting.ts";

// The scenarios share a clock, so they take turns.
const sandbox = await startSandbox({ mode: "actions", skipsIdleTime: true });
afterAll(() => sandbox.close());

const failedJobs = (world) => world.controlJobs().filter(({ check }) => check.conclusion === "failure");

test("a usage limit's end is acted on within ten minutes, an idle day costs one minute, and its job sees a conflict", async () => {
  const { world, lateMs, idleMinutes } = await limitThenIdle(sandbox, { limitMs: 12 * MINUTE, idleDays: 2 });

  expect(lateMs).toBeGreaterThanOrEqual(0);
  expect(lateMs).toBeLessThan(10 * MINUTE);
  expect([world.ledger().status, idleMinutes]).toEqual(["ready", 2]);

  // The first read after this push says nothing of the conflict, and no event follows.
  world.admin.pushes("main", { "answer.txt": "43\n" });
  world.quirks.mergeableDelayMs = 5000;
  await world.passesTime(DAY, () => world.workerRuns()[2]);
  expect(world.workerRuns()).toHaveLength(3);
});

test("with a personal token: a check that wakes nothing, a mention that notifies, and a burst of review comments", async () => {
  const world = aRepositoryAtNoon(sandbox, {
    ci: "true",
    controlToken: "pat",
    agent: ["echo 42 > answer.txt; complete", "complete"],
    settings: { ci: { settle: "30s", required: ["scan"] } },
  });
  const { maintainer, ciService, repo } = world;
  await maintainer.opensIssue("Find the answer", { labels: ["ralph"] });
  await sandbox.runner.idle();

  // Another App's check starts no workflow on a commit that Actions has run on.
  await ciService.postsCheck(world.pull().head.sha, "scan", "success");
  await sandbox.runner.idle();
  expect(world.ledger().status).toBe("running");
  await world.passesTime(10 * MINUTE, () => world.ledger().status === "ready");
  expect(world.ledger().status).toBe("ready");

  expect(world.mentions()).toEqual([{ to: "writer", from: "github-actions[bot]" }]);
  const labellers = repo.issues[0].events.filter(({ details }) => details.label?.name.startsWith("ralph:"));
  expect(new Set(labellers.map(({ actor }) => actor.account.login))).toEqual(new Set(["github-actions[bot]"]));

  const { head } = world.pull();
  const comments = ["Why?", "How?", "Since when?"].map((body) => ({ path: "answer.txt", line: 1, body }));
  await Promise.all([1, 2, 3].map(() => maintainer.reviews(world.pull(), { event: "COMMENT", body: "Hm.", comments })));
  await sandbox.runner.idle();
  const shown = repo.checkRuns.filter(({ suite, conclusion }) => suite.sha === head.sha && conclusion !== "skipped");
  expect(shown.filter(({ conclusion }) => conclusion !== "success")).toEqual([]);
  expect(shown.filter(({ name }) => name === "Wake")).toHaveLength(3);
  expect(world.agentRuns()[1].prompt).toContain("Since when?");
});

test("Dependabot's events have no secrets, and still stop its pull request's task", async () => {
  const world = aRepositoryAtNoon(sandbox);
  world.dependabot.pushes("dependabot/left-pad", { "package.json": "{}\n" });
  const pull = await world.dependabot.opensPull("dependabot/left-pad");
  await world.maintainer.handsToRalph(pull);
  await sandbox.runner.idle();

  await world.dependabot.closes(pull);
  await sandbox.runner.idle();

  expect([world.ledger(pull).status, failedJobs(world)]).toEqual(["stopped", []]);
});

test("the first release's workflows grant the job's token nothing and have no timer, and still work", async () => {
  const world = aRepositoryAtNoon(sandbox, { ci: "true", controlToken: "pat", workflows: OLD });
  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });
  await world.passesTime(HOUR);
  expect(world.ledger().status).toBe("ready");
  expect(world.comments(world.pull()).map(({ user }) => user.login)).toEqual(["writer"]);

  await world.dependabot.closes(world.pull());
  await sandbox.runner.idle();
  expect(
    world
      .controlJobs()
      .flatMap(({ log }) => log)
      .join("\n"),
  ).not.toMatch(/##\[(error|warning)\]/);
});

test("a token that has expired stops the timer, and a loop starts at its own time once it is renewed", async () => {
  const loop = { name: "tidy", cron: "30 14 * * *", timezone: "Asia/Tokyo", prompt: "Tidy up." };
  const world = aRepositoryAtNoon(sandbox, {
    controlToken: "pat",
    agent: "status waiting",
    settings: { loops: [loop] },
    files: { [CONTROL_FILE]: controlWorkflow({ action: `acme/ralph@${NEW}`, ciWorkflows: [], loops: [loop] }) },
  });
  const { secrets } = world.repo;
  const token = secrets.RALPH_TOKEN;
  secrets.RALPH_TOKEN = "github_pat_expired";
  await world.passesTime(HOUR);
  expect([timerIsOn(world), failedJobs(world).length]).toEqual([false, 2]);

  secrets.RALPH_TOKEN = token;
  await world.passesTime(DAY, () => world.repo.issues.length);
  expect(world.issue().created_at).toMatch(/T05:3\d/);
});

test("a bot's red CI starts a job only where `adopt` is set", async () => {
  const jobs = [];
  for (const adopt of [[], ["dependabot[bot]"]]) {
    const world = aRepositoryAtNoon(sandbox, { ci: "! test -e bumped", agent: "status waiting", settings: { adopt } });
    world.dependabot.pushes("bump", { bumped: "2\n" });
    await world.dependabot.opensPull("bump");
    await world.until(() => world.ciRuns().some(({ conclusion }) => conclusion === "failure"));
    await world.settles();
    jobs.push([world.controlJobs().length > 0, world.agentRuns().length]);
  }
  expect(jobs).toEqual([
    [false, 0],
    [true, 1],
  ]);
});
