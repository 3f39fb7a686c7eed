import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, progresses } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const LOST_RUNNER = "##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled.\n";
const outage = (more = {}) => ({ name: "test", state: "failed", log: LOST_RUNNER, ...more });

describe("an infrastructure failure", () => {
  test("that cannot be re-run waits for a person, and spends no attempt", async () => {
    const { task, ralph } = aTask({ ci: () => [outage({ rerunnable: false })] });
    await ralph.waits(HOUR);

    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toContain("cannot re-run");
  });

  test("whose re-run is refused is asked for once", async () => {
    const { task, ralph } = aTask({ ci: () => [outage()] });
    ralph.isRefused("verifier.rerun", "It is too old.");
    await ralph.waits(HOUR);

    expect(ralph.count("verifier.rerun")).toBe(1);
    expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("cannot re-run") });
  });

  test("whose re-run never starts blocks at the deadline", async () => {
    const { task, ralph } = aTask({ ci: () => [outage()], settings: { ci: { deadline: "10m" } } });
    ralph.isIgnored("verifier.rerun");
    await ralph.settles(HOUR);

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
  });

  test("is not re-run while another job may yet find a fault in the code", async () => {
    const ci = (build) => [outage({ name: "lint" }), { ...tests(build), takes: 5 * MINUTE }];
    const { task, ralph } = aTask({ ci, builder: breaks() });
    await ralph.until(() => task.runs.length === 2);

    expect(ralph.writes).not.toContain("verifier.rerun");
  });

  test("is re-run afresh after `retry`", async () => {
    const ci = (build) => [build.attempt < 3 ? outage() : tests(build)];
    const { task, ralph } = await aSettledTask({ ci, settings });
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 1 });
  });
});

describe("a base that has moved", () => {
  async function aTaskWhoseBaseBreaks(onBase) {
    const story = aTask({ ci: (build) => [{ ...tests(build), ...(build.onBase && onBase) }], settings });
    await story.ralph.until(() => story.task.runs.length);
    story.repo.push({ "src/other.js": "BUG in the base\n" });
    return story;
  }

  test("gets time to show the same failure before the builder is blamed", async () => {
    const { task, ralph } = await aTaskWhoseBaseBreaks({ takes: 8 * MINUTE });
    await ralph.waits(20 * MINUTE);

    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 1 });
  });

  test("gets no more than `ci.startDeadline` for that", async () => {
    const { task, ralph } = await aTaskWhoseBaseBreaks({ state: "pending" });
    await ralph.waits(13 * MINUTE);

    expect(task.ledger.attempt).toBe(2);
  });

  test("is not merged in until its checks show that it is repaired", async () => {
    const { task, repo, ralph } = await aTaskWhoseBaseBreaks({});
    await ralph.waits(10 * MINUTE);
    repo.ci.pipeline = () => [];
    repo.push({ "notes.md": "Unchecked.\n" });
    await ralph.waits(10 * MINUTE);

    expect(ralph.writes).not.toContain("repo.update");
    expect(task.ledger.status).toBe("waiting");
  });
});

describe("a plateau", () => {
  const gate = (output) => completes({ gates: [{ command: "make", passed: false, output }] });
  const writes = (path) => ({ status: "complete", write: { [path]: "x" } });

  test.each([
    ["one gate's failure twice", [gate("error: a"), gate("error: a")], "large"],
    ["two failures of a gate", [gate("error: a"), gate("error: b")], "small"],
    ["a crash and a time-out", [fails("crash"), fails("timeout")], "small"],
    ["one refusal twice", [writes(".git/a"), writes(".git/a")], "large"],
    ["two refusals", [writes(".git/a"), writes(".git/b")], "small"],
    ["one failure on both sides of green", [breaks(), progresses(), breaks()], "small"],
  ])("is judged by the fingerprint: %s", async (_name, builder, model) => {
    const { task, ralph } = aTask({ builder, settings: { maxAttempts: 4, models: ["small", "large"] } });
    await ralph.until(() => task.runs.length > builder.length);

    expect(task.runs.at(-1).order.agentChoice.model).toBe(model);
  });
});

test.each([
  [true, ["small", "small", "large"]],
  [false, ["small", "small", "small"]],
])("with escalation %s, three different failures run on %j", async (escalateOnPlateau, models) => {
  const builder = ["a", "b", "c"].map((bug) => breaks(`no ${bug}`));
  const { task } = await aSettledTask({
    builder,
    settings: { escalateOnPlateau, models: ["small", "medium", "large"] },
  });
  expect(task.orders().map(({ agentChoice }) => agentChoice.model)).toEqual(models);
});

test("outages count only in a row", async () => {
  const builder = [...Array(5).fill(fails("outage")), progresses(), fails("outage"), completes()];
  const { task } = await aSettledTask({ builder, settings });

  expect(task.ledger.status).toBe("ready");
});

test("a run that a policy forbids blocks at once, names the policy and costs nothing", async () => {
  const { task } = await aSettledTask({ builder: { run: "forbidden" } });

  expect(task.runs).toHaveLength(1);
  expect(task.ledger).toMatchObject({ status: "blocked", costUsd: 0, heldUsd: 0, inFlight: [] });
  expect(task.ledger.reason).toContain("A policy forbids");
});

test("a slow run is not given up while its gates may still be running", async () => {
  const gates = [{ command: "make", timeout: "1h" }];
  const { task, ralph } = aTask({ builder: { run: "hangs" }, settings: { gates, iterationTimeout: "1h" } });
  await ralph.waits(7 * HOUR - MINUTE);
  expect(ralph.writes).not.toContain("runner.cancel");

  await ralph.waits(5 * MINUTE);
  expect(task.runs).toHaveLength(2);
});

describe("a red base", () => {
  async function waitingForIt(ci) {
    const story = aTask({ settings, ci });
    await story.ralph.waits(MINUTE);
    story.repo.push({ "lib.js": "BUG theirs\n" });
    await story.ralph.until(() => story.task.ledger.hold?.kind === "base");
    return story;
  }

  test("is not merged in while one of its checks still fails", async () => {
    const { task, repo, ralph } = await waitingForIt((build) => [tests(build), { ...tests(build), name: "types" }]);
    repo.ci.post(repo.main, { name: "test", state: "passed" });
    await ralph.waits(HOUR);

    expect(task.commits).toHaveLength(1);
  });

  test("that a re-run fixes, and that the branch already has, leaves the failure to the builder", async () => {
    const { task, repo, ralph } = await waitingForIt();
    task.pull.update(task.head);
    await ralph.waits(10 * MINUTE);
    expect(task.ledger.hold.kind).toBe("base");
    repo.ci.post(repo.main, { name: "test", state: "passed" });
    await ralph.until(() => task.runs.length === 2, HOUR);

    expect(task.runs[1].order.files.feedback).toContain("theirs");
  });

  test("is no longer waited for once the head passes", async () => {
    const { task, repo, ralph } = await waitingForIt();
    repo.ci.post(task.head, { name: "test", state: "passed" });
    await ralph.settles(HOUR);

    expect(task.ledger.status).toBe("ready");
    expect(task.ledger.hold).toBeUndefined();
  });

  test("is no longer waited for once it conflicts", async () => {
    const { task, repo, ralph } = await waitingForIt();
    repo.push({ "src/fix-the-date-parser.js": "theirs\n" });
    await ralph.until(() => task.runs.length === 2, HOUR);

    expect(task.runs[1].order.mergeWith).toBe(repo.main);
  });
});

test("a base that has moved and passed gives a red head no grace", async () => {
  const { task, repo, ralph } = aTask({ settings, builder: breaks() });
  await ralph.waits(1);
  repo.push({ "other.js": "x\n" });
  await ralph.waits(4 * MINUTE);

  expect(task.ledger.attempt).toBe(2);
});

test("a row names the checks that failed, and not their cancelled siblings", async () => {
  const ci = (build) =>
    build.onBase ? [tests(build)] : [tests(build), { name: "lint", state: "cancelled", takes: 0 }];
  const { task } = await aSettledTask({ ci, builder: breaks(), settings: { maxAttempts: 1 } });

  expect(task.ledger.history[0].outcome).toBe("CI failed: test");
});
