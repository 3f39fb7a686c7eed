import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" } };

async function aStoppedTask(options) {
  const story = aTask({ settings, builder: [progresses(), progresses(), completes()], ...options });
  await story.ralph.until(() => story.task.runs[1]?.paid);
  story.task.comment("/ralph stop");
  await story.ralph.waits(MINUTE);
  return story;
}

function relabel(task, by) {
  task.unlabel();
  task.label(by);
}

describe("a new label on a task that was told to stop", () => {
  test("from a writer resumes it, in that writer's name", async () => {
    const { task, repo, ralph } = await aStoppedTask();
    repo.writers.push("colleague");
    relabel(task, "colleague");
    await ralph.settles();

    expect(task.said).toMatch(/^@colleague \*\*Ready/);
  });

  test("from anyone else is answered once, and resumes nothing", async () => {
    const { task, ralph } = await aStoppedTask();
    relabel(task, "stranger");
    await ralph.waits(HOUR);
    task.comment("/ralph status");
    await ralph.settles();

    expect(task.ledger.status).toBe("stopped");
    expect(task.said.match(/applied by stranger/g)).toHaveLength(1);
  });

  test("does not reopen a closed issue", async () => {
    const { task, ralph } = await aStoppedTask();
    task.close();
    relabel(task);
    await ralph.settles();

    expect([task.open, task.ledger.status]).toEqual([false, "stopped"]);
  });
});

test("a new label does not resume a blocked task", async () => {
  const { task, ralph } = await aSettledTask({ builder: { status: "error" } });
  relabel(task);
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "blocked", iteration: 1 });
});

test("`/ralph stop` is obeyed when the label has gone too, and then a stranger's label changes nothing", async () => {
  const { task, ralph } = aTask();
  await ralph.waits(MINUTE);
  task.comment("/ralph stop");
  task.unlabel();
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "stopped", stoppedBy: "command" });
});

test("a question is still open after a stop and a new label", async () => {
  const { task, ralph } = await aSettledTask({ builder: { status: "waiting", question: "Which zone?" } });
  task.unlabel();
  await ralph.settles();
  task.label();
  await ralph.settles();

  expect(task.ledger).toMatchObject({
    status: "waiting",
    iteration: 1,
    reason: expect.stringContaining("Which zone?"),
  });
});

describe("cancelling", () => {
  test("is asked for again when the run goes on", async () => {
    const { task, ralph } = aTask({ builder: completes({ takes: 30 * MINUTE }) });
    await ralph.waits(MINUTE);
    ralph.isIgnored("runner.cancel");
    task.unlabel();
    await ralph.waits(10 * SECOND);
    expect(ralph.count("runner.cancel")).toBe(1);

    ralph.recovers();
    await ralph.waits(2 * MINUTE);
    expect(task.runs[0].endedAt).toBeDefined();
  });

  test("counts as no outage, and the row says what happened", async () => {
    const { task, ralph } = await aStoppedTask();
    task.comment("/ralph retry");
    await ralph.waits(1);

    expect(task.ledger.history[1].outcome).toBe("Cancelled");
    expect(task.ledger.hold).toBeUndefined();
  });

  test("that is refused does not block the work that goes on", async () => {
    const { task, ralph } = aTask();
    await ralph.until(() => task.runs[1]?.paid);
    ralph.isRefused("runner.cancel", "It may not cancel runs.");
    task.push({ "more.js": "x\n" });
    await ralph.settles();

    expect(task.ledger.history[1].outcome).toBe("Set aside: the work changed meanwhile");
    expect(task.ledger.status).toBe("ready");
  });
});

test("a merged task is merged, also where its issue may not be closed", async () => {
  const { task, ralph } = aTask({ autoMerge: true });
  ralph.isRefused("tracker.close", "It may not close issues.");
  await ralph.settles();

  expect([task.open, task.ledger.status]).toEqual([true, "merged"]);
});

test.each([
  ["a ready task", {}, (task) => task.ledger.status === "ready"],
  ["one in mid-run, with auto-merge on", { autoMerge: true }, (task) => task.runs.length === 2],
])("whoever merges %s is not told that it is merged", async (_name, options, moment) => {
  const { task, ralph } = aTask(options);
  await ralph.until(() => task.pull && moment(task));
  task.pull.merge();
  await ralph.settles();

  expect(task.said).not.toContain("Merged");
  expect(task.ledger).toMatchObject({ status: "merged" });
  expect(task.latest.branch.work.kind).not.toBe("verifying");
});

describe("`retry` after the branch is deleted", () => {
  async function startedOver(options, meanwhile = async () => {}) {
    const story = await aSettledTask({ settings, ...options });
    const { task, repo, ralph } = story;
    await meanwhile(story);
    task.deleteBranch();
    repo.push({ "newer.js": "x\n" });
    await ralph.settles();
    const before = task.runs.length;
    task.comment("/ralph retry");
    await ralph.until(() => task.runs.length > before);
    return { ...story, order: task.runs.at(-1).order };
  }

  test("builds on the base as it now is", async () => {
    const { task, repo, order } = await startedOver();

    expect(order.commit).toBe(repo.main);
    expect(task.ledger.items).toMatchObject([{ id: "*", status: "open" }]);
  });

  test("forgets a list's follow-up work, and keeps its items", async () => {
    const builder = [completes(), completes(), breaks()];
    const { task } = await startedOver({ text: "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n", builder }, ({ task, ralph }) => {
      task.comment("/ralph also print");
      return ralph.settles();
    });

    expect(task.ledger.items.map(({ status }) => status)).toEqual(["open", "open"]);
  });
});

describe("the branch is not deleted after the merge", () => {
  test("when it is somebody's own", async () => {
    const { repo, ralph } = aRepository({ settings });
    const task = repo.opensPullRequest({ "lib.js": "x\n" });
    task.options.autoMerge = true;
    task.label();
    await ralph.settles();

    expect([task.ledger.status, typeof task.head]).toEqual(["merged", "string"]);
  });

  test("when somebody has pushed to it since", async () => {
    const { task, ralph } = await aSettledTask({ settings });
    task.pull.merge();
    const theirs = task.push({ "late.js": "x\n" });
    await ralph.settles();

    expect(task.head).toBe(theirs);
  });
});

test("a branch that outlives its merge by a few minutes is still deleted", async () => {
  const { task, ralph } = aTask({ settings, autoMerge: true });
  ralph.isIgnored("repo.cleanUp");
  await ralph.until(() => (task.latest && task.ledger.status) === "merged");
  await ralph.waits(9 * MINUTE);
  ralph.recovers();
  task.changed();
  await ralph.settles();

  expect(task.head).toBeUndefined();
});

describe("the queue for a slot", () => {
  async function threeTasks() {
    const { repo, ralph } = aRepository({ settings: { ...settings, maxRunning: 1 } });
    const tasks = [];
    for (let n = 0; n < 3; n++) {
      tasks.push(repo.asks());
      await ralph.waits(SECOND);
    }
    return { ralph, tasks };
  }

  test("keeps a task's place while people talk to it", async () => {
    const { ralph, tasks } = await threeTasks();
    tasks[1].comment("A remark.");
    await ralph.settles();

    expect(tasks[1].runs[0].startedAt).toBeLessThan(tasks[2].runs[0].startedAt);
  });

  test("moves up at once when the first in it stops as a slot comes free", async () => {
    const { ralph, tasks } = await threeTasks();
    tasks[0].unlabel();
    tasks[1].unlabel();
    await ralph.waits(1);

    expect(tasks[2].runs).toHaveLength(1);
    expect(tasks[1].ledger.hold).toBeUndefined();
  });
});

test("`retry` leaves the label to whoever applied it", async () => {
  const { task, ralph } = await aStoppedTask();
  task.comment("/ralph retry");
  await ralph.settles();

  expect(ralph.writes).not.toContain("tracker.addTriggerLabel");
});

test("`/ralph budget` does not resume a task that was stopped after its money ran out", async () => {
  const { task, ralph } = await aSettledTask({ builder: progresses(), settings: { budget: { task: 0.5 } } });
  task.comment("/ralph stop");
  task.comment("/ralph budget 5");
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "stopped", iteration: 1, budgetUsd: 5 });
});
