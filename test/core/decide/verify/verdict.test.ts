import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const job = (name, state, more = {}) => ({ name, state, ...more });
const onPullRequests = (pipeline) => (build) => (build.onBase ? [tests(build)] : pipeline(build));
const LOST_RUNNER = "##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled.\n";

describe("what is not green", () => {
  test.each([
    ["no checks", [], {}, /no check|No CI/i],
    ["only skipped checks", [job("test", "skipped")], {}, /skipped/],
    ["a check that never ends", [job("test", "passed"), job("e2e", "pending")], {}, /e2e/],
    ["CI held for approval", [job("test", "held")], {}, /approv/],
    ["a missing required check", [job("test", "passed")], { required: ["audit"] }, /audit/],
    ["a pass that is ignored", [job("labeler", "passed")], { ignore: ["labeler"] }, /no check|No CI/i],
  ])("%s: Ralph waits, names it, and blocks at the deadline", async (_name, jobs, ci, words) => {
    const { task, ralph } = aTask({ ci: () => jobs, settings: { ci } });
    await ralph.waits(2 * HOUR);
    expect(task.ledger.status).toMatch(/running|waiting/);

    await ralph.settles(5 * HOUR);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(words);
  });

  test("a check that the branch's rules require must be there", async () => {
    const { task } = await aSettledTask({ rules: { required: ["audit"] } });

    expect(task.ledger.status).toBe("blocked");
    expect(task.ledger.reason).toContain("audit");
  });

  test("a green older commit says nothing of the head", async () => {
    const ci = (build) => ("last.js" in build.tree ? [] : [tests(build)]);
    const { task } = await aSettledTask({
      ci,
      builder: [progresses(), { status: "complete", write: { "last.js": "x" } }],
    });

    expect(task.ledger.status).toBe("blocked");
  });

  test("one failure among 250 checks is found", async () => {
    const others = Array.from({ length: 249 }, (_, n) => job(`shard ${n}`, "passed", { takes: 0 }));
    const ci = (build) => others.toSpliced(200, 0, tests(build));
    const { task } = await aSettledTask({ ci, builder: [breaks("the needle"), completes()] });

    expect(task.orders("builder")[1].files.feedback).toContain("the needle");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });

  test("an ignored check's failure counts for nothing", async () => {
    const ci = (build) => [tests(build), job("coverage", "failed")];
    const { task } = await aSettledTask({ ci, settings: { ci: { ignore: ["coverage"] } } });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});

describe("late checks", () => {
  const late = (startsAfter) => (build) => [job("lint", "passed"), { ...tests(build), startsAfter }];

  test("one that appears in the quiet period is heard", async () => {
    const { task } = await aSettledTask({ ci: onPullRequests(late(80 * SECOND)), builder: [breaks(), completes()] });

    expect(task.orders().map((order) => order.role)).toEqual(["builder", "builder", "reviewer"]);
  });

  test("one that ran on recently merged pull requests is waited for", async () => {
    const { task, repo, ralph } = aTask({ ci: late(8 * MINUTE), builder: [breaks(), completes()] });
    repo.ci.usual = ["test"];
    await ralph.settles();

    expect(task.orders().map((order) => order.role)).toEqual(["builder", "builder", "reviewer"]);
  });

  test("one that ran on the previous commit is waited for", async () => {
    const ci = (build) => late(Object.values(build.tree).join().includes("BUG") ? 8 * MINUTE : 0)(build);
    const { task } = await aSettledTask({ ci, builder: [progresses(), breaks(), completes()] });

    expect(task.orders().map((order) => order.role)).toEqual(["builder", "builder", "builder", "reviewer"]);
  });

  test("one that is usual but never starts is given up after `ci.startDeadline`", async () => {
    const { task, repo, ralph } = aTask();
    repo.ci.usual = ["docs"];
    await ralph.waits(11 * MINUTE);
    expect(task.orders("reviewer")).toHaveLength(0);

    await ralph.settles(HOUR);
    expect(task.ledger.status).toBe("ready");
  });
});

describe("blame", () => {
  test.each([
    ["a lost runner", job("test", "failed", { log: LOST_RUNNER })],
    ["a cancelled job", job("test", "cancelled")],
  ])("%s is re-run and spends no attempt; a second time it blocks", async (_name, broken) => {
    const once = await aSettledTask({ ci: onPullRequests((build) => [build.attempt === 1 ? broken : tests(build)]) });
    expect(once.task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2 });

    const { task, ralph } = await aSettledTask({ ci: onPullRequests(() => [broken]) });
    expect(ralph.writes.filter((write) => write === "verifier.rerun")).toHaveLength(1);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(/reasons outside the code, also when re-run/);
  });

  test("a code failure outranks its cancelled siblings", async () => {
    const ci = (build) => [job("other", tests(build).state === "failed" ? "cancelled" : "passed"), tests(build)];
    const { task, ralph } = await aSettledTask({ ci, builder: [breaks("the cause"), completes()] });

    expect(ralph.writes).not.toContain("verifier.rerun");
    expect(task.orders("builder")[1].files.feedback).toContain("the cause");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });

  test("a flaky job is re-run when the agent finds nothing to change", async () => {
    const flaky = job("test", "failed", { log: "FAIL clock.test.js\nAssertionError: expected 1001 to be 1000\n" });
    const ci = onPullRequests((build) => [build.attempt === 1 ? flaky : tests(build)]);
    const { task } = await aSettledTask({ ci, builder: [completes(), { status: "complete" }] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
    expect(task.commits).toHaveLength(1);
  });

  test("a real failure is re-run once for a commit, and then counts", async () => {
    const { task, ralph } = await aSettledTask({ builder: [breaks(), { status: "complete" }] });

    expect(ralph.writes.filter((write) => write === "verifier.rerun")).toHaveLength(1);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3, iteration: 3 });
  });

  test("a check that only a person can pass spends no attempt and holds only the merge", async () => {
    const ci = onPullRequests((build) => [tests(build), job("cla", "failed"), job("deploy", "human")]);
    const { task, repo, ralph } = await aSettledTask({ ci, autoMerge: true, settings: { ci: { human: ["cla"] } } });
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
    expect(task.ledger.reason).toContain("cla");

    repo.ci.post(task.head, job("cla", "passed"));
    await ralph.settles();
    expect(task.pull.state).toBe("open");

    repo.ci.post(task.head, job("deploy", "passed"));
    await ralph.settles();
    expect(task.ledger.status).toBe("merged");
  });
});

describe("a red base", () => {
  async function aTaskWhoseBaseBreaks(options = {}) {
    const story = aTask(options);
    await story.ralph.until(() => story.task.orders().length === 1);
    story.repo.push({ "other.js": "BUG somebody else's\n" });
    await story.ralph.waits(HOUR);
    return story;
  }

  test("is waited for, and merged once it is repaired, at no attempt", async () => {
    const { task, repo, ralph } = await aTaskWhoseBaseBreaks();
    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(/main/);

    const repair = repo.push({ "other.js": "fine\n" });
    await ralph.settles();
    expect(repo.git.ancestors(task.head)).toContain(repair);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("blocks at the deadline", async () => {
    const { task, ralph } = await aTaskWhoseBaseBreaks();
    await ralph.settles(4 * HOUR);

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(/main/);
  });

  test("does not excuse a failure of the agent's own", async () => {
    const { task } = await aTaskWhoseBaseBreaks({ builder: breaks("the agent's") });

    expect(task.orders("builder")[1]).toMatchObject({ attempt: 2 });
  });

  test("that was red from the start is named in the first order, and is the agent's to fix", async () => {
    const builder = [completes(), { status: "complete", write: { "old.js": "fine\n" } }];
    const { task } = await aSettledTask({ files: { "old.js": "BUG old\n" }, builder });

    expect(task.orders()[0].prompt).toMatch("failed before this work began: test.");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});

describe("CI that skips drafts", () => {
  const beside = (build) => [job("lint", "passed"), build.draft ? job("test", "skipped") : tests(build)];
  const alone = (build) => [build.draft ? job("test", "skipped") : tests(build)];

  describe.each([
    ["beside a check that passes", beside],
    ["alone", alone],
  ])("%s", (_name, ci) => {
    test.each([true, false])("judges the real run (leaving draft starts CI: %s)", async (runsWhenReady) => {
      const { task, repo, ralph } = aTask({ ci, autoMerge: true, builder: [breaks("seen late"), completes()] });
      repo.ci.runsWhenReady = runsWhenReady;
      await ralph.settles();

      expect(task.orders("builder")[1].files.feedback).toContain("seen late");
      expect(task.ledger).toMatchObject({ status: "merged", attempt: 2 });
    });
  });

  test("a re-run of the draft's skipped job is not taken for the real run", async () => {
    const { task, repo, ralph } = aTask({ ci: beside, builder: breaks() });
    ralph.intercept = (call, _args, proceed) => {
      if (call === "repo.undraft") repo.ci.rerun(repo.ci.checks(task.head).map((check) => check.id));
      return proceed();
    };
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
    expect(task.orders("builder")).toHaveLength(3);
  });

  test("a job that is always skipped costs one empty commit, and no more", async () => {
    const { task } = await aSettledTask({ ci: (build) => [tests(build), job("release", "skipped")] });

    expect(task.commits).toHaveLength(2);
    expect(task.commits[1].tree).toEqual(task.commits[0].tree);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});

test("the body is not edited while CI runs, since an edit can restart it", async () => {
  const { task, repo, ralph } = aTask({ builder: [breaks(), progresses(), completes()] });
  const running = [];
  ralph.intercept = (call, _args, proceed) => {
    const pending = repo.ci.checks(task.head).some((check) => check.state === "pending");
    if (call === "tracker.show" && task.pull) running.push(pending);
    return proceed();
  };
  await ralph.settles();

  expect(new Set(running)).toEqual(new Set([false]));
});
