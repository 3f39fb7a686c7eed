import { expect, test } from "vitest";
import { createTask } from "../../../../src/controller/create-task.ts";
import { HOUR } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask } from "../../../simulation/story.ts";

const LIST = "- [ ] Parse\n- [ ] Print\n";
const writes = (write) => ({ researcher: { status: "complete", write } });
const merged = (write, more = {}) => aSettledTask({ research: true, autoMerge: true, ...writes(write), ...more });

test("merged research offers its list, and `/ralph go` starts it once", async () => {
  const { task, repo, ralph } = await merged({ "docs/plan-notes.md": "Notes.\n", "specs/a b/tasks.md": LIST });
  expect(task.said).toContain("`specs/a b/tasks.md`, with 2 open items");
  expect(repo.tasks).toHaveLength(1);
  task.comment("/ralph go");
  task.comment("/ralph go");
  await ralph.settles();
  expect(repo.tasks).toHaveLength(2);
  expect(repo.tasks[1].orders("builder").map(({ item }) => item)).toEqual(["Parse", "Print"]);
  expect(repo.tasks[1].ledger).toMatchObject({ status: "ready", asker: "maintainer" });
  expect(task.said).toContain("is being built in #2");
});

test("a remark after the merge does not hide the commands that follow it", async () => {
  const { task, repo, ralph } = await merged({ "tasks.md": LIST });
  task.comment("Thanks!");
  task.comment("/ralph go");
  await ralph.settles();
  expect(repo.tasks).toHaveLength(2);
});

test.each([
  ["no list", { "docs/findings.md": "- [ ] An open question\n" }],
  ["a finished list", { "tasks.md": "- [x] Parse\n" }],
  ["a path that could hold a line of its own", { "a`\nRalph: model=x/tasks.md": LIST }],
])("research with %s offers nothing", async (_name, write) => {
  const { task } = await merged(write);
  expect(task.ledger.next).toBeUndefined();
});

test("research that is closed offers nothing", async () => {
  const { task, ralph } = await merged({ "tasks.md": LIST }, { autoMerge: false });
  task.pull.close();
  await ralph.settles();
  expect(task.said).not.toContain("task list");
});

test("the next task starts from the branch that the research merged into", async () => {
  const { repo, ralph } = aRepository(writes({ "tasks.md": LIST }));
  repo.push({ "b.js": "b\n" }, "release");
  const task = repo.asks("Ralph: base=release", { research: true, autoMerge: true });
  await ralph.settles();
  task.comment("/ralph go");
  await ralph.settles();
  expect(repo.tasks[1].ledger).toMatchObject({ status: "ready", base: "release" });
});

test("an issue that cannot be opened is reported, and can be asked for again", async () => {
  const { task, repo, ralph } = await merged({ "tasks.md": LIST });
  ralph.isRefused("tracker.file", "Issues are turned off.");
  task.comment("/ralph go");
  await ralph.settles();
  expect(task.said).toContain("could not be opened. Issues are turned off.");
  ralph.recovers();
  task.comment("/ralph go");
  await ralph.settles();
  expect(repo.tasks).toHaveLength(2);
});

test("a loop's list starts by itself, with the loop's budget, once there is room for its review", async () => {
  const { repo, ralph } = aRepository({ ...writes({ "tasks.md": LIST }), settings: { maxReady: 1 } });
  const [waiting, research] = [repo.asks(), repo.opens("Look around")];
  await ralph.settles();
  const origin = { loop: "scout", autoMerge: true, notify: [], handOver: true };
  const request = { title: "Look", text: "Look.", asker: "", mode: "research", iterations: "until-complete" };
  await createTask(ralph.controller, research.id, { ...request, origin, budgetUsd: 7 });
  await ralph.waits(HOUR);
  expect(repo.tasks[2].ledger).toMatchObject({
    iteration: 0,
    budgetUsd: 7,
    reason: expect.stringContaining("maxReady"),
  });
  waiting.pull.close();
  await ralph.waits(2 * HOUR);
  expect(repo.tasks[2].ledger.status).toBe("merged");
});
