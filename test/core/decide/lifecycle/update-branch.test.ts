import { expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";

const writes = (text) => ({ status: "complete", write: { "a.js": text } });

async function updates({ task, ralph }) {
  const said = task.notes.length;
  task.comment("/ralph update");
  await ralph.settles();
  return task.notes.slice(said).map(({ text }) => text);
}

test("a ready task takes in the base, is judged again, and pays for no run", async () => {
  const story = await aSettledTask();
  const { task, repo } = story;
  expect(await updates(story)).toEqual(["The branch already holds all of main."]);

  repo.push({ "base.js": "1\n" });
  await updates(story);
  expect(task.files["base.js"]).toBe("1\n");
  expect(task.ledger).toMatchObject({ status: "ready", iteration: 2, head: { sha: task.head } });
});

test("a running builder's work is committed first", async () => {
  const story = aTask({ builder: [writes("BUG in a\n"), writes("good\n")] });
  await story.ralph.until(() => story.task.runs.length === 2);
  story.repo.push({ "base.js": "1\n" });
  await updates(story);

  expect(story.task.commits.map(({ parents }) => parents.length)).toEqual([1, 1, 2]);
  expect(story.task.ledger).toMatchObject({ status: "ready", attempt: 2, iteration: 3 });
});

test("a blocked task is updated and stays blocked, or is told of its conflict", async () => {
  const story = await aSettledTask({ builder: writes("BUG in a\n"), settings: { maxAttempts: 1 } });
  story.repo.push({ "base.js": "1\n" });
  expect(await updates(story)).toEqual([expect.stringContaining("now holds main. The task is still blocked")]);

  story.repo.push({ "a.js": "other\n" });
  expect(await updates(story)).toEqual([expect.stringContaining("conflicts with main")]);
  expect(story.task.ledger).toMatchObject({ status: "blocked", iteration: 1 });
});

test("an update that GitHub never makes is given up", async () => {
  const story = await aSettledTask();
  story.repo.push({ "base.js": "1\n" });
  story.ralph.isIgnored("repo.update");

  expect(await updates(story)).toEqual([expect.stringContaining("GitHub has not merged main")]);
  expect(story.task.ledger.status).toBe("ready");
});

test("with more words on its line, it is directions", async () => {
  const { task, ralph } = await aSettledTask();
  task.comment("/ralph update the docs");
  await ralph.settles();

  expect(task.orders("builder").at(-1).prompt).toContain("update the docs");
});
