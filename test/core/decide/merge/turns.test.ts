import { expect, test } from "vitest";
import { PermanentError } from "../../../../src/core/errors.ts";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { clashes } from "../../../simulation/cast.ts";
import { aRepository, aTask } from "../../../simulation/story.ts";
import { plans } from "../../../simulation/world/agents.ts";
import { bugsIn, tests } from "../../../simulation/world/ci.ts";

const ownFile = ({ task }) => ({ status: "complete", write: { [`task-${task.key}.js`]: "works\n" } });
const updatesOf = (task) => {
  const { git } = task.repository;
  const head = task.pull.merged?.head ?? task.head;
  return git.between(task.ledger.start, head).filter(({ author }) => author === "github").length;
};
const statuses = (tasks) => tasks.map(({ ledger }) => ledger.status);

/** Tasks that are all ready on the same base. `merge` then gives them auto-merge. */
async function readyTasks(count, { settings, ...options } = {}) {
  const story = aRepository({ builder: ownFile, ...options, settings: { maxRunning: 10, ...settings } });
  const tasks = Array.from({ length: count }, () => story.repo.asks());
  await story.ralph.settles();
  const merge = (some = tasks) => some.forEach((task) => ((task.options.autoMerge = true), task.changed()));
  return { ...story, tasks, task: tasks[0], merge };
}

/** The same, once a person has moved the base and auto-merge is on. */
async function tasksBehind(count, options) {
  const story = await readyTasks(count, options);
  story.repo.push({ "other.js": "meanwhile\n" });
  story.merge();
  return story;
}

test.each([
  [true, 0, 2],
  [false, 1, 1],
])("green alone and red together, with oneAtATime %s", async (oneAtATime, bugs, builds) => {
  const { repo, ralph, tasks, merge } = await readyTasks(2, { builder: clashes, settings: { merge: { oneAtATime } } });
  merge();
  await ralph.settles();

  expect(statuses(tasks)).toEqual(["merged", "merged"]);
  expect(bugsIn(repo.files)).toHaveLength(bugs);
  expect(tasks[1].orders("builder")).toHaveLength(builds);
});

test.each([{}, { current: true }])("six tasks take five more runs of CI and no review, under %j", async (rules) => {
  const { world, ralph, tasks, merge } = await readyTasks(6, { rules });
  const began = world.clock.now;
  // A push to the base wakes nobody, so each task has to wake the next.
  tasks[0].repository.advance = (sha) => (tasks[0].repository.main = sha);
  merge();
  await ralph.settles();

  expect(tasks.map(updatesOf)).toEqual([0, 1, 1, 1, 1, 1]);
  expect(tasks.map((task) => task.orders().length)).toEqual([2, 2, 2, 2, 2, 2]);
  expect(tasks.at(-1).pull.merged.at - began).toBeLessThan(8 * MINUTE);
});

test("a turn is long enough for slow CI", async () => {
  const { ralph, tasks } = await tasksBehind(4, { ci: (build) => [{ ...tests(build), takes: 20 * MINUTE }] });
  await ralph.settles();

  expect(tasks.map(updatesOf)).toEqual([1, 1, 1, 1]);
});

test("a merge queue needs no turns and no claims", async () => {
  const { ralph, tasks } = await tasksBehind(2, { rules: { queue: true } });
  await ralph.settles();

  expect(statuses(tasks)).toEqual(["merged", "merged"]);
  expect(ralph.count("repo.update") + ralph.count("repo.claimBase")).toBe(0);
});

test("a task outside the policy takes no turn", async () => {
  const { ralph, tasks } = await tasksBehind(2, { settings: { merge: { paths: ["task-2.js"] } } });
  await ralph.settles();

  expect(statuses(tasks)).toEqual(["ready", "merged"]);
  expect(tasks.map(updatesOf)).toEqual([0, 1]);
});

const onFirstTask = (job) => (build) => [!build.onBase && "task-1.js" in build.tree ? job : tests(build)];

test.each([
  ["whose CI hangs", ({ repo }) => (repo.ci.pipeline = onFirstTask({ name: "test", state: "pending" }))],
  ["whose CI is red", ({ repo }) => (repo.ci.pipeline = onFirstTask({ name: "test", state: "failed" }))],
  ["whose update never comes", ({ task }) => (task.pull.update = () => {})],
  ["that is stopped in its turn", ({ task, world }) => world.clock.after(9000, () => task.comment("/ralph stop"))],
])("a task %s does not hold up the rest", async (_, spoil) => {
  const story = await tasksBehind(3);
  spoil(story);
  await story.ralph.until(() => story.tasks[2].pull.merged, 8 * MINUTE);
  await story.ralph.settles();

  expect(statuses(story.tasks)).toEqual([expect.stringMatching(/blocked|stopped/), "merged", "merged"]);
});

test("a waiting task that no controller can move on is passed over", async () => {
  const { ralph, tasks } = await tasksBehind(3);
  await ralph.until(() => tasks[2].ledger.reason.includes("its turn"));
  const { open } = ralph.controller;
  ralph.controller.open = (id) => {
    const ports = open(id);
    return id.key === "2" ? { ...ports, store: { ...ports.store, append: async () => false } } : ports;
  };
  tasks[1].changed = () => {};
  await ralph.until(() => tasks[2].pull.merged, 8 * MINUTE);

  expect(tasks[1].pull.state).toBe("open");
});

test("once people have overtaken it twice, it merges the verified head", async () => {
  const { repo, ralph, task } = await tasksBehind(1);
  for (const round of [1, 2]) {
    await ralph.until(() => updatesOf(task) === round);
    repo.push({ "other.js": `${round}\n` });
  }
  await ralph.settles();

  expect([task.ledger.status, updatesOf(task)]).toEqual(["merged", 2]);
});

test("Ralph's own merges are not people's pushes, and quick tasks give way to one that they have overtaken", async () => {
  const { repo, ralph, task } = await tasksBehind(1, {
    ci: onFirstTask({ name: "test", state: "passed", takes: HOUR }),
  });
  const quick = [];
  for (const round of [1, 2]) {
    await ralph.until(() => updatesOf(task) === round);
    quick.push(repo.asks("More.", { autoMerge: true }));
  }
  await ralph.settles();

  expect(task.latest.merge.turn.overtaken).toEqual([]);
  const order = [quick[0], task, quick[1]].map(({ pull }) => pull.merged.at);
  expect(order).toEqual(order.toSorted());
});

test.each([
  [true, 0],
  [false, 1],
])("an approved task is updated only if its approval stays (dismissed: %s)", async (dismisses, updates) => {
  const { ralph, task } = await tasksBehind(1, { rules: { approvals: 1, dismisses } });
  await ralph.settles();
  task.pull.approve();
  await ralph.settles();

  expect([task.ledger.status, updatesOf(task)]).toEqual(["merged", updates]);
});

test.each(["each", "never"])("flags that an approval accepted stay accepted, with review %s", async (when) => {
  const { ralph, task } = await tasksBehind(1, {
    files: { "a.test.js": 'test("a", () => {\n  expect(a).toBe(1);\n});\n' },
    builder: { status: "complete", write: { "a.test.js": null } },
    settings: { review: { when } },
  });
  task.pull.approve();
  await ralph.settles();

  expect([task.ledger.status, updatesOf(task)]).toEqual(["merged", 1]);
});

test("an adopted pull request is updated too", async () => {
  const { repo, ralph } = aRepository();
  const task = repo.opensPullRequest({ "lib.js": "bumped\n" });
  repo.push({ "other.js": "meanwhile\n" });
  task.options.autoMerge = true;
  task.label();
  await ralph.settles();

  expect(repo.git.get(task.pull.merged.head).tree).toHaveProperty(["other.js"]);
});

test("linked tasks are updated once all are ready, and before any of them merges", async () => {
  const planner = plans({ id: "api", title: "Serve", repo: "acme/api" }, { id: "app", title: "Show" });
  const { world, repo, ralph } = aRepository({ planner, settings: { repos: ["acme/api"] } });
  const api = world.addRepository("acme/api", { rules: { approvals: 1 }, settings: { repos: ["acme/app"] } });
  const task = repo.asks("Both.", { plan: true, autoMerge: true });
  await ralph.settles();
  task.comment("/ralph go");
  for (const round of [1, 2, 3]) {
    await ralph.settles();
    for (const each of [repo, api]) each.push({ "other.js": `${round}\n` });
  }
  api.tasks[0].pull.approve();
  await ralph.settles();

  const both = [task, api.tasks[0]];
  expect(both.map(updatesOf)).toEqual([1, 1]);
  expect(Math.abs(task.pull.merged.at - api.tasks[0].pull.merged.at)).toBeLessThan(MINUTE);
});

test("a task that reads the base from before another's merge does not merge onto it", async () => {
  const { repo, ralph, tasks, merge } = await readyTasks(2);
  const base = { name: "main", head: repo.main };
  ralph.misreads("repo.branch", (branch) => ({ ...branch, base }));
  merge();
  await ralph.waits(MINUTE);
  expect(statuses(tasks)).toEqual(["merged", "ready"]);

  ralph.recovers();
  await ralph.settles();
  expect(tasks.map(updatesOf)).toEqual([0, 1]);
});

test("a controller that stalls after its claim does not merge late", async () => {
  const { world, ralph, task, merge } = await readyTasks(1);
  ralph.intercept = async (call, _args, proceed) => {
    if (call === "repo.claimBase") {
      ralph.recovers();
      world.clock.advanceTo(world.clock.now + 3 * MINUTE);
      task.options.autoMerge = false;
    }
    return proceed();
  };
  merge();
  await ralph.settles();

  expect([ralph.count("repo.claimBase") > 0, ralph.count("repo.merge")]).toEqual([true, 0]);
});

test("a refused merge gives up its claim at once, and one that went unanswered within half an hour", async () => {
  const { ralph, repo, tasks, merge } = await readyTasks(3);
  tasks[0].pull.requestMerge = () => {
    throw new PermanentError("No.");
  };
  merge([tasks[0]]);
  await ralph.waits(1);
  expect(repo.claims).toEqual([]);

  tasks[1].pull.requestMerge = () => !tasks[1].unlabel();
  merge(tasks.slice(1));
  await ralph.waits(7 * MINUTE);
  expect(tasks[2].pull.state).toBe("open");
  await ralph.until(() => tasks[2].pull.merged, 27 * MINUTE);
});

test("a task that takes its turn at once is never labelled ready on the way", async () => {
  const { task, repo, ralph } = aTask({ autoMerge: true });
  const labels = [];
  ralph.intercept = (call, args, proceed) => (call === "tracker.mark" && labels.push(args[0]), proceed());
  await ralph.until(() => task.pull);
  repo.push({ "other.js": "more\n" });
  await ralph.settles();
  expect([task.ledger.turn.updates, labels]).toEqual([1, ["running", "none"]]);
});
