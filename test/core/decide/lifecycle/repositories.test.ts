import { expect, test } from "vitest";
import { PermanentError } from "../../../../src/core/errors.ts";
import { MINUTE } from "../../../../src/core/time.ts";
import { aTask } from "../../../simulation/story.ts";
import { breaks, completes, plans, progresses } from "../../../simulation/world/agents.ts";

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

test.each([
  [
    "here",
    plans({ id: "app", title: "Show" }, { id: "api", title: "Serve", repo: "acme/api", dependsOn: ["app"] }),
    "api",
  ],
  ["there", planner, "app"],
])("the work %s, which the other builds on, merges first", async (_name, planner, second) => {
  const rules = { queue: true };
  const { task, child } = await aSharedPlan({ here: { planner, rules }, there: { rules } });
  const [earlier, later] = second === "api" ? [task, child] : [child, task];

  expect(later.pull.merged.at - earlier.pull.merged.at).toBeGreaterThanOrEqual(5 * MINUTE);
});

test("a task there is told its item, and what the work that it builds on changed", async () => {
  const planner = plans(
    { id: "app", title: "Show dates" },
    { id: "api", title: "Serve dates", criteria: ["ISO form.", "UTC."], repo: "acme/api", dependsOn: ["app"] },
  );
  const builder = { status: "complete", write: { "a.js": "x", "b.js": "x" } };
  const { child } = await aSharedPlan({ here: { planner, builder } });

  expect(child.text.split("\n\n")).toEqual([
    "# Serve dates",
    "- ISO form.\n- UTC.",
    'This builds on "Fix the date parser" in acme/app, on the branch ralph/issue-1, which changed: a.js, b.js.',
  ]);
});

test("a research item there goes to a researcher", async () => {
  const { child } = await aSharedPlan({
    here: { planner: plans({ id: "api", title: "Study", repo: "acme/api", research: true }) },
  });

  expect(child.orders()[0].role).toBe("researcher");
});

test("an item that names this repository, in any letter case, is done here", async () => {
  const planner = plans({ id: "a", title: "Lex", repo: "Acme/App" }, { id: "b", title: "Serve", repo: "acme/api" });
  const { task, repo, api } = await aSharedPlan({ here: { planner } });

  expect([repo.tasks.length, api.tasks.length, task.orders("builder")[0].item]).toEqual([1, 1, "Lex"]);
});

test("a plan that names an unlisted repository is still shown, so that people can change it", async () => {
  const { task, ralph } = aTask({ plan: true, planner });
  await ralph.settles();

  expect(task.ledger.hold.kind).toBe("plan");
  expect(task.ledger.status).toBe("waiting");
});

test("a task there that a person merges early counts as done", async () => {
  const { task, child, ralph } = await aSharedPlan({ there: { builder: [progresses(), { status: "error" }] } });
  child.pull.merge();
  await ralph.settles();

  expect(task.ledger.status).toBe("merged");
  expect(task.orders("builder")[0].files.progress).toContain("Item api is done");
});

test("a merge that is refused half-way stops, and says exactly what landed", async () => {
  const { task, child, ralph } = await aSharedPlan({ here: { rules: { approvals: 1 } } });
  ralph.intercept = (call, _args, proceed) =>
    call === "repo.merge" && child.pull.merged ? Promise.reject(new PermanentError("It is frozen.")) : proceed();
  task.pull.approve();
  await ralph.settles();

  expect(task.ledger).toMatchObject({
    status: "blocked",
    reason: expect.stringMatching(/^Already merged: acme\/api#1\..*frozen/),
  });
});

test("neither merges while the other's state cannot be read", async () => {
  const { task, child, ralph } = await aSharedPlan({ here: { rules: { approvals: 1 } } });
  ralph.misreads("store.load", (state) => (state.id.repo === "acme/api" ? undefined : state));
  Object.assign(child, { triggerLabel: undefined });
  task.pull.approve();
  await ralph.waits(MINUTE);

  expect(task.pull.state).toBe("open");
  expect(task.ledger.reason).toContain("a linked task that cannot be read");
});
