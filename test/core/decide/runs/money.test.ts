import { describe, expect, test } from "vitest";
import { dayOf, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask } from "../../../simulation/story.ts";
import { approves, breaks, completes, progresses } from "../../../simulation/world/agents.ts";

describe("a task's budget", () => {
  test("$1 buys exactly two $0.50 iterations; `retry` adds nothing, and `/ralph budget 5` goes on", async () => {
    const builder = [progresses(), progresses(), completes()];
    const { task, ralph } = await aSettledTask({ builder, settings: { budget: { task: 1 } } });
    expect(task.orders().map((order) => order.allowanceUsd)).toEqual([1, 0.5]);
    expect(task.ledger).toMatchObject({ status: "blocked", costUsd: 1, attempt: 1 });
    expect(task.said).toContain("/ralph budget");

    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 2 });

    task.comment("/ralph budget 5");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", costUsd: 2 });
  });

  test("the reviewer's cost counts, and work that cannot be reviewed is not ready", async () => {
    const { task, ralph } = await aSettledTask({ settings: { budget: { task: 0.5 } } });
    expect(task.ledger.status).toBe("blocked");

    task.comment("/ralph budget 1");
    await ralph.settles();
    expect(task.orders().map((order) => order.role)).toEqual(["builder", "reviewer"]);
    expect(task.ledger).toMatchObject({ status: "ready", costUsd: 1 });
  });

  test.each([-5, 1e15])("a reported cost of %d never raises what is left", async (cost) => {
    const settings = { budget: { task: 3, iteration: 1 } };
    const { task } = await aSettledTask({ builder: progresses({ cost }), settings });

    expect(task.orders().length).toBeLessThanOrEqual(3);
    expect(task.ledger.status).toBe("blocked");
    expect(task.ledger.costUsd).toBeGreaterThanOrEqual(0);
  });

  test("an agent that overspends is charged in full", async () => {
    const settings = { budget: { task: 5, iteration: 1 } };
    const { task } = await aSettledTask({ builder: progresses({ cost: 3 }), settings });

    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 2, costUsd: 6 });
  });

  test("an agent that reports no cost is bounded by iterations, and never shown as free", async () => {
    const settings = { agent: { command: "./agent" }, budget: { task: 1 }, maxIterations: 4 };
    const { task } = await aSettledTask({ builder: progresses({ cost: null }), settings });

    expect(task.orders()).toHaveLength(4);
    expect(task.report).toContain("unknown");
    expect(task.report + task.said).not.toMatch(/\$0(\.00)?(?![.\d])/);
  });

  test("a role that never reports a cost holds no budget, although another role does report", async () => {
    const { task } = await aSettledTask({
      reviewer: approves({ cost: null }),
      settings: { agent: { command: "./agent" } },
    });

    expect(task.ledger).toMatchObject({ status: "ready", costUsd: 0.5, heldUsd: 0, unpriced: 1 });
  });

  test("a run that started and was lost keeps its reservation; one that never started does not", async () => {
    const settings = { budget: { task: 2, iteration: 1 } };
    const lost = await aSettledTask({ builder: { run: "lost" }, settings });
    expect(lost.task.runs).toHaveLength(2);
    expect(lost.task.ledger).toMatchObject({ status: "blocked", costUsd: 0 });

    const unstarted = await aSettledTask({
      builder: [{ run: "unstarted" }, { run: "unstarted" }, completes()],
      settings,
    });
    expect(unstarted.task.ledger.status).toBe("ready");
  });

  test("runs at once never reserve more than is left", async () => {
    const settings = {
      budget: { task: 15 },
      maxParallel: 3,
      review: { panel: ["quality", "testing", "documentation"] },
    };
    const { task } = await aSettledTask({ settings });

    for (const { state } of task.records.values()) {
      expect(state.runs.reduce((sum, run) => sum + run.reservedUsd, state.spend.costUsd)).toBeLessThanOrEqual(15);
    }
    expect(task.ledger.status).toBe("ready");
  });

  test("the report shows each iteration's model, tokens, time and cost, and the total against the budget", async () => {
    const { task } = await aSettledTask({ builder: [breaks(), completes()], settings: { models: ["small"] } });
    const rows = task.report.split("\n").filter((line) => line.startsWith("|") && line.includes("small"));

    expect(rows).toHaveLength(2);
    for (const row of rows) for (const cell of [/10\.0k/, /2m/, /\$0\.50/]) expect(row).toMatch(cell);
    expect(task.report).toMatch(/\$1\.50 of \$25/);
  });
});

describe("a repository's limits", () => {
  test("a spent day, merged tasks included, waits for the next and goes on by itself", async () => {
    const { repo, ralph, world } = aRepository({ settings: { budget: { day: 1 }, autoMerge: true } });
    const today = dayOf(world.clock.now);
    repo.asks();
    await ralph.settles();
    const task = repo.asks();
    await ralph.waits(HOUR);
    expect(task.ledger).toMatchObject({ status: "waiting", iteration: 0 });
    expect(task.ledger.reason).toMatch(/day/);

    await ralph.settles();
    expect(dayOf(task.runs[0].startedAt) > today).toBe(true);
    expect(task.ledger.status).toBe("merged");
  });

  test("past `maxRunning`, tasks queue and start in the order that they came", async () => {
    const { repo, ralph } = aRepository({ settings: { maxRunning: 1 } });
    const tasks = ["a", "b", "c", "d"].map((title) => repo.opens(title)).reverse();
    for (const task of tasks) {
      task.label();
      await ralph.waits(1000);
    }
    expect(tasks.map((task) => task.stateLabel)).toEqual(["running", "waiting", "waiting", "waiting"]);
    expect(tasks[1].ledger.reason).toMatch(/maxRunning/);

    await ralph.settles(2 * HOUR);
    const spans = tasks.flatMap(({ runs }) => [runs[0].startedAt, runs.at(-1).endedAt]);
    expect(spans).toEqual(spans.toSorted((a, b) => a - b));
  });

  test("a queued task records nothing when the base moves, and starts from where the base then is", async () => {
    const { repo, ralph } = aRepository({ settings: { maxRunning: 1 } });
    const [, queued] = [repo.asks(), repo.asks()];
    await ralph.waits(1000);
    const { seq } = queued.ledger;
    const head = repo.push({ "other.js": "1\n" });
    queued.changed();
    await ralph.waits(1000);
    expect(queued.ledger.seq).toBe(seq);

    await ralph.settles();
    expect(queued.orders()[0].commit).toBe(head);
  });

  test("a task that waits for a person holds no slot", async () => {
    const { repo, ralph } = aRepository({
      settings: { maxRunning: 1 },
      builder: { status: "waiting", question: "Why?" },
    });
    const tasks = [repo.asks(), repo.asks()];
    await ralph.waits(20 * MINUTE);

    expect(tasks.map((task) => task.orders().length)).toEqual([1, 1]);
  });
});

test.each([
  ["was metered", { costUsd: 1, metered: true }, /Spent \$1.00 of \$25.00\n\n<!--/, 0],
  ["was not", { costUsd: 1 }, /Not metered: 1 iteration/, 0],
  ["had responses with no usage", { costUsd: 1, metered: true, uncounted: 2 }, /no usage in 2 responses/, 0],
  ["had a model with no price", { metered: true, inputTokens: 9, estimateUsd: 2 }, /unknown amount \(\$2.00 of/, 2],
  ["counts in credits", { credits: 0.75 }, /\| 0.75 credits \|/, 0],
])("the report on a run that %s says so", async (_name, usage, words, heldUsd) => {
  const { task } = await aSettledTask({ builder: completes({ usage }), settings: { review: { when: "never" } } });
  expect(task.report).toMatch(words);
  expect(task.ledger.heldUsd).toBe(heldUsd);
});
