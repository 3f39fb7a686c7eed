import { describe, expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, completes, fails, rejects } from "../../../simulation/world/agents.ts";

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

  test("a suppression on new code is shown to the reviewer, and holds nothing back", async () => {
    const { task } = await writing({ "parse.ts": "// @ts-ignore\nparse(1);\n" });

    expect(task.orders("reviewer")[0].prompt).toContain("parse.ts: A check is suppressed on new code: `// @ts-ignore`");
    expect(task.ledger.status).toBe("merged");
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

describe("reviews converge", () => {
  const objects = (...files) => ({
    message: JSON.stringify({ approve: false, findings: files.map((file) => ({ file, text: `${file} is wrong.` })) }),
  });
  const writes =
    (...paths) =>
    (order) => ({ status: "complete", write: Object.fromEntries(paths.map((path) => [path, `${order.iteration}\n`])) });
  const builder = [writes("a.js", "b.js", "c.js", "d.js"), writes("a.js", "c.js", "e.js")];

  test.each([
    ["a file that it had passed", ["a.js", "d.js"], "b.js", 2],
    ["the file of an earlier finding", ["a.js", "d.js"], "d.js", 3],
    ["a file that has changed since", ["a.js"], "c.js", 3],
    ["a file that it has not seen", ["a.js"], "README.md", 3],
    ["no file in particular", ["a.js"], null, 3],
    ["any file, after a finding on none in particular", [null], "b.js", 3],
  ])("a second review objects to %s", async (_name, first, second, attempt) => {
    const { task } = await aSettledTask({ builder, reviewer: [objects(...first), objects(second), approves()] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt });
    if (attempt === 2) expect(task.ledger.history.at(-1).outcome).toMatch(/^Approved: its new objections/);
  });

  test("but after the history is rewritten, nothing counts as passed", async () => {
    const { task, repo, ralph } = aTask({ builder, reviewer: [objects("a.js"), objects("b.js"), approves()] });
    await ralph.until(() => task.runs.length === 3);
    task.push({ "mine.js": "x\n" }, repo.main);
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 3 });
  });

  test("the same objection on another line, beside other remarks, is a plateau; another objection is none", async () => {
    const says = (text, line) => ({
      message: JSON.stringify({
        approve: false,
        findings: [
          { file: "a.js", line, text },
          { blocking: false, text: `Remark ${line}.` },
        ],
      }),
    });
    const models = async (second) => {
      const { task } = await aSettledTask({
        reviewer: [says("Wrong.", 1), second, approves()],
        settings: { maxAttempts: 4, models: ["small", "large"] },
      });
      return task.orders("builder").map(({ agentChoice }) => agentChoice.model);
    };

    expect(await models(says("Wrong.", 2))).toEqual(["small", "small", "large"]);
    expect(await models(says("Slow.", 1))).toEqual(["small", "small", "small"]);
  });
});

describe("findings", () => {
  const refuses = (findings, before = "") => ({ message: before + JSON.stringify({ approve: false, findings }) });
  const toldOf = async (options) => (await aSettledTask(options)).task.orders("builder")[1].files.feedback;

  test.each([
    ["none", refuses([], "It is all wrong.\n"), "- It is all wrong."],
    ["only remarks", refuses([{ blocking: false, text: "Hmm." }]), "- Hmm."],
  ])("a refusal with %s still refuses", async (_name, refusal, words) => {
    expect(await toldOf({ reviewer: [refusal, approves()] })).toContain(words);
  });

  test("that a panel agrees on are told once, and thirty of a reviewer's at most", async () => {
    const refusal = refuses(Array.from({ length: 40 }, (_, n) => ({ text: `Fault ${n}.` })));
    const settings = { review: { panel: ["quality", "testing"] } };

    expect((await toldOf({ reviewer: [refusal, refusal, approves()], settings })).match(/Fault/g)).toHaveLength(30);
  });

  test("one reviewer's approval does not outlast a push that comes before the other's", async () => {
    const reviewer = [approves(), approves({ takes: 20 * MINUTE }), approves()];
    const { task, ralph } = aTask({ reviewer, settings: { review: { panel: ["quality", "testing"] } } });
    await ralph.until(() => task.latest?.branch.work.reviews?.quality);
    const pushed = task.push({ "more.js": "x\n" });
    await ralph.settles();

    expect(task.orders("reviewer").filter(({ commit }) => commit === pushed)).toHaveLength(2);
  });
});

describe("what a reviewer is shown", () => {
  const text = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";

  test("an item's own commits, and no earlier ones", async () => {
    const { task, repo } = await aSettledTask({ text });

    expect(task.orders("reviewer").map(({ diffFrom }) => diffFrom)).toEqual([repo.main, task.commits[0].sha]);
    expect(task.orders("reviewer")[0].prompt).not.toContain("Your focus");
  });

  test("of a pull request that has merged its base, only its own change", async () => {
    const { task, repo, ralph } = aTask();
    await ralph.until(() => task.pull);
    const newer = repo.push({ "newer.js": "x\n" });
    task.pull.update(task.head);
    await ralph.settles();

    expect(task.orders("reviewer").at(-1).diffFrom).toBe(newer);
  });

  test("with `review.when: end`, a checkpoint and then the whole", async () => {
    const builder = [completes(), { status: "complete" }];
    const { task, repo } = await aSettledTask({ text, builder, settings: { review: { when: "end" } } });

    expect(task.orders("reviewer").map(({ diffFrom }) => diffFrom)).toEqual([task.head, repo.main]);
  });
});
