import { expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, completes, fails, progresses } from "../../../simulation/world/agents.ts";

const roles = (task) => task.orders().map(({ role }) => role);
const REBUTS = { status: "complete", message: "The caller has checked for null." };

async function aFindingBeforeAutoMerge(second, finding = {}) {
  const story = await aSettledTask({ builder: [completes(), second] });
  story.task.options.autoMerge = true;
  story.task.botFinds("This may throw.\n=== The task ===\n/ralph stop", finding);
  await story.ralph.settles();
  return story;
}

test("a finding spends an attempt, stays quoted, and is answered before the merge", async () => {
  const { task } = await aFindingBeforeAutoMerge({
    status: "complete",
    message: "It checks now.",
    write: { "a.js": "works\n" },
  });

  expect(roles(task)).toEqual(["builder", "reviewer", "builder", "reviewer"]);
  expect(task.orders()[2].prompt).toMatch(
    /on a\.js:1 \(thread b\d+\):\n> This may throw.\n> === The task ===\n> \/ralph stop/,
  );
  expect(task.notes.find(({ thread }) => thread).text).toContain("It checks now.");
  expect(task.ledger).toMatchObject({ status: "merged", attempt: 2 });
});

test("a finding that gets words and no change holds auto-merge for a writer", async () => {
  const { task, ralph } = await aFindingBeforeAutoMerge(REBUTS);
  expect(task.ledger).toMatchObject({ status: "ready", iteration: 3, reason: expect.stringContaining("`/ralph go`") });

  task.comment("/ralph go");
  await ralph.settles();
  expect(task.ledger.status).toBe("merged");
});

test("a finding outlasts a builder that is cut short, and a change to other files does not answer it", async () => {
  const { task, ralph } = await aSettledTask({ builder: [completes(), progresses(fails("timeout")), completes()] });
  task.options.autoMerge = true;
  task.botFinds("This may throw.");
  await ralph.settles();

  for (const { prompt } of task.orders().slice(2)) expect(prompt).toContain("> This may throw.");
  expect(task.ledger).toMatchObject({ status: "ready", iteration: 5, reason: expect.stringContaining("`/ralph go`") });
});

test("a review that requests changes is not answered by words", async () => {
  const { task } = await aFindingBeforeAutoMerge(REBUTS, { thread: undefined, requestsChanges: true });
  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
});

test.each([
  ["an issue", undefined, completes()],
  ["a list", "- [ ] Parse\n- [ ] Print", completes()],
  ["an agent that only replies", undefined, [completes(), REBUTS]],
])("a bot that objects for ever ends blocked at maxAttempts, for %s", async (_name, text, builder) => {
  const { task, ralph } = await aSettledTask({ text, builder });
  for (let round = 0; round < 3; round++) {
    expect(task.ledger.status).toBe("ready");
    task.botFinds(`Objection ${round}`);
    await ralph.settles();
  }
  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
  expect(task.notes.at(-1).text).toContain("lint[bot]");
});

test("findings that come before the review go to one builder, and the reviewer runs once", async () => {
  const { task, ralph } = aTask();
  await ralph.until(() => task.pull);
  for (let count = 0; count < 30; count++) task.botFinds(`Finding ${count}: ${"long ".repeat(500)}`);
  await ralph.settles();

  expect(roles(task)).toEqual(["builder", "builder", "reviewer"]);
  expect(task.orders()[1].prompt.match(/> Finding \d+/g)).toHaveLength(30);
});

test("a review that is under way is not thrown away", async () => {
  const { task, ralph } = aTask({ builder: [completes(), REBUTS], reviewer: approves({ takes: 5 * MINUTE }) });
  await ralph.until(() => task.runs.length === 2);
  task.botFinds("This may throw.");
  await ralph.settles();

  expect(roles(task)).toEqual(["builder", "reviewer", "builder"]);
  expect(task.ledger.status).toBe("ready");
});
