import { expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";
import { tests, titleCheck } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const ci = (build) => [tests(build), titleCheck(build)];
const LIST = "## Tasks\n\n- [ ] Parse\n- [ ] Print\n";
const TITLE = "fix: parse ISO dates";
const retitles = (title = TITLE) => ({ status: "complete", title });
const rewords = (status) => (order) => ({ status, title: "Parse dates", description: `Take ${order.iteration}.` });

test.each([
  ["restarts", true, 1],
  ["does not restart", false, 2],
])("a new title alone passes a check that an edit %s", async (_name, restarts, commits) => {
  const { task, repo, ralph } = aTask({
    ci,
    settings: { ...settings, pr: { draft: false } },
    builder: [completes(), retitles()],
  });
  repo.ci.runsOnRewording = restarts;
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "ready", attempt: 2, iteration: 2 });
  expect([task.pull.title, task.commits.length, ralph.count("repo.reword")]).toEqual([TITLE, commits, 1]);
});

test("a title that comes with a commit is in place before CI starts on that", async () => {
  const { task } = await aSettledTask({ ci, settings, builder: [completes(), completes({ title: TITLE })] });

  expect(task.ledger).toMatchObject({ status: "ready", attempt: 2, iteration: 2 });
  expect(task.commits).toHaveLength(2);
});

test.each([
  ["alone", retitles()],
  ["with a commit", completes({ title: TITLE })],
])("a list takes the builder's title, %s, when a check fails on its own", async (_name, second) => {
  const builder = [completes({ title: "The first item" }), second, completes({ title: "The second item" })];
  const { task } = await aSettledTask({ ci, settings, builder, text: LIST });

  expect([task.ledger.status, task.pull.title]).toEqual(["ready", TITLE]);
  expect(task.ledger.items).toHaveLength(2);
});

test("a list keeps its own title when it is a test that fails", async () => {
  const builder = [breaks(), completes({ title: "The first item" })];
  const { task } = await aSettledTask({ settings, builder, text: LIST });

  expect([task.ledger.status, task.pull.title]).toEqual(["ready", "Fix the date parser"]);
});

test("a title that a person has set stays", async () => {
  const { task, ralph } = aTask({ ci, settings, builder: [completes(), retitles()] });
  await ralph.until(() => task.pull);
  task.pull.title = "Mine";
  await ralph.settles();

  expect([task.ledger.status, task.pull.title]).toEqual(["blocked", "Mine"]);
});

test("rewording does not get past a failing test, nor past the attempts", async () => {
  const { task } = await aSettledTask({ settings, builder: [breaks(), rewords("complete")] });

  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3, iteration: 3 });
});

test("nor past a failed gate", async () => {
  const gates = [{ command: "make", passed: false, output: "error: no" }];
  const { task } = await aSettledTask({ settings, builder: [completes({ gates }), rewords("complete")] });

  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
});

test("on a green head it is progress once, and after that is no change", async () => {
  const { task } = await aSettledTask({ settings, builder: [progresses(), rewords("running")] });

  expect(task.orders().map(({ attempt }) => attempt)).toEqual([1, 1, 1, 2, 3]);
  expect(task.pull.description).toContain("Take 5.");
});

test("words that come with green work wait until the work is done", async () => {
  const { task, ralph } = await aSettledTask({ settings, builder: [progresses(), completes({ title: TITLE })] });

  expect([task.pull.title, ralph.count("repo.reword")]).toEqual([TITLE, 0]);
});
