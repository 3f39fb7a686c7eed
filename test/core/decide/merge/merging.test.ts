import { describe, expect, test } from "vitest";
import { PermanentError } from "../../../../src/core/errors.ts";
import { HOUR } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";

describe("finishing", () => {
  test("the pull request opens as a draft in the agent's words, and ends in its latest", async () => {
    const builder = [
      progresses({ title: "Start on dates", description: "Half." }),
      completes({ title: "Parse ISO dates", description: "All of it." }),
    ];
    const { task, ralph } = aTask({ builder, settings: { pr: { reviewers: ["octo"], footer: "Made at night." } } });
    await ralph.until(() => task.pull);
    expect(task.pull).toMatchObject({ draft: true, title: "Start on dates" });

    await ralph.settles();
    expect(task.pull).toMatchObject({ draft: false, title: "Parse ISO dates", reviewers: ["octo"] });
    expect(task.pull.description).toContain("All of it.");
    expect(task.pull.description + task.report).toContain("Made at night.");
  });

  test("a later round of work rewords a pull request that is no longer a draft", async () => {
    const builder = ["One", "Two", "Three"].map((title) => completes({ title, description: `${title} way.` }));
    const { task, ralph } = await aSettledTask({ builder });
    for (const title of ["Two", "Three"]) {
      task.comment("/ralph do it another way");
      await ralph.settles();
      expect(task.pull).toMatchObject({ title, description: expect.stringContaining(`${title} way.`) });
    }
    expect(task.ledger.status).toBe("ready");
  });

  test("a description that a person has edited stays theirs", async () => {
    const { task, ralph } = aTask({
      builder: [progresses({ description: "Half." }), completes({ description: "All." })],
    });
    await ralph.until(() => task.pull);
    task.pull.description = "My own words.";
    await ralph.settles();

    expect(task.pull.description).toBe("My own words.");
  });

  test("`pr.ready: false` leaves the draft to a person", async () => {
    const { task } = await aSettledTask({ settings: { pr: { ready: false } } });

    expect(task.ledger.status).toBe("ready");
    expect(task.pull.draft).toBe(true);
  });

  test("each commit names its iteration, and is signed off on request", async () => {
    const { task } = await aSettledTask({ builder: [breaks(), completes()], settings: { pr: { signoff: true } } });

    expect(task.commits[0].message).toMatch(/^Ralph-Iteration: 1$[^]*^Signed-off-by: /m);
    expect(task.commits[1].message).toMatch(/^Ralph-Iteration: 2$/m);
  });

  test("a check that fails after ready takes ready back", async () => {
    const { task, repo, ralph } = await aSettledTask();
    repo.ci.post(task.head, { name: "audit", state: "failed", log: "error: lodash 1.0 is unsafe\n" });
    await ralph.until(() => task.orders("builder").length === 2, HOUR);

    expect(task.stateLabel).toBe("running");
    expect(task.orders("builder")[1].files.feedback).toContain("lodash 1.0 is unsafe");
  });
});

describe("merging", () => {
  test("people are told once that it is ready, however often the branch is updated while it waits for them", async () => {
    const { task, repo, ralph } = await aSettledTask({ autoMerge: true, rules: { current: true, approvals: 1 } });
    const before = task.head;
    repo.push({ "other.js": "x\n" });
    await ralph.waits(HOUR);
    expect(task.head).not.toBe(before);
    expect(task.said.match(/Ready/g)).toHaveLength(1);

    task.comment("/ralph also handle week dates");
    await ralph.settles();
    expect(task.said.match(/Ready/g)).toHaveLength(2);
  });

  test("a refusal that lasts an hour blocks and tells whoever asked, and a retry then merges", async () => {
    const { task, ralph } = aTask({ autoMerge: true });
    let allowed = false;
    ralph.intercept = (call, _args, proceed) =>
      call === "repo.merge" && !allowed
        ? Promise.reject(new PermanentError("Squash merges are not allowed."))
        : proceed();
    await ralph.waits(HOUR);
    expect(task.ledger).toMatchObject({ status: "ready", reason: expect.stringContaining("Squash merges") });

    await ralph.settles(HOUR);
    expect(task.ledger.status).toBe("blocked");
    expect(task.said).toMatch(/^@maintainer \*\*Blocked.*Squash merges are not allowed.*\/ralph retry/);

    allowed = true;
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "merged", iteration: 2 });
  });

  test.each([
    ["the label", { autoMerge: true }, "squash"],
    ["the setting", { settings: { autoMerge: true, mergeMethod: "merge" } }, "merge"],
  ])(
    "%s merges the verified commit, and only then closes the issue and deletes the branch",
    async (_name, options, method) => {
      const { task, ralph } = await aSettledTask(options);

      expect(task.pull.merged).toMatchObject({ by: "ralph", method, head: task.orders("reviewer")[0].commit });
      expect(task).toMatchObject({ closedAs: "completed", head: undefined, stateLabel: "none" });
      expect(task.ledger).toMatchObject({ status: "merged", attempt: 1 });
      expect(task.ledger.reason).toMatch(/merged/i);
      expect(task.records.size).toBe(1);
      expect(ralph.writes.indexOf("repo.merge")).toBeLessThan(ralph.writes.indexOf("tracker.close"));
    },
  );

  test("a merge by a person in mid-run ends the task and its run", async () => {
    const { task, ralph } = aTask({ builder: [breaks(), completes({ takes: HOUR / 2 })] });
    await ralph.until(() => task.orders().length === 2);
    task.pull.merge();
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "merged", attempt: 2, inFlight: [] });
    expect(task.runs[1].state.result.failure.kind).toBe("cancelled");
    expect(task).toMatchObject({ open: false, head: undefined });
  });

  test("a push at the very moment of merging is not merged unverified", async () => {
    const { task, ralph } = aTask({ autoMerge: true, builder: [completes(), { status: "complete" }] });
    ralph.intercept = (call, _args, proceed) => {
      if (call === "repo.merge") task.push({ "late.js": "BUG late\n" });
      return proceed();
    };
    await ralph.settles();

    expect(task.pull.state).toBe("open");
    expect(task.ledger.status).toBe("blocked");
  });

  test("required approvals are waited for, and named", async () => {
    const { task, ralph } = await aSettledTask({ autoMerge: true, rules: { approvals: 1 } });
    expect(task.ledger.status).toBe("ready");
    expect(task.ledger.reason).toMatch(/approv/);

    task.pull.approve();
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "merged", iteration: 2 });
  });

  test("a branch that must be current is updated, and judged again", async () => {
    const { task, repo, ralph } = aTask({ autoMerge: true, rules: { current: true } });
    await ralph.until(() => task.orders("reviewer").length === 1);
    const other = repo.push({ "other.js": "x\n" });
    await ralph.settles();

    expect(repo.git.get(task.pull.merged.head).parents).toContain(other);
    expect(repo.ci.checks(task.pull.merged.head)).toMatchObject([{ state: "passed" }]);
    expect(task.ledger).toMatchObject({ status: "merged", attempt: 1 });
  });

  test("a place in the merge queue is not yet a merge", async () => {
    const { task, ralph } = aTask({ autoMerge: true, rules: { queue: true } });
    await ralph.until(() => task.pull?.mergeQueue.queued);
    expect(task.ledger.status).toBe("ready");
    expect(task.ledger.reason).toMatch(/queue/);
    expect(task.open).toBe(true);

    await ralph.settles();
    expect(task.ledger.status).toBe("merged");
  });

  test.each([
    ["a stop", (task) => task.comment("/ralph stop"), { status: "stopped", iteration: 2 }],
    ["directions", (task) => task.comment("/ralph rename it"), { status: "merged", iteration: 4 }],
    ["a push", (task) => task.push({ "more.js": "x\n" }), { status: "merged", iteration: 3 }],
  ])("%s in the queue keeps that commit from merging, and is not red", async (_name, act, ending) => {
    const { task, ralph } = aTask({ autoMerge: true, rules: { queue: true } });
    await ralph.until(() => task.pull?.mergeQueue.queued);
    const queued = task.head;
    act(task);
    await ralph.settles();

    expect(task.pull.merged?.head).not.toBe(queued);
    expect(task.ledger).toMatchObject({ ...ending, attempt: 1 });
  });

  test.each([
    ["loses its label", () => {}, "ready"],
    ["loses its label and is stopped", (task) => task.comment("/ralph stop"), "stopped"],
  ])("a queued task that %s leaves the queue, and merges only when asked again", async (_name, act, status) => {
    const { task, ralph } = aTask({ autoMerge: true, rules: { queue: true } });
    await ralph.until(() => task.pull?.mergeQueue.queued);
    task.options.autoMerge = false;
    task.changed();
    act(task);
    await ralph.settles();
    expect(task.pull.state).toBe("open");
    expect(task.ledger.status).toBe(status);

    task.options.autoMerge = true;
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "merged", attempt: 1, iteration: 2 });
  });

  test("a pull request that a person queued stays in the queue", async () => {
    const { task, ralph } = await aSettledTask({ rules: { queue: true } });
    task.pull.requestMerge(task.head, "squash");
    task.changed();
    await ralph.settles();

    expect(task.ledger.status).toBe("merged");
  });

  test("a person who takes it out of the queue pays for no run, and it stays out until they say so", async () => {
    const { task, ralph } = aTask({ autoMerge: true, rules: { queue: true } });
    await ralph.until(() => task.pull?.mergeQueue.queued);
    task.pull.eject("manual");
    await ralph.settles();
    expect(task.pull.state).toBe("open");
    expect(task.said).toContain("someone took it out of the merge queue");

    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "merged", attempt: 1, iteration: 2 });
  });

  test("ejection from the queue is red", async () => {
    const { task, ralph } = aTask({ autoMerge: true, rules: { queue: true } });
    await ralph.until(() => task.pull?.mergeQueue.queued);
    await ralph.waits(1000);
    task.pull.eject("failed checks");
    await ralph.settles();

    expect(task.orders("builder")[1].files.feedback).toMatch(/queue[^]*failed checks/);
    expect(task.ledger).toMatchObject({ status: "merged", attempt: 2 });
  });
});

describe("a conflict with the base", () => {
  async function aConflict(...resolvers) {
    const story = aTask({ builder: [{ status: "complete", write: { "a.js": "ours\n" } }, ...resolvers] });
    await story.ralph.until(() => story.task.pull);
    const base = story.repo.push({ "a.js": "theirs\n", "b.js": "new\n", ".github/workflows/ci.yml": "on: push\n" });
    await story.ralph.settles();
    return { ...story, base };
  }

  test("is resolved by a builder in a commit with two parents, at no attempt", async () => {
    const { task, base } = await aConflict({ status: "complete", write: { "a.js": "both\n" } });

    expect(task.orders("builder")[1]).toMatchObject({ mergeWith: base, attempt: 1 });
    expect(task.commits[1].parents).toEqual([task.commits[0].sha, base]);
    expect(task.files).toMatchObject({ "a.js": "both\n", "b.js": "new\n" });
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("spends an attempt each time that it is left unresolved", async () => {
    const { task } = await aConflict({ status: "complete" });

    expect(task.commits).toHaveLength(1);
    expect(task.orders().map((order) => order.attempt)).toEqual([1, 1, 2, 3]);
    expect(task.ledger.status).toBe("blocked");
  });

  test("before the first commit has the work redone if a workflow changed too, since GitHub would refuse the branch", async () => {
    const { task, repo, ralph } = aTask({ builder: [{ status: "complete", write: { "a.js": "ours\n" } }] });
    await ralph.until(() => task.orders().length === 1);
    const base = repo.push({ "a.js": "theirs\n", ".github/workflows/ci.yml": "on: push\n" });
    await ralph.settles();

    expect(task.commits.map(({ parents }) => parents)).toEqual([[base]]);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("that arises after ready is resolved too", async () => {
    const { task, repo, ralph } = await aSettledTask({
      builder: ["ours\n", "both\n"].map((text) => ({ status: "complete", write: { "a.js": text } })),
    });
    repo.push({ "a.js": "theirs\n" });
    await ralph.settles();

    expect(task.pull.shown.merge).toBe("clean");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});

describe("an adopted pull request", () => {
  async function adopting(edits, { fork = false, ...options } = {}) {
    const { repo, ralph } = aRepository(options);
    const task = repo.opensPullRequest(edits, { fork });
    const theirs = task.head;
    task.label();
    await ralph.settles();
    return { task, ralph, theirs };
  }

  test("is made green on its own branch, and keeps its words and commits", async () => {
    const builder = { status: "complete", write: { "lib.js": "fine\n" }, title: "Mine", description: "Mine." };
    const { task, theirs } = await adopting({ "lib.js": "BUG the API changed\n" }, { builder });

    expect(task.orders("builder")[0].prompt).toContain("the API changed");
    expect(task.commits.map((commit) => commit.parents)).toContainEqual([theirs]);
    expect(task.pull).toMatchObject({ title: "Bump the date library", description: "Bumps it from 1 to 2." });
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("that is green already needs no builder", async () => {
    const { task, theirs } = await adopting({ "lib.js": "fine\n" });

    expect(task.orders("builder")).toHaveLength(0);
    expect(task.head).toBe(theirs);
    expect(task.ledger.status).toBe("ready");
  });

  test("that was closed stays stopped on `retry`, until a person reopens it", async () => {
    const { task, ralph } = await adopting({ "lib.js": "fine\n" });
    task.close();
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "stopped", reason: expect.stringContaining("Reopen it") });

    task.reopen();
    await ralph.settles();
    expect(task.ledger.status).toBe("ready");
  });

  test("from a fork is refused, once", async () => {
    const { task } = await adopting({ "lib.js": "BUG x\n" }, { fork: true });

    expect(task.runs).toHaveLength(0);
    expect(task.notes).toHaveLength(1);
    expect(task.said).toContain("fork");
  });
});
