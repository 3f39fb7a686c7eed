import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const IMPATIENT = { ci: { startDeadline: "1s", deadline: "6s" } };

async function aLabelledIssue(options) {
  const world = aRepositoryWithRalph(sandbox, options);
  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph:automerge", "ralph"] });
  return world;
}

test.concurrent("a mere mention of the promise is not the promise", async () => {
  const agent = "echo 42 > answer.txt; echo 'I will say <promise>COMPLETE</promise> when I am done.'";
  const world = await aLabelledIssue({ ci: "true", agent, settings: { maxAttempts: 1 } });

  expect(await world.reaches("blocked")).toMatchObject({ iteration: 2 });
});

test.concurrent("the promise as the last line is", async () => {
  const world = await aLabelledIssue({ ci: "true", agent: "echo 42 > answer.txt; echo '<promise>COMPLETE</promise>'" });

  expect(await world.reaches("merged")).toMatchObject({ iteration: 1 });
});

test.concurrent("no checks are not green", async () => {
  const world = await aLabelledIssue({ settings: IMPATIENT });

  const { reason, attempt } = await world.reaches("blocked");
  expect(reason).toContain("No checks have run");
  expect(attempt).toBe(1);
});

test.concurrent("skipped checks alone are not green", async () => {
  const world = await aLabelledIssue({ settings: { ...IMPATIENT, pr: { draft: false } } });

  await world.ciService.postsCheck((await world.until(() => world.pull())).head.sha, "test", "skipped");

  expect((await world.reaches("blocked")).reason).toContain("CI skipped test");
});

test.concurrent("a green older commit says nothing of the head", async () => {
  const world = await aLabelledIssue({
    agent: ["echo 1 > answer.txt", "echo 2 > answer.txt; complete"],
    settings: IMPATIENT,
  });

  await world.ciService.postsCheck((await world.until(() => world.pull())).head.sha, "test", "success");

  expect(await world.reaches("blocked")).toMatchObject({ iteration: 2, reason: expect.stringContaining("No checks") });
});

test.concurrent("a deleted test is never auto-merged, until a writer accepts it", async () => {
  const files = { "sum.test.js": 'test("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n' };
  const world = await aLabelledIssue({ ci: "true", files, agent: "rm sum.test.js; complete" });

  await world.until(() => world.ledger()?.reason.includes("must be seen by a person"));
  expect(world.pull().merged).toBe(false);

  await world.maintainer.comments(world.pull(), "/ralph go");
  await world.reaches("merged");
});

test.concurrent("bad settings block before any run, with the line and the nearest spelling", async () => {
  const world = await aLabelledIssue({ settings: "agent: claude\nmaxAttemps: 5\n" });

  const { reason } = await world.reaches("blocked");
  expect(reason).toMatch(/line 2.*maxAttempts/i);
  expect(world.workerRuns()).toHaveLength(0);
});

test.concurrent("a slow outside check is waited for, and one that is for docs or for closing is not", async () => {
  const onClose =
    "on: { pull_request: { types: [closed] } }\njobs: { cleanup: { runs-on: ubuntu-latest, steps: [{ run: 'true' }] } }\n";
  const world = aRepositoryWithRalph(sandbox, {
    runsWorkflows: true,
    files: { ".github/workflows/closed.yml": onClose },
  });
  const { maintainer, ciService } = world;
  for (const [path, check] of [
    ["src/a.js", "build"],
    ["docs/a.md", "spelling"],
    ["src/b.js", "build"],
  ]) {
    const sha = maintainer.pushes(`change-${path}`, { [path]: "text\n" });
    const pull = await maintainer.opensPull(`change-${path}`);
    for (const name of ["test", check]) await ciService.postsCheck(sha, name, "success");
    await maintainer.merges(pull);
  }
  await world.until(() => world.repo.runs.filter(({ conclusion }) => conclusion === "success").length === 3);

  const issue = await maintainer.opensIssue("Find the answer", { labels: ["ralph:automerge", "ralph"] });
  const { head } = await world.until(() => world.pull(issue));
  await ciService.postsCheck(head.sha, "test", "success");
  await world.settles(1500);
  expect(world.ledger(issue).status).toBe("running");

  await ciService.postsCheck(head.sha, "build", "success");
  await world.reaches("merged", issue);
});
