// GitHub's reads lag its writes, and are cut short. None of that may cost a run, an attempt or a person's work.
import { describe, expect, test } from "vitest";
import { reconcile } from "../../../../src/controller/reconcile.ts";
import { HOUR, MINUTE, SECOND } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { completes, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" } };
const mergeability = (merge) => (branch) => ({
  ...branch,
  pullRequest: branch.pullRequest && { ...branch.pullRequest, merge },
});

test("a branch that was just made may read as absent for ten seconds", async () => {
  const { task, ralph } = aTask({ settings });
  await ralph.until(() => task.pull);
  ralph.misreads("repo.branch", (branch) => ({ ...branch, head: undefined }));
  task.changed();
  await ralph.waits(9 * SECOND);
  expect(task.ledger.status).toBe("running");

  await ralph.waits(MINUTE);
  expect(task.ledger.stoppedBy).toBe("branch");
});

test("a conflict that is reported of a head that has the base pays for no builder", async () => {
  const { task, ralph } = aTask({ settings, autoMerge: true });
  ralph.misreads("repo.branch", mergeability("conflict"));
  await ralph.waits(HOUR / 2);
  expect(task.ledger).toMatchObject({ status: "ready", iteration: 1 });
  expect(ralph.writes).not.toContain("repo.update");

  ralph.recovers();
  await ralph.settles();
  expect(task.ledger.status).toBe("merged");
});

test("nothing is merged or updated while GitHub has not worked out whether it can be", async () => {
  const { task, ralph } = aTask({ settings, autoMerge: true });
  ralph.misreads("repo.branch", mergeability("unknown"));
  await ralph.waits(HOUR / 2);

  expect(task.ledger.status).toBe("ready");
  expect(ralph.count("repo.update") + ralph.count("repo.merge")).toBe(0);
});

test("a commit that arrives while its run still reads as going is not taken until that run is paid for", async () => {
  const { task, ralph } = aTask({ settings });
  ralph.intercept = async (call, _args, proceed) =>
    call === "runner.poll" && task.head ? { state: "running" } : proceed();
  await ralph.waits(10 * MINUTE);
  expect(task.ledger).toMatchObject({ costUsd: 0, inFlight: [{ iteration: 1 }] });

  ralph.recovers();
  await ralph.settles();
  expect(task.ledger).toMatchObject({ status: "ready", iteration: 1, costUsd: 0.5 });
});

test("a commit whose result expires before it is taken is kept, and not taken for complete", async () => {
  const { task, ralph } = aTask({ settings });
  ralph.intercept = async (call, _args, proceed) => {
    const answer = await proceed();
    if (call === "repo.publish") task.runs[0].expire();
    return answer;
  };
  await ralph.settles();

  expect(task.commits).toHaveLength(2);
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2 });
});

describe("a comparison that GitHub has cut short", () => {
  const cutShort = (comparison) => ({ ...comparison, truncated: true });

  test("is flagged, since the guards have not seen it all", async () => {
    const { task, ralph } = aTask({ settings, autoMerge: true });
    ralph.misreads("repo.compare", cutShort);
    await ralph.settles();

    expect(task.ledger.hold.kind).toBe("flags");
    expect(task.latest.flags).toEqual([{ path: "", text: expect.stringContaining("too many files") }]);
  });

  test("lets no work go on top of a person's push", async () => {
    const { task, ralph } = aTask({ settings, builder: [progresses(), completes()] });
    await ralph.until(() => task.runs[1]?.paid);
    ralph.misreads("repo.compare", cutShort);
    task.push({ "mine.js": "x\n" });
    await ralph.until(() => task.runs.length === 3);

    expect(task.ledger.history[1].outcome).toBe("Redone: the branch changed meanwhile");
  });
});

test("a note that another controller recorded stays that one's to say until its lease ends", async () => {
  const { task, ralph } = aTask({ settings });
  ralph.isIgnored("tracker.say");
  await ralph.until(() => (task.latest && task.ledger.status) === "ready");
  ralph.recovers();
  const other = { ...ralph.controller, host: { ...ralph.controller.host, id: "two" } };
  task.comment("/ralph status");
  const { wakeAt } = await reconcile(other, task.id);

  expect(task.said).not.toContain("**Ready.**");
  expect(wakeAt).toBe(ralph.controller.now() + other.host.leaseMs);
});

test("a body that is wiped while CI runs is repaired at once, since it is all that people see", async () => {
  const { task, ralph } = aTask({ settings });
  await ralph.until(() => task.pull);
  task.editReport(undefined);
  await ralph.waits(SECOND);

  expect(task.report).toContain("Waiting for CI");
});

describe("when the records are gone", () => {
  async function afterLosingThem(options) {
    const builder = [completes(), { status: "error" }, completes()];
    const { task, ralph } = await aSettledTask({ settings, builder, ...options });
    if (options.plan) task.comment("/ralph go");
    await ralph.settles();
    task.records.clear();
    task.latest = undefined;
    task.comment("/ralph retry");
    await ralph.settles();
    return task;
  }

  test("a list is read again, and its finished items stay finished", async () => {
    const files = { "spec/tasks.md": "- [ ] Lex\n- [ ] Parse\n", "spec/design.md": "Use a table." };
    const task = await afterLosingThem({ text: "Tasks: spec", files });

    expect(task.orders().map(({ item }) => item)).toEqual(["Lex", "Parse", "Parse"]);
    expect(task.orders()[2].prompt).toContain("Use a table.");
    expect(task.files["spec/tasks.md"]).toBe("- [x] Lex\n- [x] Parse\n");
  });

  test("what is left of a plan is done as one item, on the work so far", async () => {
    const task = await afterLosingThem({
      plan: true,
      builder: [completes(), { status: "error" }, { status: "complete" }],
    });

    expect(task.orders("builder").map(({ item }) => item)).toEqual(["Parse", "Print", "Fix the date parser"]);
    expect(task.ledger).toMatchObject({ status: "ready", items: [{ id: "*", status: "done" }] });
  });
});
