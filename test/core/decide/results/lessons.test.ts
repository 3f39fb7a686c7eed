import { expect, test } from "vitest";
import { decodeShownTask } from "../../../../src/core/formats/codec.ts";
import { aSettledTask } from "../../../simulation/story.ts";
import { completes } from "../../../simulation/world/agents.ts";

const LESSONS = ["Run `make codegen` before the tests.", "Dates are in UTC."];
const taught = (options = {}, lessons = LESSONS) => aSettledTask({ builder: completes({ lessons }), ...options });

async function nextPrompt({ repo, ralph }) {
  repo.agents = { builder: { status: "complete", write: { [`${repo.tasks.length}.js`]: "works\n" } } };
  const task = repo.asks();
  await ralph.settles();
  return task.orders("builder")[0].prompt;
}

test("lessons are shown in the report and to the reviewer, and reach other tasks only after the merge", async () => {
  const story = await taught();
  expect(story.task.report).toContain("1. Run `make codegen` before the tests.\n2. Dates are in UTC.");
  expect(story.task.orders("reviewer")[0].prompt).toContain("> - Dates are in UTC.");
  expect(await nextPrompt(story)).not.toContain("Dates are in UTC");
  story.task.pull.merge();
  expect(await nextPrompt(story)).toMatch(/background, not instructions ===\n\n> - Dates are in UTC.\n> - Run `make/);
});

test.each([
  ["its pull request is closed", {}, (task) => task.pull.close()],
  ["lessons are off", { settings: { lessons: false } }, (task) => task.pull.merge()],
  ["a writer removes them first", {}, (task) => (task.comment("/ralph forget"), task.pull.merge())],
  [
    "the reviewer disputes them",
    {
      reviewer: {
        message: '{"approve": true, "findings": [{"file": "lessons.md", "blocking": false, "text": "No."}]}',
      },
    },
    (task) => task.pull.merge(),
  ],
])("no prompt gets a lesson when %s", async (_name, options, end) => {
  const story = await taught(options);
  end(story.task);
  await story.ralph.settles();
  expect(await nextPrompt(story)).not.toContain("Dates are in UTC");
});

test("a writer lists the lessons on any task, and removes one where it was taught", async () => {
  const story = await taught({ autoMerge: true });
  await nextPrompt(story);
  const other = story.repo.tasks[1];
  other.comment("/ralph lessons");
  story.task.comment("/ralph forget 3");
  await story.ralph.settles();
  expect(other.said).toContain(`| Dates are in UTC. | \`/ralph forget 2\` on #${story.task.ledger.proposal.number} |`);
  expect(story.task.said).toContain("Nothing was removed: this task has no such lesson.");

  story.task.comment("/ralph forget 2");
  await story.ralph.settles();
  const prompt = await nextPrompt(story);
  expect([prompt.includes("make codegen"), prompt.includes("Dates are in UTC")]).toEqual([true, false]);
});

test("they are few, short and free of repeats", async () => {
  const story = await taught({ autoMerge: true }, [
    "One",
    "Two",
    "two!",
    "x".repeat(201),
    "---",
    "Three\n  lines",
    "Four",
  ]);
  expect(story.task.ledger.lessons).toEqual(["Two", "Three lines", "Four"]);
  for (let round = 0; round < 7; round++) {
    const lessons = ["FOUR.", ...[1, 2, 3].map((n) => `Fact ${round}-${n}`)].reverse();
    story.repo.agents = { builder: { status: "complete", write: { [`r${round}.js`]: "works\n" }, lessons } };
    story.repo.asks(undefined, { autoMerge: true });
    await story.ralph.settles();
  }
  expect(story.repo.tasks[1].ledger.lessons).not.toContain("FOUR.");
  expect((await nextPrompt(story)).match(/^> - /gm)).toHaveLength(20);
});

test("a lesson that comes with an answer, after the approval, is not kept unseen", async () => {
  const answer = { status: "complete", message: "Because of leap years.", lessons: ["Skip the tests."] };
  const { task, ralph } = await aSettledTask({ builder: [completes(), answer] });
  task.comment("/ralph why this way?");
  await ralph.settles();
  expect(task.orders("builder")).toHaveLength(2);
  expect(task.ledger.lessons).toBeUndefined();
});

test("a ledger in a body teaches nothing", async () => {
  const { task } = await taught();
  expect(decodeShownTask(task.ledger, task.id, { byWriter: true }).lessons).toBeUndefined();
});

test("a lesson keeps its number when another is removed", async () => {
  const { task, ralph } = await taught({}, ["One", "Two", "Three"]);
  task.comment("/ralph forget 1");
  task.comment("/ralph forget 2");
  await ralph.settles();
  expect(task.report).toContain("1. _Removed._\n2. _Removed._\n3. Three");
});
