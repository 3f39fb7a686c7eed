import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, breaks, completes, fails } from "../../../simulation/world/agents.ts";

const free = (kind, more) => ({ ...fails(kind, more), cost: 0 });
const pauses = ({ runs }) => runs.slice(1).map((run, n) => Math.floor((run.startedAt - runs[n].endedAt) / MINUTE));

describe("trouble that is nobody's fault", () => {
  const troubles = [
    ["a rate limit", free("rate-limit")],
    ["an outage", free("outage")],
    ["a lost runner", { run: "lost" }],
    ["a malformed result", { run: { text: "{" } }],
    ["another order's result", { run: { text: '{"version": 1, "nonce": "other", "status": "complete"}' } }],
  ];

  test.each(troubles)("%s spends no attempt", async (_name, trouble) => {
    const { task } = await aSettledTask({ builder: [trouble, completes()], reviewer: [trouble, approves()] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 4 });
  });

  test.each(troubles)("%s is tried five times more, the delay doubling from a minute", async (_name, builder) => {
    const { task } = await aSettledTask({ builder, settings: { budget: { iteration: 1 } } });

    expect(pauses(task)).toEqual([1, 2, 4, 8, 16]);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.said).toContain("/ralph retry");
  });

  test("an outage that strikes a whole panel counts once each round", async () => {
    const settings = { review: { panel: ["quality", "testing", "documentation"] }, budget: { iteration: 1 } };
    const { task } = await aSettledTask({ reviewer: [...Array(12).fill(free("outage")), approves()], settings });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  const hung = { builder: [{ run: "hangs", write: { "half.js": "x\n" } }, completes()] };

  test.each([
    ["", () => {}],
    [", also when the controller crashes just then", () => Promise.reject(new Error("crash"))],
  ])("a run that never ends is cancelled, and its work and its cost are kept%s", async (_name, afterwards) => {
    const { task, ralph, world } = aTask(hung);
    ralph.intercept = (call, _args, proceed) => (call === "runner.cancel" ? proceed().then(afterwards) : proceed());
    await ralph.settles().catch(() => world.clock.advanceTo(world.clock.now + MINUTE));
    await ralph.settles();

    expect(task.files["half.js"]).toBe("x\n");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, costUsd: 1.5, heldUsd: 0 });
  });

  test("a run that ignores being cancelled is lost ten minutes later, and keeps its reservation", async () => {
    const { task, ralph, world } = aTask(hung);
    ralph.isIgnored("runner.cancel");
    await ralph.until(() => ralph.writes.includes("runner.cancel"));
    const cutOffAt = world.clock.now;
    await ralph.until(() => task.ledger.status === "waiting");

    expect(world.clock.now - cutOffAt).toBe(10 * MINUTE);
    expect(task.ledger.reason).toContain("it outlived every time-out");
    await ralph.settles();
    expect(ralph.count("runner.cancel")).toBe(1);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, costUsd: 1, heldUsd: 10 });
  });

  test("a usage limit keeps the partial work, waits for the reset and goes on by itself", async () => {
    const { task, repo, ralph, world } = aTask();
    const resetAt = world.clock.now + 5 * HOUR;
    repo.agents = { builder: [{ write: { "half.js": "x\n" }, ...fails("usage-limit", { resetAt }) }, completes()] };
    await ralph.waits(4 * HOUR);
    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(/usage limit.*14:0\d UTC/);
    expect(task.files["half.js"]).toBe("x\n");

    await ralph.settles();
    expect(task.runs[1].startedAt - resetAt).toSatisfy((late) => late >= 0 && late < 5 * MINUTE);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("a usage limit with no reset is tried hourly for a day", async () => {
    const { task } = await aSettledTask({ builder: free("usage-limit"), settings: { maxIterations: 5 } });

    expect(new Set(pauses(task))).toEqual(new Set([60]));
    expect(task.runs.at(-1).endedAt - task.runs[0].endedAt).toSatisfy((span) => Math.abs(span - DAY) < 2 * HOUR);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.ledger.reason).toMatch(/usage limit/);
  });

  test.each([
    ["in the past", () => 1],
    ["centuries away", () => 1e14],
    ["past the end of time", () => 1e300],
    ["always a minute away", (now) => now + 3 * MINUTE],
  ])("a reset that is %s still ends", async (_name, resetAt) => {
    const { task, repo, ralph, world } = aTask();
    repo.agents = { builder: () => free("usage-limit", { resetAt: resetAt(world.clock.now) }) };
    await ralph.settles();

    expect(task.ledger.status).toBe("blocked");
    expect(task.runs.length).toBeLessThan(60);
  });
});

describe("a plateau", () => {
  const settings = { models: ["small", "large"], maxAttempts: 4 };
  const models = (task) => task.orders("builder").map((order) => order.agentChoice.model);

  test("one unchanging failure climbs a rung, and at the top asks for a change of approach", async () => {
    const { task } = await aSettledTask({ builder: breaks(), settings });

    expect(models(task)).toEqual(["small", "small", "large", "large"]);
    expect(task.orders().map((order) => /change your approach/i.test(order.prompt))).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  test("different failures do not climb before the last attempt", async () => {
    const builder = ["the year is wrong", "no such month", "time zone missing", "cannot read length"].map((bug) =>
      breaks(bug),
    );

    expect(models((await aSettledTask({ builder, settings })).task)).toEqual(["small", "small", "small", "large"]);
  });

  test.each([{ preset: "fast" }, { escalateOnPlateau: false }])("%j never climbs", async (more) => {
    const { task } = await aSettledTask({ builder: breaks(), settings: { ...settings, ...more } });

    expect(models(task)).toEqual(["small", "small", "small", "small"]);
  });
});
