import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, plans, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" } };
const THREAD = { thread: { id: "t1", path: "src/fix-the-date-parser.js", line: 2 } };
const LIST = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";
const told = (task, n) => task.orders("builder")[n].files.feedback;

describe("the task's text", () => {
  test("is the issue, and what writers said before the label, less the commands' own names", async () => {
    const { repo, ralph } = aRepository({ settings });
    const task = repo.opens(" Fix dates ", "\nAccept ISO dates.\n");
    task.comment(" Mind leap years. ");
    task.comment("/ralph use UTC");
    task.comment("/ralph status");
    task.comment("Rename this.", THREAD);
    await ralph.waits(MINUTE);
    task.label();
    await ralph.settles();

    expect(task.orders()[0].files.task.split("\n\n")).toEqual([
      ...["# Fix dates", "Accept ISO dates."],
      ...["## Comment by maintainer", "Mind leap years."],
      ...["## Comment by maintainer", "use UTC"],
      ...["## Comment by maintainer on src/fix-the-date-parser.js:2", "Rename this.\n"],
    ]);
    expect(task.orders()).toHaveLength(1);
  });

  test("takes a remark that comes just after the label, and leaves commands and reviews to be obeyed", async () => {
    const { task, ralph } = aTask({ settings });
    task.comment("A remark.");
    task.comment("/ralph a direction");
    task.comment("A thread.", THREAD);
    task.comment("An objection.", { requestsChanges: true });
    await ralph.settles();

    expect(task.orders()[0].files.task).toMatch(/ISO dates.\n\n## Comment by maintainer\n\nA remark.\n$/);
    expect(told(task, 0)).toContain(
      "maintainer:\na direction\n\nmaintainer, on src/fix-the-date-parser.js:2 (thread t1):\nA thread.\n\nmaintainer:\nAn objection.",
    );
  });

  test.each([
    [500_000, "running"],
    [500_001, "blocked"],
  ])("of %d characters leaves it %s", async (length, status) => {
    const { task, ralph } = aTask({ text: "x".repeat(length - "# Fix the date parser\n\n".length) });
    await ralph.waits(1);

    expect(task.ledger.status).toBe(status);
    expect(task.runs).toHaveLength(status === "running" ? 1 : 0);
  });
});

test("hidden text counts against the limit on a task's text, and `retry` does not get it past", async () => {
  const { task, ralph } = await aSettledTask({ text: `Fix it. <!-- ${"x".repeat(500_000)} -->` });
  task.comment("/ralph retry");
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "blocked", iteration: 0, reason: expect.stringContaining("500000") });
});

describe("directions", () => {
  test("that come while CI judges set that verdict aside, at no attempt", async () => {
    const { task, ralph } = aTask({ settings, builder: [breaks(), completes()] });
    await ralph.until(() => task.pull);
    task.comment("/ralph use UTC");
    await ralph.settles();

    expect(task.ledger.history[0].outcome).toBe("Overtaken by new directions");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("after `retry` void the approval, also when the builder then finds nothing to change", async () => {
    const { task, ralph } = await aSettledTask({ builder: [completes(), { status: "complete" }] });
    task.comment("/ralph retry check the zones");
    await ralph.settles();

    expect(task.orders().map(({ role }) => role)).toEqual(["builder", "reviewer", "builder", "reviewer"]);
  });

  test.each([
    ["an outage", fails("outage"), {}],
    ["a usage limit", fails("usage-limit"), {}],
    ["an idle iteration", { status: "complete" }, { iterations: "infinite" }],
  ])("end the wait after %s", async (_name, first, options) => {
    const { task, ralph } = aTask({ builder: first, ...options });
    await ralph.until(() => task.latest && task.ledger.hold);
    task.comment("/ralph try now");
    await ralph.waits(1);

    expect(task.runs).toHaveLength(2);
  });

  test("end the wait for a red base", async () => {
    const { task, repo, ralph } = aTask({ settings });
    await ralph.waits(MINUTE);
    repo.push({ "lib.js": "BUG theirs\n" });
    await ralph.until(() => task.ledger.hold?.kind === "base");
    task.comment("/ralph fix lib.js too");
    await ralph.waits(1);

    expect(task.runs).toHaveLength(2);
  });

  test("that come while the planner works call for another plan before any is offered", async () => {
    const planner = [plans({ id: "a", title: "Lex" }), plans({ id: "b", title: "Print" })];
    const { task, ralph } = aTask({ plan: true, planner });
    await ralph.waits(MINUTE);
    task.comment("/ralph only print");
    await ralph.settles();

    expect(task.notes.map(({ text }) => text)).toEqual([expect.stringContaining("**b** Print")]);
    expect(task.ledger.history.map(({ outcome }) => outcome)).toEqual(["Planned 1 item", "Planned 1 item"]);
  });

  test("keep their right to change the list when the run that carried them is lost", async () => {
    const { task, ralph } = aTask({ text: LIST, settings, builder: [{ run: "lost" }, completes()] });
    task.comment("/ralph skip parsing");
    await ralph.settles();

    expect([0, 1, 2].map((n) => told(task, n).includes("Changing the list"))).toEqual([true, true, false]);
  });

  test("past 60,000 characters lose the oldest", async () => {
    const { task, ralph } = aTask();
    for (const letter of "abcd") task.comment(`/ralph ${letter.repeat(19_000)}`);
    await ralph.waits(1);

    expect([..."abcd"].filter((letter) => task.runs[0].order.prompt.includes(letter.repeat(99)))).toEqual([..."bcd"]);
  });

  test("are implied by a review that requests changes and says nothing", async () => {
    const { task, ralph } = await aSettledTask({ settings });
    task.comment("<!-- a template -->");
    task.comment("", { requestsChanges: true });
    await ralph.settles();

    expect(told(task, 1)).toMatch(/===\n\nmaintainer:\nChanges are requested.\n\n===/);
  });
});

describe("a review thread", () => {
  const answers = (task) => task.notes.filter((note) => note.thread).map(({ text }) => text);

  test("is answered by the builder that read it, not by the one that was already at work", async () => {
    const builder = [progresses(), progresses(), completes({ replies: { t1: "Renamed." } })];
    const { task, ralph } = aTask({ builder, settings });
    await ralph.until(() => task.runs[1]?.paid);
    task.comment("Rename this.", THREAD);
    await ralph.settles();

    expect(answers(task)).toEqual([`Renamed.\n\nChanged in ${task.head.slice(0, 7)}.`]);
  });

  test("is not answered by another item's builder that began before it", async () => {
    const planner = plans({ id: "a", title: "Lex" }, { id: "b", title: "Parse" });
    const takes = { Lex: 2 * MINUTE, Parse: 10 * MINUTE };
    const builder = (order) => completes({ takes: takes[order.item], replies: { t1: order.item } })(order);
    const { task, ralph } = await aSettledTask({
      plan: true,
      planner,
      builder,
      settings: { ...settings, maxParallel: 2 },
    });
    task.comment("/ralph go");
    await ralph.until(() => task.pull);
    takes.Lex = 20 * MINUTE;
    task.comment("Rename this.", THREAD);
    await ralph.settles();

    expect(answers(task)).toEqual([expect.stringMatching(/^Lex/)]);
  });

  test.each([
    ["finds nothing to change", [{ status: "complete" }], /^The agent read this, and changed nothing/],
    ["makes a start", [progresses(), { status: "complete" }], /^Changed in/],
    ["changes only another file", [{ status: "complete", write: { "b.js": "b\n" } }], /^This file is as it was/],
  ])("is answered once when the builder %s", async (_name, later, words) => {
    const { task, ralph } = await aSettledTask({ builder: [completes(), ...later], settings });
    task.comment("Rename this.", THREAD);
    await ralph.settles();

    expect(answers(task)).toEqual([expect.stringMatching(words)]);
  });
});

describe("`/ralph item`", () => {
  test("says what is wrong with an edit, and changes nothing", async () => {
    const { task, ralph } = await aSettledTask({ text: LIST, settings });
    task.comment(`/ralph item drop ${task.ledger.items[0].id}`);
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", items: [{ status: "done" }, { status: "done" }] });
    expect(task.notes).toHaveLength(2);
  });

  test.each([
    ["its builder is at work", (task) => task.runs.length],
    ["CI is judging it", (task) => task.pull],
  ])("drops no item while %s", async (_name, moment) => {
    const { task, ralph } = aTask({ text: LIST, settings });
    await ralph.until(() => moment(task));
    task.comment(`/ralph item drop ${task.ledger.items[0].id}`);
    await ralph.settles();

    expect(task.ledger.items).toHaveLength(2);
  });

  test("that drops the blocked item lets the task finish", async () => {
    const builder = [completes(), breaks()];
    const { task, ralph } = await aSettledTask({ text: LIST, builder, settings: { ...settings, maxAttempts: 1 } });
    task.comment(`/ralph item drop ${task.ledger.items[1].id}`);
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });

  test("that adds one takes ready back until it is built", async () => {
    const { task, ralph } = await aSettledTask({ text: LIST, settings: { ...settings, maxRunning: 1 } });
    task.comment("/ralph item add Print");
    await ralph.settles();

    expect(task.orders().at(-1).item).toBe("Print");
    expect(task.said.match(/Ready/g)).toHaveLength(2);
  });

  test("does not resume a stopped task", async () => {
    const { task, ralph } = await aSettledTask({ text: LIST, settings });
    task.comment("/ralph stop");
    task.comment("/ralph item add Print");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "stopped", iteration: 2 });
  });
});

test("where there is no task, each of today's commands is answered, and none from before", async () => {
  const { repo, ralph, world } = aRepository();
  const task = repo.opens("A question");
  task.comment("/ralph status", { at: world.clock.now - DAY - HOUR });
  task.comment("/ralph status");
  task.comment("/ralph retry");
  await ralph.settles();

  expect(task.notes.map(({ id }) => id)).toEqual(["help-comment-2", "help-comment-3"]);
});

test("talk under a merged task writes nothing", async () => {
  const { task, ralph } = await aSettledTask({ autoMerge: true });
  const before = ralph.writes.length;
  task.comment("Thanks!");
  await ralph.settles();

  expect(ralph.writes.slice(before)).toEqual([]);
});
