import { afterAll, expect, test } from "vitest";
import { WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

test.concurrent("a task is built on, updated from and merged into the release branch that it names", async () => {
  const RELEASE = "release/2.x";
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    agent: `echo "$RALPH_MODEL $(cat version)" > fix.txt; complete`,
  });
  const { maintainer, admin } = world;
  const body = `Ralph: base=${RELEASE} model=small`;
  const issue = await maintainer.opensIssue("Backport the fix", { body, labels: ["ralph"] });
  expect((await world.reaches("blocked")).reason).toContain("`release/2.x` does not exist");
  expect(world.workerRuns()).toEqual([]);

  // The branch is older than Ralph's workflow, and its own settings must not count.
  admin.pushes(RELEASE, { version: "2\n", [WORKER_FILE]: null, ".github/ralph.yml": "not: settings\n" });
  const main = admin.pushes("main", { version: "3\n" });
  await maintainer.comments(issue, "/ralph retry");
  await world.reaches("ready");
  expect(world.pull().base.ref).toBe(RELEASE);
  expect(world.changedFiles()).toEqual(["fix.txt"]);

  admin.pushes(RELEASE, { "other.txt": "More\n" });
  await maintainer.comments(world.pull(), "/ralph update");
  await world.until(() => world.file("other.txt", "ralph/issue-1"));
  await maintainer.labels(issue, "ralph:automerge");

  expect(await world.reaches("merged")).toMatchObject({ iteration: 1 });
  expect(world.file("fix.txt", RELEASE)).toBe("small 2\n");
  expect(world.head("main")).toBe(main);
  expect(world.issue()).toMatchObject({ state: "closed", state_reason: "completed" });
});
