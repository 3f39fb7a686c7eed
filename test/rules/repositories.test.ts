import { expect, test } from "vitest";
import { aTask } from "../simulation/story.ts";
import { breaks, completes, plans, progresses } from "../simulation/world/agents.ts";

const planner = plans(
  { id: "api", title: "Serve dates", criteria: ["It answers in ISO form."], repo: "acme/api" },
  { id: "app", title: "Show dates", dependsOn: ["api"] },
);

/** A plan in acme/app whose first item belongs to acme/api. */
async function aSharedPlan({ here = {}, there = {}, prepare = () => {} } = {}) {
  const story = aTask({
    plan: true,
    autoMerge: true,
    planner,
    ...here,
    settings: { repos: ["acme/api"], ...here.settings },
  });
  const api = story.world.addRepository("acme/api", { ...there, settings: { repos: ["acme/app"], ...there.settings } });
  prepare(story.repo, api);
  await story.ralph.settles();
  story.task.comment("/ralph go");
  await story.ralph.settles();
  return { ...story, api, child: api.tasks[0] };
}

test("each repository gets its own task, and they merge in dependency order", async () => {
  const { task, child, api } = await aSharedPlan({ there: { settings: { setup: "make" } } });

  expect(api.tasks).toHaveLength(1);
  expect(child.orders("builder")).toMatchObject([{ setup: "make", prompt: expect.stringContaining("in ISO form") }]);
  expect(task.orders("builder")[0].prompt).toContain(child.branch);
  expect([child.ledger.status, task.ledger.status]).toEqual(["merged", "merged"]);
  expect(child.pull.merged.at).toBeGreaterThanOrEqual(task.runs.at(-1).endedAt);
  expect(child.pull.merged.at).toBeLessThanOrEqual(task.pull.merged.at);
});

test("neither merges while one is not ready, and both do once it is", async () => {
  const { task, child, ralph } = await aSharedPlan({ here: { builder: [breaks(), breaks(), breaks(), completes()] } });
  expect([child.ledger.status, task.ledger.status]).toEqual(["ready", "blocked"]);

  task.comment("/ralph retry");
  await ralph.settles();
  expect([child.ledger.status, task.ledger.status]).toEqual(["merged", "merged"]);
});

test("neither merges while one lacks a required approval", async () => {
  const { task, child, ralph } = await aSharedPlan({ here: { rules: { approvals: 1 } } });
  expect([child.pull.state, task.pull.state]).toEqual(["open", "open"]);

  task.pull.approve();
  await ralph.settles();
  expect([child.pull.state, task.pull.state]).toEqual(["merged", "merged"]);
});

test("the other repository's own auto-merge setting does not merge it alone", async () => {
  const { task, child } = await aSharedPlan({ here: { autoMerge: false }, there: { settings: { autoMerge: true } } });

  expect([child.ledger.status, task.ledger.status]).toEqual(["ready", "ready"]);
});

test("a blocked task there holds its dependants here, and is named", async () => {
  const { task } = await aSharedPlan({ there: { builder: breaks() } });

  expect(task.orders("builder")).toHaveLength(0);
  expect(task.ledger.status).toMatch(/blocked|waiting/);
  expect(task.ledger.reason).toContain("acme/api");
});

test("stopping the first task halts the other's spending, until it goes on", async () => {
  const { task, child, api, ralph } = await aSharedPlan({ there: { builder: { status: "waiting" } } });
  api.agents = {};
  task.comment("/ralph stop");
  child.comment("The second one.");
  await ralph.settles();
  expect(child.ledger).toMatchObject({ iteration: 1, reason: "Waiting for acme/app#1, which is stopped." });

  task.comment("/ralph retry");
  await ralph.settles();
  expect([child.ledger.status, task.ledger.status]).toEqual(["merged", "merged"]);
});

test("a plan with no work here is merged when the work there is", async () => {
  const planner = plans({ id: "api", title: "Serve dates", repo: "acme/api" });
  const { task, child } = await aSharedPlan({ here: { planner } });

  expect([child.ledger.status, task.ledger.status, task.closedAs]).toEqual(["merged", "merged", "completed"]);
});

test("both draw on the first one's budget", async () => {
  const { task, child } = await aSharedPlan({
    here: { settings: { budget: { task: 3 } } },
    there: { builder: progresses() },
  });

  expect(task.orders().length + child.orders().length).toBeLessThanOrEqual(6);
});

test.each([
  ["this repository has not opted in", (app) => app.configure({}), /repos/],
  ["the other has not opted in", (_app, api) => api.configure({}), /repos/],
  ["the asker cannot write there", (_app, api) => (api.writers = []), /cannot write/],
  ["private text would become public", (app) => (app.private = true), /public/],
])("it is refused when %s", async (_name, prepare, words) => {
  const { task, api } = await aSharedPlan({ prepare });

  expect(api.tasks).toHaveLength(0);
  expect(task.ledger.status).toBe("blocked");
  expect(task.ledger.reason).toMatch(words);
});
