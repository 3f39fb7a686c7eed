import { expect, test } from "vitest";
import { figuresOf } from "../../src/report/figures.ts";
import { reportPage } from "../../src/report/page.ts";
import { reportText, statusText } from "../../src/report/text.ts";
import { aSettledTask } from "../simulation/story.ts";
import { breaks, completes } from "../simulation/world/agents.ts";
import { aLedger, HOME, NOW } from "./ledgers.ts";

const spent = (day: string, model: string, costUsd: number) => ({
  costUsd,
  spentByDay: { [day]: costUsd },
  spentByModel: { [model]: costUsd },
});

test("the figures add up over every task, and only ended ones count for the success rate", () => {
  const figures = figuresOf(
    [
      aLedger(1, spent("2026-03-02", "small", 0.1)),
      aLedger(2, { status: "ready", attempt: 2, ...spent("2026-03-02", "small", 0.2) }),
      aLedger(3, { status: "blocked", attempt: 3, ...spent("2026-03-01", "large", 5.7) }),
      aLedger(4, { status: "stopped" }),
      aLedger(5, { status: "running" }),
    ],
    HOME,
  );
  expect(figures).toMatchObject({ successRate: 2 / 3, iterations: 10, costUsd: 6, costPerSuccessUsd: 3 });
  expect(figures.attempts).toEqual({ 1: 1, 2: 1 });
  expect(Object.entries(figures.spendByDay)).toEqual([
    ["2026-03-01", 5.7],
    ["2026-03-02", 0.3],
  ]);
  expect(Object.entries(figures.spendByModel)).toEqual([
    ["large", 5.7],
    ["small", 0.3],
  ]);
});

test("a list took as many attempts as its hardest item", () => {
  const items = [3, 1].map((attempt, id) => ({ id: String(id), status: "done" as const, attempt }));
  expect(figuresOf([aLedger(1, { items })], HOME).attempts).toEqual({ 3: 1 });
});

test.each([
  ["a question", [completes(), { message: "Because." }], {}, 1],
  ["a question after a red attempt", [breaks(), completes(), { message: "Because." }], {}, 2],
  ["directions", [completes(), completes()], {}, 2],
  ["requested changes", [completes(), completes()], { requestsChanges: true }, 2],
  ["directions after a block", [breaks(), breaks(), breaks(), completes()], {}, 4],
])("a success is counted with the attempts before %s", async (_, builder, how, attempts) => {
  const { task, ralph } = await aSettledTask({ builder });
  task.comment("/ralph why not UTC?", how);
  await ralph.settles();

  expect(figuresOf([task.ledger], HOME).attempts).toEqual({ [attempts]: 1 });
});

test("tasks that need a person come first, and one that waits for its turn is not among them", () => {
  const waiting = (key: number, kind) => aLedger(key, { status: "waiting", hold: { kind, since: NOW } });
  const { tasks } = figuresOf(
    [waiting(1, "slot"), aLedger(2, { status: "ready" }), waiting(3, "question"), aLedger(4, { status: "blocked" })],
    HOME,
  );
  expect(tasks.map(({ key, needsPerson }) => `${key} ${needsPerson}`)).toEqual([
    "4 true",
    "3 true",
    "2 true",
    "1 false",
  ]);
  expect(statusText("acme/shop", tasks)).toMatch(/^Needs a person\n {2}#4 +blocked.*Under way\n {2}#1 +waiting/s);
});

test("an unknown cost is never shown as zero, and a subscription's is marked", () => {
  const figures = figuresOf([aLedger(1, { unpriced: 2, notional: true })], HOME);
  for (const text of [
    reportText("acme/shop", figures),
    reportPage("acme/shop", figures, NOW),
    statusText("acme/shop", figures.tasks),
  ]) {
    expect(text).toContain("unknown");
    expect(text).not.toContain("$0.00");
  }
  expect(reportText("acme/shop", figures)).toMatch(/2 iterations is unknown.*\n.*subscription/);
});

test("with no tasks there is no rate, and a hint instead", () => {
  const figures = figuresOf([], HOME);
  expect(figures).toMatchObject({ successRate: null, costPerSuccessUsd: null });
  expect(reportText("acme/shop", figures)).toContain("Label an issue");
  expect(reportPage("acme/shop", figures, NOW)).not.toMatch(/NaN|undefined|null/);
});

test("an edited ledger can neither steer the terminal, nor add markup or links, nor break the report", () => {
  const title = "<script>x</script>\x1b[2J\n::error::forged";
  const proposal = { number: 9, url: "javascript:x", draft: false };
  const odd = {
    spentByDay: { "9999-99-99": 1, "2026-03-01": -1 },
    spentByModel: { [title]: 1, constructor: 2 },
    updatedAt: 1e20,
  };
  const figures = figuresOf([aLedger(1, { status: "blocked", title, reason: title, proposal, ...odd })], HOME);
  expect(figures.tasks[0].url).toBe(`${HOME}/pull/9`);
  expect(reportText("acme/shop", figures)).not.toContain("\x1b");
  expect(reportText("acme/shop", figures)).not.toMatch(/^\s*::/m);
  expect(reportPage("acme/shop", figures, NOW)).not.toMatch(/<script|javascript:|NaN/);
});
