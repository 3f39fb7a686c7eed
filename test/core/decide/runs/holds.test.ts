// A task can have several holds at once, and each has its own end.
import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aTask } from "../../../simulation/story.ts";
import { completes, fails, plans } from "../../../simulation/world/agents.ts";

/** Two items that run at once. Each one's builders are played in turn, and after them the item is completed. */
async function twoItems(scripts, more = {}) {
  const turns = { Lex: 0, Parse: 0 };
  const builder = (order) => scripts[order.item]?.[turns[order.item]++] ?? completes()(order);
  const planner = plans({ id: "a", title: "Lex" }, { id: "b", title: "Parse" });
  const story = aTask({ plan: true, planner, builder, settings: { maxParallel: 2 }, ...more });
  await story.ralph.settles();
  story.task.comment("/ralph go");
  const runsOf = (title) => story.task.runs.filter(({ order }) => order.role === "builder" && order.item === title);
  return { ...story, runsOf };
}

const asks = (question, takes = MINUTE) => ({ status: "waiting", question, takes });

test("a question stays open while the base is red, and its answer costs the other item nothing", async () => {
  const { task, repo, ralph, runsOf } = await twoItems({ Lex: [asks("Which zone?")] });
  await ralph.until(() => task.said.includes("Which zone?"));
  repo.push({ "base.js": "BUG theirs\n" });
  await ralph.waits(20 * MINUTE);
  expect(task.latest.holds.map(({ kind }) => kind)).toEqual(["question", "base"]);
  expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("Which zone?") });

  task.comment("UTC.");
  await ralph.waits(MINUTE);
  repo.push({ "base.js": "fixed\n" });
  await ralph.settles();

  expect(runsOf("Lex")[1].order.prompt).toContain('asked "Which zone?" by item a:\nUTC.');
  expect(runsOf("Parse")).toHaveLength(1);
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
});

test("a question holds its own item, and the others go on", async () => {
  const { task, ralph, runsOf } = await twoItems({ Lex: [asks("Which zone?")] });
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "waiting", items: [{ status: "open" }, { status: "done" }] });
  expect(runsOf("Lex")).toHaveLength(1);
});

const bothAsk = { Lex: [asks("Which zone?")], Parse: [asks("Which calendar?", 2 * MINUTE)] };

test("an answer that names its item answers that question alone", async () => {
  const { task, ralph, runsOf } = await twoItems(bothAsk);
  await ralph.settles();
  expect(task.notes.at(-1).text).toMatch(/item b[^]*Which calendar\?[^]*`item b:`/);

  task.comment("Item b: Gregorian.");
  await ralph.settles();
  expect(runsOf("Parse")[1].order.prompt).toContain('asked "Which calendar?" by item b:\nItem b: Gregorian.');
  expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("Which zone?") });

  task.comment("UTC.");
  await ralph.settles();
  expect(runsOf("Lex")[1].order.prompt).toContain('asked "Which zone?" by item a:\nUTC.');
  expect(task.ledger.status).toBe("ready");
});

test("an answer that names no item is for every open question", async () => {
  const { task, ralph, runsOf } = await twoItems(bothAsk);
  await ralph.settles();
  task.comment("UTC, and Gregorian.");
  await ralph.settles();

  expect(runsOf("Lex")[1].order.prompt).toContain('asked "Which zone?" by item a and "Which calendar?" by item b:');
  expect(task.ledger.status).toBe("ready");
});

test("a dropped item takes its question with it", async () => {
  const { task, ralph } = await twoItems({ Lex: [asks("Which zone?")] });
  await ralph.settles();
  task.comment("/ralph item drop a");
  await ralph.settles();

  expect(task.ledger.status).toBe("ready");
});

test.each([
  ["is lost", { run: "lost", takes: 5 * MINUTE }, () => {}],
  ["meets a limit that ends sooner", { ...fails("usage-limit"), takes: 5 * MINUTE }, () => {}],
  ["asks, and is answered", asks("Which zone?", 5 * MINUTE), (task) => task.comment("UTC.")],
])("a wait for a usage limit lasts when another item's run %s", async (_name, other, act) => {
  const scripts = { Parse: [other] };
  const { task, ralph, world, runsOf } = await twoItems(scripts);
  const resetAt = world.clock.now + 3 * HOUR;
  scripts.Lex = [fails("usage-limit", { resetAt })];
  await ralph.waits(10 * MINUTE);
  act(task);
  await ralph.settles();

  for (const title of ["Lex", "Parse"]) expect(runsOf(title)[1].startedAt).toBeGreaterThanOrEqual(resetAt);
  expect(task.ledger.status).toBe("ready");
});
