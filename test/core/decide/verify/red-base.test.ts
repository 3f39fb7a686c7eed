import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const files = { "old.js": "BUG old\n" };
const REPAIR = { "old.js": "repaired\n" };
const LEAVES_IT = { status: "complete" };

describe("a base that was red already", () => {
  const redBase = (more = {}) => ({ settings, files, builder: [completes(), LEAVES_IT], ...more });

  test("is shown to one builder, waited for and merged, all at attempt 1", async () => {
    const { task, repo, ralph } = aTask(redBase());
    await ralph.waits(HOUR);
    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 2 });
    expect(task.orders()[1].files.feedback).toMatch(/before the work began.*AssertionError: old/s);

    repo.push(REPAIR);
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2 });
    expect(task.files).toMatchObject(REPAIR);
  });

  test("blocks at `ci.deadline` if nobody repairs it", async () => {
    const { task } = await aSettledTask(redBase({ builder: completes() }));

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, iteration: 2 });
  });

  test("is known by CI that was still running when the task began", async () => {
    const { task, repo, ralph } = aTask(
      redBase({ files: {}, ci: (build) => [{ ...tests(build), takes: build.onBase ? 8 * MINUTE : MINUTE }] }),
    );
    repo.push(files);
    await ralph.waits(HOUR);

    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 2 });
  });

  test("is merged with no second builder if it was repaired while the first worked", async () => {
    const { task, repo, ralph } = aTask(redBase());
    // CI on `push` tests the branch without the base.
    repo.ci.pipeline = (build) => [tests({ ...build, tree: repo.git.get(build.sha).tree })];
    await ralph.until(() => task.runs.length);
    repo.push(REPAIR);
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 1 });
  });

  test("does not excuse a failure of the work's own in the same check", async () => {
    const { task } = await aSettledTask(redBase({ builder: breaks() }));

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3, iteration: 3 });
  });

  test("is no longer waited for once a slower check fails on the work alone", async () => {
    const slow = ({ onBase }) => ({
      name: "lint",
      state: onBase ? "passed" : "failed",
      log: "error: no-undef",
      takes: 20 * MINUTE,
    });
    const { task, ralph } = aTask(redBase({ ci: (build) => [tests(build), slow(build)] }));
    await ralph.until(() => task.orders().length === 3, HOUR);

    expect(task.orders()[2]).toMatchObject({ attempt: 2, files: { feedback: expect.stringContaining("no-undef") } });
  });

  test("does not make work complete that its builder did not call so", async () => {
    const { task, repo, ralph } = aTask(redBase({ builder: [completes(), { status: "running" }] }));
    await ralph.waits(HOUR);
    repo.push(REPAIR);
    await ralph.settles();

    expect(task.ledger.status).toBe("blocked");
  });
});

describe("`retry`", () => {
  /** The work needs something that the base lacks, and the base is green without it. */
  const needsLibrary = (build) => [
    build.onBase || "lib.js" in build.tree ? tests(build) : { name: "test", state: "failed", log: "Error: no lib.js" },
  ];
  const blocked = (more = {}) =>
    aSettledTask({
      ci: needsLibrary,
      builder: [completes(), LEAVES_IT],
      settings: { ...settings, maxAttempts: 1 },
      ...more,
    });

  test("merges the base first, and tells no builder of the old failure", async () => {
    const { task, repo, ralph } = await blocked();
    repo.push({ "lib.js": "x\n" });
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2 });
    expect(task.orders()[1].prompt).not.toContain("no lib.js");
  });

  test("with directions does not hold the old failure against a builder that changes nothing", async () => {
    const { task, repo, ralph } = await blocked();
    repo.push({ "lib.js": "x\n" });
    task.comment("/ralph retry the library is there now");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2 });
  });

  test("runs the failed jobs again where the base has not moved, once", async () => {
    const { task, ralph } = await blocked();
    task.comment("/ralph retry");
    await ralph.settles();

    expect(ralph.count("verifier.rerun")).toBe(1);
    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 2 });
  });

  test("still gets to a builder where GitHub refuses the update", async () => {
    const { task, repo, ralph } = await blocked({ builder: completes() });
    ralph.isRefused("repo.update", "It needs the Workflows permission.");
    repo.push({ "lib.js": "x\n" });
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });

  test("blocks at the deadline where the update never comes", async () => {
    const { task, repo, ralph } = await blocked();
    ralph.isIgnored("repo.update");
    repo.push({ "lib.js": "x\n" });
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 1 });
  });

  test("goes on at no attempt after a wait for the base ran out", async () => {
    const { task, repo, ralph } = aTask({ settings });
    await ralph.until(() => task.runs.length);
    repo.push(files);
    await ralph.settles();
    expect(task.ledger.status).toBe("blocked");

    repo.push(REPAIR);
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 1 });
  });
});
