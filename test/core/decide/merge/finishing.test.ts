import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const skipsDrafts = (build) => [
  { name: "lint", state: "passed" },
  build.draft ? { name: "test", state: "skipped" } : tests(build),
];
const alwaysSkips = (build) => [tests(build), { name: "deploy", state: "skipped" }];
const nudges = (task) => task.commits.filter(({ message }) => message.includes("nudge"));

describe("leaving draft", () => {
  test("gives CI three seconds to start by itself, even with no quiet period", async () => {
    const { task, ralph } = aTask({ ci: skipsDrafts, settings: { ...settings, ci: { settle: "0s" } } });
    await ralph.until(() => task.pull?.draft === false);
    await ralph.waits(2 * SECOND);
    expect(nudges(task)).toHaveLength(0);

    await ralph.waits(2 * SECOND);
    expect(nudges(task)).toHaveLength(1);
  });

  test("costs no empty commit where there never was a draft", async () => {
    const { task } = await aSettledTask({ ci: alwaysSkips, settings: { ...settings, pr: { draft: false } } });
    const { repo, ralph } = aRepository({ ci: alwaysSkips, settings });
    const adopted = repo.opensPullRequest({ "lib.js": "x\n" });
    adopted.label();
    await ralph.settles();

    expect([task, adopted].map(({ ledger, commits }) => [ledger.status, commits.length])).toEqual([
      ["ready", 1],
      ["ready", 1],
    ]);
  });

  test("by a person, before Ralph has seen the draft, still calls for the real run", async () => {
    const { task, ralph } = aTask({ ci: skipsDrafts, builder: [breaks(), completes()], settings });
    ralph.intercept = async (call, _args, proceed) => {
      const answer = await proceed();
      if (call === "repo.openPullRequest") task.pull.undraft();
      return answer;
    };
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });

  test("is not done for CI that is held for approval, which waits for a person", async () => {
    const { task, ralph } = aTask({ ci: () => [{ name: "test", state: "held" }] });
    await ralph.waits(HOUR);

    expect([task.pull.draft, task.ledger.status]).toEqual([true, "waiting"]);
  });

  test("is not done again when a person turns a ready pull request back into a draft", async () => {
    const { task, ralph } = await aSettledTask();
    task.pull.draft = true;
    task.changed();
    await ralph.settles();

    expect([task.pull.draft, task.ledger.status]).toEqual([true, "ready"]);
  });
});

test("a pull request that is opened for a blocked task leaves it blocked", async () => {
  const { task } = await aSettledTask({ builder: progresses({ status: "error" }) });

  expect([task.pull.state, task.ledger.status]).toEqual(["open", "blocked"]);
});

describe("the agent's words", () => {
  test("stand when a later iteration gives none", async () => {
    const builder = [progresses({ title: " Parse dates\n", description: " All of it.\n" }), completes({ title: " " })];
    const { task } = await aSettledTask({ builder, settings });

    expect(task.pull).toMatchObject({ title: "Parse dates", description: "All of it.\n\nCloses #1." });
  });

  test("replace the issue's when they first come after the pull request opened", async () => {
    const { task } = await aSettledTask({
      builder: [progresses(), completes({ title: "Parse dates", description: "Done." })],
      settings,
    });

    expect(task.pull).toMatchObject({ title: "Parse dates", description: "Done.\n\nCloses #1." });
  });

  test("that change only the description reach a pull request that is out of draft, and ask nobody again", async () => {
    const builder = ["One.", "Two."].map((description) => completes({ title: "Parse dates", description }));
    const { task, ralph } = await aSettledTask({ builder, settings: { ...settings, pr: { reviewers: ["octo"] } } });
    task.comment("/ralph go on");
    await ralph.settles();

    expect(task.pull).toMatchObject({ description: "Two.\n\nCloses #1.", reviewers: ["octo"] });
  });

  test("do not take a pull request out of a draft that is left to a person", async () => {
    const builder = [progresses({ title: "One" }), completes({ title: "Two" })];
    const { task } = await aSettledTask({ builder, settings: { ...settings, pr: { ready: false } } });

    expect(task.pull.draft).toBe(true);
  });
});

describe("CI that an edit of the body restarts", () => {
  test("changes no word of a reason, which would mean another edit", async () => {
    const { task, repo, ralph } = aTask({ settings, ci: () => [{ name: "test", state: "held" }] });
    await ralph.until(() => (task.latest && task.ledger.status) === "waiting");
    const { seq } = task.ledger;
    repo.ci.post(task.head, { name: "test", state: "pending" });
    await ralph.waits(HOUR);
    expect(task.ledger.seq).toBe(seq);

    await ralph.settles();
    expect(task.ledger.reason).toMatch(/No verdict came.*test/);
    expect(task.report).toContain("No verdict came");
  });

  test("does not reopen work whose flags wait for a person", async () => {
    const files = { "a.test.js": 'test("a", () => {\n  expect(a).toBe(1);\n});\n' };
    const { task, repo, ralph } = await aSettledTask({
      files,
      builder: { status: "complete", write: { "a.test.js": null } },
    });
    repo.ci.rerun(repo.ci.checks(task.head).map(({ id }) => id));
    await ralph.settles();

    expect(task.notes).toHaveLength(1);
    expect(task.ledger.hold.kind).toBe("flags");
  });

  test("holds back the next edit of a ready task's body", async () => {
    const { task, repo, ralph } = await aSettledTask();
    const before = task.report;
    repo.ci.rerun(repo.ci.checks(task.head).map(({ id }) => id));
    task.comment("/ralph budget 40");
    await ralph.waits(30 * SECOND);
    expect(task.report).toBe(before);

    await ralph.waits(2 * MINUTE);
    expect(task.report).toContain("$40");
  });
});

test("a check that was skipped on the last commit is not waited for on the next", async () => {
  let builds = 0;
  const ci = (build) => (!build.onBase && builds++ === 0 ? alwaysSkips(build) : [tests(build)]);
  const { task, ralph } = aTask({ ci, settings, builder: [progresses(), completes()] });
  await ralph.waits(9 * MINUTE);

  expect(task.ledger.status).toBe("ready");
});

describe("a ready task", () => {
  test("stays ready when a reviewer is turned on, or an approval of its flags is withdrawn", async () => {
    const files = { "a.test.js": 'test("a", () => {\n  expect(a).toBe(1);\n});\n' };
    const { task, repo, ralph } = await aSettledTask({
      files,
      settings,
      builder: { status: "complete", write: { "a.test.js": null } },
    });
    task.pull.approve();
    await ralph.settles();
    task.pull.approvals = [];
    repo.configure({});
    task.changed();
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 1 });
  });

  test("whose merge waits for a person's check says that it is ready", async () => {
    const ci = (build) => [tests(build), { name: "sign-off", state: "human" }];
    const { task } = await aSettledTask({ ci, settings, autoMerge: true });

    expect(task.said).toContain("**Ready.**");
  });

  test("that the merge queue keeps turning down ends blocked", async () => {
    const { task, ralph } = aTask({
      settings: { ...settings, models: ["small", "large"] },
      autoMerge: true,
      rules: { queue: true },
    });
    ralph.intercept = (call, _args, proceed) =>
      call === "repo.merge" ? Promise.resolve(task.pull.eject("failed checks")) : proceed();
    await ralph.settles();

    expect(task.ledger.status).toBe("blocked");
    expect(task.ledger.history.map(({ outcome }) => outcome)).toEqual(Array(3).fill("The merge queue turned it down"));
  });
});

test("work that undoes an earlier iteration's and says complete spends an attempt", async () => {
  const builder = [{ write: { "a.js": "x" } }, { status: "complete", write: { "a.js": null } }, completes()];
  const { task } = await aSettledTask({ builder, settings });

  expect(task.ledger.history[1].outcome).toBe("Nothing changed");
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
});

test("an approval of flagged work ends the hold on it", async () => {
  const files = { "a.test.js": 'test("a", () => {\n  expect(a).toBe(1);\n});\n' };
  const { task, ralph } = await aSettledTask({ files, builder: { status: "complete", write: { "a.test.js": null } } });
  task.pull.approve();
  await ralph.settles();

  expect([task.ledger.status, task.ledger.hold]).toEqual(["ready", undefined]);
});

test("while CI runs, a look costs one read of the checks and none of the branch's rules", async () => {
  const { task, ralph } = aTask({ settings });
  await ralph.until(() => task.pull);
  const before = ralph.calls.length;
  task.changed();
  await ralph.waits(1);

  expect(ralph.calls.slice(before + 4)).toEqual(["verifier.checks"]);
});

describe("the reviewers in the settings", () => {
  const asking = (pr, more) => ({
    builder: [breaks(), completes()],
    settings: { ...settings, pr: { reviewers: ["octo"], ...pr } },
    ...more,
  });

  test.each([
    ["a draft", asking({})],
    ["no draft", asking({ draft: false })],
    ["a draft that CI skips", asking({}, { ci: (build) => skipsDrafts(build).slice(1) })],
  ])("are asked once, when the work is done, with %s", async (_name, options) => {
    const { task, ralph } = aTask(options);
    await ralph.until(() => task.runs.length === 2);
    expect(task.pull.reviewers).toEqual([]);

    await ralph.settles();
    expect([task.ledger.status, task.pull.reviewers]).toEqual(["ready", ["octo"]]);
  });

  test("are asked when a person takes it out of a draft that was left to them", async () => {
    const { task, ralph } = await aSettledTask(asking({ ready: false }));
    expect(task.pull.reviewers).toEqual([]);

    task.pull.undraft();
    await ralph.settles();
    expect(task.pull.reviewers).toEqual(["octo"]);
  });

  test("are asked after `retry` when asking was refused", async () => {
    const { task, ralph } = aTask(asking({ draft: false }));
    ralph.isRefused("repo.undraft", "It may not ask for reviews.");
    await ralph.settles();
    ralph.recovers();
    task.comment("/ralph retry");
    await ralph.settles();

    expect([task.ledger.status, task.pull.reviewers]).toEqual(["ready", ["octo"]]);
  });
});
