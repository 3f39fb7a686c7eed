import { expect, test } from "vitest";
import { createTask } from "../../../../src/controller/create-task.ts";
import { aRepository, aSettledTask } from "../../../simulation/story.ts";
import { breaks, completes } from "../../../simulation/world/agents.ts";

test("with a number of iterations, the agent's complete does not end the task", async () => {
  const { task } = await aSettledTask({ iterations: 3 });

  expect(task.orders("builder")).toHaveLength(3);
  expect(task.ledger.status).toBe("ready");
});

test("a last iteration that is red is not ready", async () => {
  const { task } = await aSettledTask({ iterations: 2, builder: [completes(), breaks()] });

  expect(task.ledger.status).toBe("blocked");
});

test.each([
  ["money", { budget: { task: 3 } }],
  ["iterations", { maxIterations: 6 }],
])("an infinite task still ends at its cap on %s", async (_name, settings) => {
  const { task } = await aSettledTask({ iterations: "infinite", settings });

  expect(task.orders()).toHaveLength(6);
  expect(task.ledger.status).not.toBe("running");
});

test("an infinite task that finds nothing to do backs off, and spends no attempt", async () => {
  const builder = [completes(), { status: "complete" }];
  const settings = { maxIterations: 6, review: { when: "never" } };
  const { task } = await aSettledTask({ iterations: "infinite", builder, settings });
  const pauses = task.runs.slice(2).map((run, n) => run.startedAt - task.runs[n + 1].endedAt);

  expect(pauses).toHaveLength(4);
  expect(pauses.every((pause, n) => n === 0 || pause > pauses[n - 1])).toBe(true);
  expect(task.ledger.attempt).toBe(1);
});

async function aNight(options) {
  const { repo, ralph } = aRepository(options);
  const task = repo.opens("Tidy up");
  const origin = { loop: "tidy", autoMerge: false, notify: ["owl"] };
  const words = { title: task.title, text: "Fix one lint warning.", asker: "" };
  await createTask(ralph.controller, task.id, { ...words, origin, mode: "implement", iterations: "until-complete" });
  await ralph.settles();
  return task;
}

test("a loop with nothing to do closes its issue, opens no pull request and mentions nobody", async () => {
  const task = await aNight({ builder: { status: "complete" } });

  expect(task).toMatchObject({ closedAs: "idle", pull: undefined, stateLabel: "none" });
  expect(task.ledger).toMatchObject({ status: "stopped", attempt: 1, iteration: 1 });
  expect(task.said).toMatch(/^[^@]*Nothing to do[^@]*$/);
});

test("a loop's task has the loop's authority and auto-merge choice, and tells the loop's people", async () => {
  const task = await aNight({ settings: { autoMerge: true } });

  expect(task.triggerLabel.allowed).toBe(false);
  expect(task.ledger.status).toBe("ready");
  expect(task.said).toContain("@owl");
});
