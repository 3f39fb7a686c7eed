import { expect, test } from "vitest";
import { roomForReview } from "../../../../src/core/schedule/attention.ts";
import { DAY, HOUR } from "../../../../src/core/time.ts";
import { aTask } from "../../../simulation/story.ts";

const PAUSE = { by: "maintainer", dashboard: 9 };

test.each([
  ["before it starts", () => true, 0],
  ["while its builder runs", (task) => task.orders().length === 1, 1],
  ["while its reviewer runs", (task) => task.orders().length === 2, 2],
])("a pause %s keeps the work, starts and merges nothing for days, and ends with the resume", async (_, when, runs) => {
  const { task, repo, ralph } = aTask({ autoMerge: true });
  if (!when(task)) await ralph.until(() => when(task));
  repo.pause = PAUSE;
  await ralph.waits(2 * DAY);
  expect([task.orders().length, task.commits.length]).toEqual([runs, Math.min(runs, 1)]);
  expect(task.ledger.reason).toContain("comment `/ralph resume` on #9");

  repo.pause = undefined;
  await ralph.waits(HOUR);
  expect([task.ledger.status, task.orders().length]).toEqual(["merged", 2]);
});

test("the dashboard's commands pay for no run on a task, and `/ralph run the tests` is still directions", async () => {
  const { task, ralph } = aTask({ settings: { loops: [{ name: "tidy", cron: "0 2 * * *", prompt: "Tidy up." }] } });
  await ralph.settles();
  task.comment("/ralph pause");
  task.comment("/ralph run Tidy");
  await ralph.settles();
  expect([task.orders("builder").length, task.said.includes("works on the dashboard")]).toEqual([1, true]);
  task.comment("/ralph run the tests");
  await ralph.settles();
  expect(task.orders("builder")[1].prompt).toContain("run the tests");
});

test("a ready task that a mistake in the settings blocks keeps its room, and is ready again once that is fixed", async () => {
  const { task, repo, ralph } = aTask();
  await ralph.settles();
  repo.configure({}, ["Line 1 is wrong."]);
  await ralph.waits(HOUR);
  expect([task.ledger.status, roomForReview([task.latest], { maxReady: 1 })]).toEqual(["blocked", 0]);
  repo.configure({});
  await ralph.waits(HOUR);
  expect([task.ledger.status, task.orders().length]).toEqual(["ready", 2]);
});
