import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox({ replicas: 3, sweepSeconds: 2, skipsIdleTime: true });
afterAll(() => sandbox.close());

test("three replicas under faults revert a merge that broke the base once, and merge nothing until it is green", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: 'if test "$GITHUB_EVENT_NAME" = push -a -e bad.txt; then echo "AssertionError: the server is down"; false; fi',
    agent: [
      'if grep -q good.txt "$PROMPT"; then echo c > good.txt; complete; else echo a > first.txt; fi',
      "echo b > bad.txt; complete",
    ],
    settings: { mergeMethod: "rebase", autoMerge: true },
  });
  const { maintainer, repo } = world;
  const reverts = () => repo.issues.filter(({ title }) => title.includes("Revert"));
  await maintainer.handsToRalph(await maintainer.opensIssue("Write two files"));
  await world.until(() => world.agentRuns().length === 2);
  sandbox.faults.set({ dropWebhooks: 0.2, duplicateWebhooks: 0.3, serverErrors: 0.02, lostReplies: 0.1 });
  world.quirks.failures = [{ call: /^POST .*\/pulls$/, lostReply: true }];

  await world.until(() => world.file("bad.txt"));
  const merge = world.head();
  maintainer.pushes("main", { "theirs.txt": "a person's work\n" });
  const told = () => world.comments(world.pull()).filter(({ body }) => body.includes("This merge broke main"));
  await world.until(() => told().length);

  const [revert] = reverts();
  expect(revert.body).toContain("the server is down");
  expect(world.changedFiles(revert)).toEqual(["bad.txt", "first.txt"]);
  expect(told()[0].body).toMatch(new RegExp(`^@${maintainer.login} .*#${revert.number}`, "m"));
  expect(world.ciRuns().filter(({ sha }) => sha === merge)).toMatchObject([{ attempt: 2 }]);

  const next = await maintainer.opensIssue("Write good.txt");
  await maintainer.handsToRalph(next);
  await world.until(() => world.ledger(next)?.reason.includes("Auto-merge is paused"));
  expect([world.ledger().status, world.ledger(next).status]).toEqual(["merged", "ready"]);

  await maintainer.merges(revert);
  await world.until(() => world.file("good.txt"));
  expect(["first.txt", "bad.txt", "theirs.txt"].filter((path) => world.file(path))).toEqual(["theirs.txt"]);
  expect([reverts().length, told().length, world.agentRuns().length]).toEqual([1, 1, 3]);
  expect(world.quirks.failures).toEqual([]);
});
