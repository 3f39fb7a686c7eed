import { describe, expect, test } from "vitest";
import { createTask } from "../../../../src/controller/create-task.ts";
import { DAY, MINUTE } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, plans, progresses } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };

describe("a task that Ralph opens itself", () => {
  async function aLoopTask({ text = "Tidy up.", autoMerge = false, filed = true }, options = {}) {
    const { repo, ralph } = aRepository({ settings, ...options });
    const task = repo.opens("Nightly tidying");
    const origin = { loop: "tidy", autoMerge, notify: [] };
    const from = { title: task.title, asker: "", origin, mode: "implement", iterations: "until-complete" };
    await createTask(ralph.controller, task.id, { ...from, text: filed ? text : undefined });
    await ralph.settles();
    return task;
  }

  test.each([
    [true, "merged"],
    [false, "ready"],
  ])("takes its auto-merge choice (%s) from its loop, whatever the settings say", async (autoMerge, status) => {
    const task = await aLoopTask({ autoMerge }, { settings: { ...settings, autoMerge: !autoMerge } });

    expect(task.ledger.status).toBe(status);
  });

  test("closes its issue and opens no pull request when there is nothing to do", async () => {
    const task = await aLoopTask({}, { builder: { status: "complete" } });

    expect(task).toMatchObject({ closedAs: "idle", pull: undefined, ledger: { status: "stopped", iteration: 1 } });
    expect(task.notes).toHaveLength(1);
  });

  test("never closes a person's issue that way", async () => {
    const task = await aLoopTask({ filed: false }, { builder: { status: "complete" } });

    expect(task).toMatchObject({ open: true, ledger: { status: "blocked" } });
  });
});

describe("a command", () => {
  test("where there is no task is answered once, unless it is old or mere talk", async () => {
    const { repo, ralph, world } = aRepository();
    const task = repo.opens("A question");
    task.comment("/ralph status", { at: world.clock.now - 2 * DAY });
    task.comment("Does anyone know?");
    task.comment("/ralph retry");
    await ralph.settles();
    task.changed();
    await ralph.settles();

    expect(task.notes).toMatchObject([{ text: expect.stringContaining("no task here") }]);
    expect(task.runs).toEqual([]);
  });

  test("after the merge starts nothing, and says so", async () => {
    const { task, ralph } = await aSettledTask({ autoMerge: true, settings });
    task.comment("/ralph also handle weeks");
    task.comment("Too late.", { requestsChanges: true });
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "merged", iteration: 1 });
    expect(task.notes.at(-1).text).toContain("open a new issue");
  });

  test("`go` answers an agent's question, and the next builder reads both", async () => {
    const builder = [{ status: "waiting", question: "May I drop weeks?" }, completes()];
    const { task, ralph } = await aSettledTask({ builder, settings });
    task.comment("/ralph go");
    await ralph.settles();

    expect(task.orders()[1].prompt).toMatch(/May I drop weeks\?[^]*Go on\./);
  });

  test("`budget` does not resume a task that money did not block", async () => {
    const { task, ralph } = await aSettledTask({ builder: { status: "error" } });
    task.comment("/ralph budget 50");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 1, budgetUsd: 50 });
  });

  test("`retry` gives a task with a number of iterations that number again", async () => {
    const { task, ralph } = await aSettledTask({ iterations: 1, builder: [breaks(), completes()], settings });
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });

  test("`retry` after the branch is deleted starts from the base, with no item done", async () => {
    const { task, ralph } = await aSettledTask({ text: "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n", settings });
    task.deleteBranch();
    await ralph.settles();
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger.status).toBe("ready");
    expect(Object.keys(task.files)).toEqual(["README.md", "src/lex.js", "src/parse.js"]);
  });
});

describe("a stopped task", () => {
  test.each([
    ["directions go on after a command", (task) => task.comment("/ralph stop"), "/ralph use weeks", {}, "ready"],
    ["directions do not bring back the label", (task) => task.unlabel(), "/ralph use weeks", {}, "stopped"],
    ["a review does not go on", (task) => task.comment("/ralph stop"), "No.", { requestsChanges: true }, "stopped"],
    ["`retry` brings back the label", (task) => task.unlabel(), "/ralph retry", {}, "ready"],
    ["`retry` reopens the issue", (task) => task.close(), "/ralph retry", {}, "ready"],
  ])("%s", async (_name, stop, text, more, status) => {
    const { task, ralph } = aTask({ settings });
    await ralph.until(() => task.runs.length);
    stop(task);
    await ralph.settles();
    task.comment(text, more);
    await ralph.settles();

    expect(task.ledger.status).toBe(status);
  });

  test("still needs its plan accepted when it goes on", async () => {
    const { task, ralph } = await aSettledTask({ plan: true, planner: plans({ id: "a", title: "Lex" }) });
    task.unlabel();
    await ralph.settles();
    task.label();
    await ralph.settles();

    expect(task.orders("builder")).toEqual([]);
    expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("/ralph go") });
  });
});

describe("a refusal", () => {
  test("of the merge leaves the task ready, and says why", async () => {
    const { task, ralph } = aTask({ autoMerge: true, settings });
    ralph.isRefused("repo.merge", "Squash merges are off.");
    await ralph.waits(5 * MINUTE);

    expect(task.ledger).toMatchObject({ status: "ready", reason: expect.stringContaining("Squash merges are off.") });
  });

  test("of the commit blocks, and `retry` publishes the same work unpaid", async () => {
    const { task, ralph } = aTask({ settings });
    ralph.isRefused("repo.publish", "Commits must be signed.");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "blocked", reason: "Commits must be signed." });

    ralph.isRefused("nothing");
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", iteration: 1 });
  });
});

describe("people's work", () => {
  test("a push that passes for Ralph's housekeeping is reviewed like any other", async () => {
    const { task, repo, ralph } = await aSettledTask();
    const tree = { ...task.files, "src/more.js": "more\n" };
    task.move(repo.git.commit([task.head], tree, "Tick\n\nRalph-Chore: ticks", "maintainer"));
    await ralph.settles();

    expect(task.orders("reviewer").at(-1).commit).toBe(task.head);
  });

  test("a branch that is forced back after `complete` goes to a builder again", async () => {
    const builder = [progresses(), { status: "complete", write: { "last.js": "x" } }];
    const { task, ralph } = await aSettledTask({ builder, settings });
    task.push({ "mine.js": "x" }, task.commits[0].sha);
    await ralph.settles();

    expect(task.ledger.status).toBe("ready");
    expect(task.files).toMatchObject({ "last.js": "x", "mine.js": "x" });
  });

  test("a branch that is restored long after the merge is not deleted again", async () => {
    const { task, ralph } = await aSettledTask({ autoMerge: true, settings });
    await ralph.waits(11 * MINUTE);
    task.move(task.pull.merged.head);
    await ralph.settles();

    expect(task.head).toBe(task.pull.merged.head);
  });

  test("a check that runs again on a ready commit holds the merge, and orders nothing", async () => {
    const { task, repo, ralph } = await aSettledTask({ autoMerge: true, rules: { approvals: 1 }, settings });
    repo.ci.post(task.head, { name: "test", state: "pending" });
    task.pull.approve();
    await ralph.waits(10 * MINUTE);
    expect(task.ledger).toMatchObject({ status: "ready", iteration: 1 });

    repo.ci.post(task.head, tests({ tree: task.files }));
    await ralph.settles();
    expect(task.ledger.status).toBe("merged");
  });
});
