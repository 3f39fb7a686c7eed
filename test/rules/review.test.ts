import { describe, expect, test } from "vitest";
import { aSettledTask, aTask } from "../simulation/story.ts";
import { approves, completes, fails, rejects } from "../simulation/world/agents.ts";

const roles = (task) => task.orders().map((order) => order.role);

describe("the reviewer", () => {
  test("a rejection spends an attempt, and its words reach the builder and the next reviewer", async () => {
    const { task } = await aSettledTask({ reviewer: [rejects("Leap years are not handled."), approves()] });

    expect(roles(task)).toEqual(["builder", "reviewer", "builder", "reviewer"]);
    expect(task.orders("builder")[1].files.feedback).toContain("Leap years are not handled.");
    expect(task.orders("reviewer")[1].prompt).toContain("Leap years are not handled.");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });

  test("a blocking finding with no change in answer is never accepted", async () => {
    const builder = [completes(), { status: "complete" }];
    const { task } = await aSettledTask({ builder, reviewer: [rejects("Wrong."), approves()] });

    expect(roles(task)).toEqual(["builder", "reviewer", "builder", "builder"]);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
  });

  test("a writer can overrule a finding, and the reviewer judges the same work with those words", async () => {
    const builder = [completes(), { status: "complete" }];
    const { task, ralph } = await aSettledTask({ builder, reviewer: [rejects("Wrong."), approves()] });
    task.comment("/ralph it is right as it is");
    await ralph.settles();

    expect(task.orders("reviewer")[1].prompt).toContain("it is right as it is");
    expect(task.ledger.status).toBe("ready");
  });

  test.each(["Looks good to me!", '{"approve": "yes"}', '{"approve": true', ""])(
    "the answer %j approves nothing: it is asked for once more, and then the task blocks",
    async (message) => {
      const { task } = await aSettledTask({ reviewer: { message }, autoMerge: true });

      expect(roles(task)).toEqual(["builder", "reviewer", "reviewer"]);
      expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
      expect(task.ledger.reason).toMatch(/reviewer/);
    },
  );

  test("a sound answer after a malformed one counts", async () => {
    const { task } = await aSettledTask({ reviewer: [{ message: "Fine." }, approves()] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 3 });
  });

  test("an approval beside a blocking finding, or from a run that crashed, approves nothing", async () => {
    const message = JSON.stringify({ approve: true, findings: [{ blocking: true, text: "It loses data." }] });
    for (const reviewer of [{ message }, approves(fails("crash"))]) {
      const { task } = await aSettledTask({ reviewer });
      expect(task.ledger.status).toBe("blocked");
    }
  });

  test("cannot change a file", async () => {
    const { task } = await aSettledTask({ reviewer: approves({ write: { "sneaked.js": "x" } }) });

    expect(task.files).not.toHaveProperty(["sneaked.js"]);
  });

  test("a push after the approval voids it", async () => {
    const { task, ralph } = await aSettledTask({ autoMerge: true, rules: { approvals: 1 } });
    const pushed = task.push({ "more.js": "x\n" });
    task.pull.approve();
    await ralph.settles();

    expect(task.orders("reviewer").at(-1).commit).toBe(pushed);
    expect(task.pull.merged.head).toBe(pushed);
    expect(task.ledger.attempt).toBe(1);
  });

  test("a push during the review voids it", async () => {
    const { task, ralph } = aTask();
    await ralph.until(() => task.orders("reviewer").length === 1);
    const pushed = task.push({ "more.js": "x\n" });
    await ralph.settles();

    expect(task.orders("reviewer").at(-1).commit).toBe(pushed);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("a panel runs at once, one rejection is enough, and all findings reach the builder", async () => {
    const reviewer = [rejects("No tests."), approves(), rejects("No docs."), approves()];
    const settings = { review: { panel: ["testing", "quality", "documentation"] } };
    const { task } = await aSettledTask({ reviewer, settings });

    expect(new Set(task.runs.slice(1, 4).map((run) => run.startedAt)).size).toBe(1);
    expect(task.orders("builder")[1].files.feedback).toMatch(/No tests\.[^]*No docs\./);
    expect(task.orders("reviewer")).toHaveLength(6);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });

  test("`review.when: never` orders none", async () => {
    const { task } = await aSettledTask({ settings: { review: { when: "never" } } });

    expect(roles(task)).toEqual(["builder"]);
    expect(task.ledger.status).toBe("ready");
  });
});

describe("short cuts", () => {
  const TEST = 'test("parses", () => {\n  expect(parse("1")).toBe(1);\n  expect(parse("2")).toBe(2);\n});\n';
  const PACKAGE = '{\n  "scripts": {\n    "test": "vitest run"\n  }\n}\n';
  const files = { "a.test.js": TEST, "package.json": PACKAGE };
  const writing = (write) => aSettledTask({ files, autoMerge: true, builder: { status: "complete", write } });

  test.each([
    ["deletes a test", { "a.test.js": null }],
    ["skips a test", { "a.test.js": TEST.replace("test(", "test.skip(") }],
    ["guts a test", { "a.test.js": 'test("parses", () => {\n});\n' }],
    ["weakens the test command", { "package.json": PACKAGE.replace("vitest run", "vitest run || true") }],
  ])("an agent that %s is not merged until a writer says go", async (_name, write) => {
    const { task, ralph } = await writing(write);
    const [path] = Object.keys(write);

    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1 });
    expect(task.ledger.reason).toContain("/ralph go");
    expect(task.report).toContain(path);
    expect(task.orders("reviewer")[0].prompt).toContain(path);

    task.comment("/ralph go");
    await ralph.settles();
    expect(task.ledger.status).toBe("merged");
  });

  test.each([
    ["adding", { "b.test.js": TEST }],
    ["moving", { "a.test.js": null, "test/a.test.js": TEST }],
    ["renaming", { "a.test.js": TEST.replace("parses", "reads numbers") }],
  ])("%s a test is not flagged", async (_name, write) => {
    expect((await writing(write)).task.ledger.status).toBe("merged");
  });

  test("a writer's approval accepts the flags of that commit, and of no later one", async () => {
    const { task, ralph } = await writing({ "a.test.js": null });
    task.pull.approve();
    task.push({ "more.js": "x\n" });
    await ralph.settles();
    expect(task.ledger.status).toBe("waiting");

    task.pull.approve();
    await ralph.settles();
    expect(task.ledger.status).toBe("merged");
  });

  test("`/ralph go` said before there were flags accepts none", async () => {
    const { task, ralph } = aTask({
      files,
      autoMerge: true,
      builder: { status: "complete", write: { "a.test.js": null } },
    });
    await ralph.until(() => task.orders().length === 1);
    task.comment("/ralph go");
    await ralph.settles();

    expect(task.ledger.status).toBe("waiting");
  });

  test("a short cut in an early iteration is still flagged at the end", async () => {
    const { task } = await aSettledTask({
      files,
      autoMerge: true,
      builder: [{ write: { "a.test.js": null } }, completes()],
    });

    expect(task.ledger.status).toBe("waiting");
  });
});
