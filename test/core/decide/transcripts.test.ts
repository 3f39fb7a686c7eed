// Whole stories as an operator's log tells them: what Ralph did, when and why, and what people were left to read.
import { expect, test } from "vitest";
import { createTask } from "../../../src/controller/create-task.ts";
import { nameOf } from "../../../src/core/task/names.ts";
import { HOUR, MINUTE } from "../../../src/core/time.ts";
import { aRepository, aTask } from "../../simulation/story.ts";
import { approves, breaks, completes, fails, plans, progresses, rejects } from "../../simulation/world/agents.ts";
import { tests } from "../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const LOST_RUNNER = "##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled.\n";
const BUG_FIX =
  "- [ ] 1. Write a test\n  - It MUST FAIL on unfixed code\n- [ ] 2. Implement the fix\n- [ ] 3. Checkpoint\n";
const writes = (write, more) => ({ status: "complete", write, ...more });

/** Each story is how it begins, and then what people do whenever Ralph has come to rest. */
const STORIES = {
  "red-then-merged": [
    {
      autoMerge: true,
      builder: [breaks(), progresses(), completes(), completes()],
      reviewer: [rejects("It loses the zone."), approves()],
    },
  ],
  "not-the-works-fault": [
    {
      settings,
      builder: [
        { run: "lost" },
        fails("rate-limit"),
        fails("outage"),
        fails("cancelled"),
        fails("usage-limit"),
        { run: "hangs" },
        completes(),
      ],
      ci: (build) => [
        build.onBase || build.attempt > 1 ? tests(build) : { name: "test", state: "failed", log: LOST_RUNNER },
      ],
    },
  ],
  "only-a-person-can-help": [
    {
      settings,
      builder: [
        fails("setup"),
        fails("auth"),
        fails("credit"),
        { run: "forbidden" },
        { status: "error" },
        { status: "waiting" },
        completes(),
      ],
    },
    ...Array(5).fill(({ task }) => task.comment("/ralph retry")),
    ({ task }) => task.comment("Use UTC."),
  ],
  "rejected-before-ci": [
    {
      settings: { maxAttempts: 5 },
      builder: [
        writes({ ".git/config": "x" }),
        { status: "complete" },
        completes({ gates: [{ command: "npm test", passed: false, output: "1 failed" }] }),
        fails("timeout"),
        completes(),
      ],
      reviewer: [{ message: "Fine." }, approves()],
    },
  ],
  "bug-fix-spec": [
    {
      text: "Tasks: tasks.md",
      files: { "tasks.md": BUG_FIX },
      builder: [writes({ "bug.js": "BUG shown\n" }), writes({ "bug.js": "fixed\n" }), writes({})],
    },
  ],
  "blocked-item": [
    {
      plan: true,
      planner: plans({ id: "a", title: "Lex" }, { id: "b", title: "Print" }),
      settings: { ...settings, maxAttempts: 1 },
      builder: [breaks(), completes()],
    },
    ({ task }) => task.comment("/ralph go"),
    ({ task }) => task.comment("/ralph retry"),
  ],
  "flags-then-review": [
    {
      settings,
      files: { "a.test.js": 'test("a", () => {\n  expect(a).toBe(1);\n});\n' },
      builder: [
        writes({ "a.test.js": null }, { title: "Drop a test" }),
        writes({ "b.js": "x" }, { title: "Add b", replies: { t1: "Done." } }),
      ],
    },
    ({ task }) => task.comment("/ralph go"),
    ({ task }) => task.comment("Add b.", { thread: { id: "t1", path: "a.js", line: 3 } }),
    ({ task }) => task.pull.approve(),
  ],
  "moving-base": [
    {
      settings,
      rules: { current: true, approvals: 1, queue: true },
      autoMerge: true,
      builder: [writes({ "a.js": "ours\n" }), writes({ "a.js": "both\n" })],
    },
    ({ repo }) => repo.push({ "a.js": "theirs\n" }),
    ({ repo }) => repo.push({ "b.js": "x\n" }),
    async ({ task, ralph }) => {
      task.pull.approve();
      await ralph.until(() => task.pull.mergeQueue.queued);
      task.comment("/ralph stop");
    },
    ({ task }) => task.comment("/ralph retry"),
  ],
  "ci-skips-drafts": [{ settings, ci: (build) => [build.draft ? { name: "test", state: "skipped" } : tests(build)] }],
};

function transcribe({ world, ralph }) {
  const began = world.clock.now;
  const lines = [];
  const add = (text) => lines.push(`${new Date(world.clock.now - began).toISOString().slice(11, 19)} ${text}`);
  ralph.controller.log = ({ task, effect, why }) => add(`${nameOf(task)} ${effect}: ${why}`);
  const leftToRead = ({ id, latest, notes, pull, commits }) => [
    `\n== ${nameOf(id)}${pull ? `: ${pull.title}` : ""}`,
    ...(latest?.history ?? []).map(
      ({ iteration, role, model, outcome }) => `${iteration}. ${role} (${model}): ${outcome}`,
    ),
    ...commits.map(({ message }) => `commit: ${message.replace(/\n+/g, " / ")}`),
    ...notes.map((note) => `${note.id}: ${note.text.split("\n", 1)[0]}`),
  ];
  return async (name) => {
    await ralph.settles();
    const text = [...lines, ...world.tasks.flatMap(leftToRead), ""].join("\n");
    await expect(text).toMatchFileSnapshot(`__snapshots__/${name}.txt`);
  };
}

test.each(Object.entries(STORIES))("%s", async (name, [options, ...acts]) => {
  const story = aTask(options);
  const readsAs = transcribe(story);
  for (const act of acts) {
    await story.ralph.settles();
    await act(story);
  }
  await readsAs(name);
});

test("red-base", async () => {
  const story = aTask({ settings });
  const readsAs = transcribe(story);
  await story.ralph.waits(MINUTE);
  story.repo.push({ "lib.js": "BUG theirs\n" });
  await story.ralph.waits(HOUR / 4);
  story.repo.push({ "lib.js": "fixed\n" });
  await readsAs("red-base");
});

test("two-repositories", async () => {
  const planner = plans(
    { id: "api", title: "Serve dates", repo: "acme/api" },
    { id: "app", title: "Show dates", dependsOn: ["api"] },
  );
  const story = aTask({ plan: true, autoMerge: true, planner, settings: { ...settings, repos: ["acme/api"] } });
  story.world.addRepository("acme/api", { settings: { ...settings, repos: ["acme/app"] } });
  const readsAs = transcribe(story);
  await story.ralph.settles();
  story.task.comment("/ralph go");
  await readsAs("two-repositories");
});

test("queue-and-idle-night", async () => {
  const story = aRepository({ settings: { ...settings, maxRunning: 1 }, builder: { status: "complete" } });
  const { repo, ralph } = story;
  const readsAs = transcribe(story);
  const origin = { loop: "tidy", autoMerge: false, notify: [] };
  const night = {
    title: "Tidy up",
    text: "Fix one lint warning.",
    asker: "",
    mode: "implement",
    iterations: "until-complete",
  };
  await createTask(ralph.controller, repo.opens("Tidy up").id, { ...night, origin });
  await ralph.waits(MINUTE);
  const queued = repo.asks();
  repo.opens("A stranger's wish").label("stranger");
  await ralph.until(() => queued.runs[0]?.paid);
  queued.unlabel();
  await readsAs("queue-and-idle-night");
});
