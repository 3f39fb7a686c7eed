import { describe, expect, test } from "vitest";
import { PermanentError } from "../../../../src/core/errors.ts";
import { MINUTE, SECOND } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, breaks, completes, plans, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" } };
const adds = (path) => ({ status: "complete", write: { [path]: "x" } });

describe("a branch that moves under Ralph", () => {
  test("a person's red push while CI judges the builder costs no attempt", async () => {
    const { task, ralph } = aTask({ settings });
    await ralph.until(() => task.pull);
    task.push({ "src/mine.js": "BUG mine\n" });
    await ralph.until(() => task.runs.length === 2);

    expect(task.ledger.attempt).toBe(1);
  });

  test("work is not put on a history that was rewritten, even when no file overlaps", async () => {
    const { task, repo, ralph } = aTask({ builder: [progresses(), adds("stale.js"), adds("fresh.js")], settings });
    await ralph.until(() => task.runs.length === 2);
    task.push({ "mine.js": "x" }, repo.main);
    await ralph.settles();

    expect(Object.keys(task.files)).toEqual(["README.md", "mine.js", "fresh.js"]);
  });

  test("a lagging read of the head is not taken for a forced push", async () => {
    const { task, ralph } = aTask({ builder: [progresses(), adds("last.js")], settings });
    await ralph.until(() => task.commits.length === 2);
    ralph.intercept = async (call, _args, proceed) =>
      call === "repo.branch" ? { ...(await proceed()), head: task.commits[0].sha } : proceed();
    task.changed();
    await ralph.waits(10 * SECOND);
    ralph.recovers();
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });

  test("ready waits a moment for GitHub to say whether there is a conflict, and no longer", async () => {
    const { task, ralph } = aTask({ settings });
    ralph.intercept = async (call, _args, proceed) => {
      const read = await proceed();
      return call === "repo.branch" && read.pullRequest
        ? { ...read, pullRequest: { ...read.pullRequest, merge: "unknown" } }
        : read;
    };
    await ralph.until(() => task.pull?.draft === false);
    await ralph.waits(45 * SECOND);
    expect(task.ledger.status).toBe("running");

    await ralph.waits(2 * MINUTE);
    expect(task.ledger.status).toBe("ready");
  });
});

describe("resolving a conflict", () => {
  async function aResolution(write) {
    const files = { ".github/a.yml": "a\n", ".github/b.yml": "b\n" };
    const builder = { status: "complete", write: { "README.md": "Both.\n", ...write } };
    const { repo, ralph } = aRepository({ files, builder, settings: { ...settings, maxAttempts: 1 } });
    const task = repo.opensPullRequest({ "README.md": "Ours.\n", ".github/a.yml": null });
    repo.push({ "README.md": "Theirs.\n" });
    task.label();
    await ralph.settles();
    return task;
  }

  test("keeps a person's deletion of a protected file", async () => {
    expect((await aResolution({})).ledger.status).toBe("ready");
  });

  test("may not delete another", async () => {
    const task = await aResolution({ ".github/b.yml": null });

    expect(task.ledger.status).toBe("blocked");
    expect(task.files).toHaveProperty([".github/b.yml"]);
  });
});

test("a run that is going when a person merges is still paid for", async () => {
  const { task, ralph } = aTask({ builder: progresses(), settings });
  await ralph.until(() => task.runs[1]?.paid);
  task.pull.merge();
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "merged", costUsd: 1, inFlight: [] });
});

test("a blocked item's next try is told which commit holds the work that was taken off", async () => {
  const text = "## Tasks\n\n- [ ] [P] Lex\n- [ ] [P] Parse\n";
  const builder = [breaks(), completes()];
  const { task, ralph } = await aSettledTask({ text, builder, settings: { ...settings, maxAttempts: 1 } });
  task.comment("/ralph retry");
  await ralph.until(() => task.runs.length > 2 && task.runs.at(-1).order.item === "Lex");

  expect(task.runs.at(-1).order.files.feedback).toContain(task.commits[0].sha.slice(0, 7));
});

test("a blocking finding is never crowded out by remarks, and remarks do not become objections", async () => {
  const remarks = Array.from({ length: 30 }, (_, n) => ({ file: "a.js", blocking: false, text: `Remark ${n}.` }));
  const findings = [...remarks, { file: "b.js", blocking: true, text: "It loses the zone." }];
  const reviewer = [{ message: JSON.stringify({ approve: false, findings }) }, approves()];
  const { task } = await aSettledTask({ reviewer });

  expect(task.orders("builder")[1].files.feedback).toContain("It loses the zone.");
  expect(task.report).toContain("Rejected: It loses the zone.");
});

test("a plan with too many items for other repositories opens nothing there", async () => {
  const items = Array.from({ length: 21 }, (_, n) => ({ id: `i${n}`, title: "Serve dates", repo: "acme/api" }));
  const { task, world, ralph } = aTask({ plan: true, planner: plans(...items), settings: { repos: ["acme/api"] } });
  const api = world.addRepository("acme/api", { settings: { repos: ["acme/app"] } });
  await ralph.settles();
  task.comment("/ralph go");
  await ralph.settles();

  expect(api.tasks).toEqual([]);
  expect(task.ledger).toMatchObject({ status: "blocked", reason: expect.stringContaining("More than 20") });
});

describe("work that meets a push", () => {
  async function meets(push, write) {
    const files = { "old.js": "x\n" };
    const { task, ralph } = aTask({
      files,
      builder: [progresses(), { status: "complete", write, notes: "Tried." }, adds("last.js")],
      settings,
    });
    await ralph.until(() => task.runs[1]?.paid);
    task.push(push);
    await ralph.settles();
    return task;
  }

  test.each([
    ["one of several files", { "a.js": "1", "b.js": "1" }, { "b.js": "2", "c.js": "2" }],
    ["a file where there is now a folder", { "lib/a.js": "1" }, { lib: "2" }],
    ["a folder where there is now a file", { lib: "1" }, { "lib/a.js": "2" }],
  ])("is redone when it touches %s", async (_name, push, write) => {
    const task = await meets(push, write);

    expect(Object.values(task.files)).not.toContain("2");
    expect(task.orders()[2].files.progress).toMatch(/Iteration 2 \(not kept: `.+` changed meanwhile\)/);
  });

  test("goes on top when the names only end alike", async () => {
    expect((await meets({ "lib/a.js": "1" }, { "a.js": "2" })).orders()).toHaveLength(2);
  });

  test("is redone when it is a merge, since that would undo the push", async () => {
    const builder = [
      { status: "complete", write: { "README.md": "Ours.\n" } },
      { status: "complete", write: { "README.md": "Both.\n" } },
    ];
    const { task, repo, ralph } = await aSettledTask({ builder, settings });
    repo.push({ "README.md": "Theirs.\n" });
    await ralph.until(() => task.runs[1]?.paid);
    task.push({ "mine.js": "x" });
    await ralph.settles();

    expect(task.files).toMatchObject({ "mine.js": "x", "README.md": "Both.\n" });
    expect(task.commits.at(-1).message).toMatch(/^Merge branch 'main' into /);
  });
});

describe("a person's push to a list's branch", () => {
  const text = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";

  test("between two items is judged on its own, so that the next item is not blamed for it", async () => {
    const builder = [
      completes(),
      completes({ takes: 20 * MINUTE }),
      { status: "complete", write: { "mine.js": "fixed\n" } },
    ];
    const { task, ralph } = aTask({ text, builder, settings: { maxParallel: 2 } });
    await ralph.until(() => task.orders("builder").length === 2 && task.ledger.items[0].status === "done");
    task.push({ "mine.js": "BUG mine\n" });
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", items: [{ attempt: 1 }, { attempt: 1 }] });
    expect(task.orders("builder")[2].files.feedback).toContain("mine");
    // The fix for it belongs to no item, so a last review covers it.
    expect(task.orders("reviewer").map(({ item }) => item)).toEqual(["Lex", "Parse", "Fix the date parser"]);
  });

  test("that arrives together with a builder's commit is never undone by restoring a green tree", async () => {
    const { task, ralph } = aTask({
      text,
      builder: [breaks(), completes()],
      settings: { ...settings, maxAttempts: 1 },
    });
    ralph.intercept = async (call, _args, proceed) => {
      const answer = await proceed();
      if (call === "repo.publish" && !task.files["mine.js"]) task.push({ "mine.js": "x" });
      return answer;
    };
    await ralph.settles();

    expect(task.files).toHaveProperty(["mine.js"]);
    expect(task.ledger.status).toBe("blocked");
  });
});

describe("a protected file in a merge", () => {
  test.each([
    ["as a person left it is let through", {}, "ready"],
    ["that the agent edits is refused", { ".github/a.yml": "the agent's\n" }, "blocked"],
    ["that a person edited may not be deleted", { ".github/a.yml": null }, "blocked"],
  ])("%s", async (_name, write, status) => {
    const builder = { status: "complete", write: { "README.md": "Both.\n", ...write } };
    const { repo, ralph } = aRepository({
      files: { ".github/a.yml": "a\n" },
      builder,
      settings: { ...settings, maxAttempts: 1 },
    });
    const task = repo.opensPullRequest({ "README.md": "Ours.\n", ".github/a.yml": "a person's\n" });
    repo.push({ "README.md": "Theirs.\n" });
    task.label();
    await ralph.settles();

    expect(task.ledger.status).toBe(status);
  });
});

test("with new directions, a result that cannot be published gives way to another try", async () => {
  const { task, ralph } = aTask({ settings, builder: [adds("first.js"), adds("second.js")] });
  ralph.intercept = (call, [publication], proceed) =>
    call === "repo.publish" && publication.changes[0].path === "first.js"
      ? Promise.reject(new PermanentError("A rule forbids that name."))
      : proceed();
  await ralph.settles();
  for (const words of ["/ralph call it second.js", "/ralph retry"]) {
    task.comment(words);
    await ralph.settles();
  }

  expect(Object.keys(task.files)).toEqual(["README.md", "second.js"]);
});

test("a push that lands behind a builder's commit while the controller is down is never undone by a restore", async () => {
  const text = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";
  const { task, ralph } = aTask({ text, builder: [breaks(), completes()], settings: { ...settings, maxAttempts: 1 } });
  ralph.intercept = (call, _args, proceed) =>
    call === "repo.publish" ? proceed().then(() => Promise.reject(new Error("crash"))) : proceed();
  await ralph.settles().catch(() => task.push({ "mine.js": "x" }));
  ralph.recovers();
  await ralph.settles();

  expect(task.files).toHaveProperty(["mine.js"]);
  expect(task.ledger.status).toBe("blocked");
});

test("a merge of the base is never undone by a restore", async () => {
  const text = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";
  const builder = ["Ours.\n", "BUG both\n"].map((words) => ({ status: "complete", write: { "README.md": words } }));
  const { task, repo, ralph } = aTask({ text, builder, settings: { ...settings, maxAttempts: 1 } });
  await ralph.until(() => task.pull);
  repo.push({ "README.md": "Theirs.\n", "theirs.js": "x" });
  await ralph.settles();

  expect(task.files).toHaveProperty(["theirs.js"]);
  expect(task.ledger.status).toBe("blocked");
});
