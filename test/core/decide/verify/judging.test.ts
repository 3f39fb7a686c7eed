import { describe, expect, test } from "vitest";
import { ledgerIn } from "../../../../src/core/formats/ledger-text.ts";
import { HOUR } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, progresses } from "../../../simulation/world/agents.ts";

describe("accepted work", () => {
  test("green and complete is reviewed, and ends ready at attempt 1", async () => {
    const { task } = await aSettledTask();

    expect(task.orders().map((order) => order.role)).toEqual(["builder", "reviewer"]);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, iteration: 2, costUsd: 1 });
    expect(task.ledger.reason).toMatch(/passed/);
    expect(task.commits).toHaveLength(1);
    expect(task.pull).toMatchObject({ state: "open", draft: false });
    expect(task.stateLabel).toBe("ready");
    expect(task.said).toContain("@maintainer");
    expect(ledgerIn(task.report)).toEqual(task.ledger);
  });

  test("red then green ends ready at attempt 2, and the second builder reads CI's error", async () => {
    const { task } = await aSettledTask({ builder: [breaks("expected 29 February to exist"), completes()] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
    expect(task.orders("builder").map((order) => order.attempt)).toEqual([1, 2]);
    expect(task.orders("builder")[1].prompt).toContain("expected 29 February to exist");
  });

  test("green progress goes to the next builder with its notes, and spends no attempt", async () => {
    const { task } = await aSettledTask({ builder: [progresses({ notes: "The lexer is done." }), completes()] });

    expect(task.orders("builder").map((order) => order.attempt)).toEqual([1, 1]);
    expect(task.orders("builder")[1].files.progress).toContain("The lexer is done.");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });

  test("green progress does not win back an attempt", async () => {
    const { task } = await aSettledTask({ builder: [breaks(), progresses(), breaks(), progresses(), breaks()] });

    expect(task.orders("builder").map((order) => order.attempt)).toEqual([1, 2, 2, 3, 3]);
    expect(task.ledger.status).toBe("blocked");
  });

  test("complete with no new change is accepted when an earlier iteration made one", async () => {
    const { task } = await aSettledTask({ builder: [progresses(), { status: "complete" }] });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});

describe("rejected work", () => {
  test("three reds block after exactly three runs, saying what failed, the cost and how to go on", async () => {
    const { task } = await aSettledTask({ builder: breaks("expected 29 February to exist") });

    expect(task.orders()).toHaveLength(3);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3, maxAttempts: 3 });
    expect(task.ledger.reason).toMatch(/3 attempts/);
    expect(task.said).toContain("expected 29 February to exist");
    expect(task.said).toContain("$1.50");
    expect(task.said).toContain("/ralph retry");
    expect(task.stateLabel).toBe("blocked");
  });

  test.each(["crash", "timeout", "silent", "context", "allowance"])(
    "an agent that ends with %s spends one attempt, and its work is kept",
    async (kind) => {
      const { task } = await aSettledTask({
        builder: [{ write: { "half.js": "half\n" }, ...fails(kind) }, completes()],
      });

      expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
      expect(task.orders("builder")[1].files.feedback).toContain(`The agent failed: ${kind}.`);
      expect(task.files["half.js"]).toBe("half\n");
    },
  );

  test.each([
    ["was refused", { write: { ".git/config": "" } }],
    ["crashed before any change", fails("crash")],
  ])("the failure on the head is still told after an iteration that %s", async (_name, fruitless) => {
    const { task } = await aSettledTask({ builder: [breaks("no leap years"), fruitless, completes()] });

    expect(task.orders("builder")[2].files.feedback).toContain("no leap years");
  });

  test("a crash whose work is also red counts once", async () => {
    const { task } = await aSettledTask({ builder: [breaks("no", fails("crash")), completes()] });

    expect(task.orders("builder").map((order) => order.attempt)).toEqual([1, 2]);
  });

  test("a failed gate rejects without waiting for CI, and the work is published", async () => {
    const gates = [{ command: "npm run lint", passed: false, output: "a.js:1 no-undef" }];
    const { task, ralph } = aTask({ builder: completes({ gates }), ci: () => [{ name: "test", state: "pending" }] });
    await ralph.until(() => task.orders().length === 2, HOUR);

    expect(task.commits).toHaveLength(1);
    expect(task.orders()[1]).toMatchObject({ role: "builder", attempt: 2 });
    expect(task.orders()[1].files.feedback).toContain("a.js:1 no-undef");
  });

  test("a failed gate is not got past by changing nothing", async () => {
    const gates = [{ command: "npm run lint", passed: false, output: "a.js:1 no-undef" }];
    const { task } = await aSettledTask({ builder: [completes({ gates }), { status: "complete" }] });

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
    expect(task.orders()[2].files.feedback).toContain("a.js:1 no-undef");
    expect(task.said.match(/still unanswered/g)).toHaveLength(1);
  });

  test("a passed gate proves nothing", async () => {
    const gates = [{ command: "npm test", passed: true }];
    const { task } = await aSettledTask({ builder: breaks("no", { gates }) });

    expect(task.ledger.status).toBe("blocked");
  });

  test.each(["../outside", ".git/config", "secrets/my key.txt"])(
    "a change to %s is refused whole, and spends an attempt",
    async (path) => {
      const builder = [{ status: "complete", write: { [path]: "x\n", "fine.js": "x\n" } }, completes()];
      const { task } = await aSettledTask({ builder, settings: { protect: ["secrets/**"] } });

      expect(task.files).not.toHaveProperty(["fine.js"]);
      expect(task.orders("builder")[1].files.feedback).toContain(path);
      expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
    },
  );

  test.each(["complete", "running"])("%s with no change is rejected, and the builder is told so", async (status) => {
    const { task } = await aSettledTask({ builder: { status } });

    expect(task.orders().map((order) => order.attempt)).toEqual([1, 2, 3]);
    expect(task.orders()[1].files.feedback).toMatch(/changed nothing|nothing changed|no change/i);
    expect(task.ledger.status).toBe("blocked");
    expect(task.pull).toBeUndefined();
    expect(ledgerIn(task.statusComment)).toEqual(task.ledger);
  });

  test("work that the agent then undoes is no change", async () => {
    const builder = [{ write: { "a.js": "BUG no\n" } }, { status: "complete", write: { "a.js": null } }];
    const { task } = await aSettledTask({ builder });

    expect(task.ledger.status).toBe("blocked");
  });

  test("a mere mention of the promise completes nothing", async () => {
    const message = "I will print <promise>COMPLETE</promise> when I am done.";
    const { task } = await aSettledTask({ builder: progresses({ message }), settings: { maxIterations: 4 } });

    expect(task.orders()).toHaveLength(4);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.ledger.reason).toMatch(/4 iterations/);
  });

  test("a last iteration that succeeds still finishes", async () => {
    const settings = { maxIterations: 2, review: { when: "never" } };
    const { task } = await aSettledTask({ builder: [progresses(), completes()], settings });

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });
});

describe("what only a person can fix", () => {
  test("bad settings block before any run, and name the fix", async () => {
    const { task, repo, ralph } = aTask();
    repo.configure({}, ["Line 2: unknown key `maxAtempts`. Did you mean `maxAttempts`?"]);
    await ralph.settles();

    expect(task.runs).toHaveLength(0);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.said).toContain("Did you mean `maxAttempts`?");

    repo.configure({});
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger.status).toBe("ready");
  });

  test("a missing workflow blocks at once, and names the fix", async () => {
    const { task, repo, ralph } = aTask();
    repo.hasWorkflow = false;
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, costUsd: 0, inFlight: [] });
    expect(task.ledger.reason).toContain("ralph setup");
  });

  test.each([
    ["a failed setup", fails("setup", { message: "`npm ci` exited with 1." }), "`npm ci` exited with 1."],
    ["a bad key", fails("auth", { message: "Set the secret ANTHROPIC_API_KEY." }), "ANTHROPIC_API_KEY"],
    ["no credit", fails("credit", { message: "The account has no credit." }), "no credit"],
    ["the agent's own error", { status: "error", question: "The spec contradicts itself." }, "contradicts itself"],
    ["a policy against the run", { run: "forbidden" }, "A policy forbids"],
  ])("%s blocks after one run", async (_name, builder, words) => {
    const { task } = await aSettledTask({ builder });

    expect(task.runs).toHaveLength(1);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.ledger.reason).toContain(words);
  });

  test("an agent's question waits for a writer's next comment", async () => {
    const builder = [progresses({ status: "waiting", question: "Which time zone?" }), completes()];
    const { task, ralph } = await aSettledTask({ builder });

    expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, iteration: 1 });
    expect(task.ledger.reason).toMatch(/question/);
    expect(task.said).toContain("Which time zone?");
    expect(task.commits).toHaveLength(1);

    task.comment("Always UTC.");
    await ralph.settles();
    expect(task.orders("builder")[1].prompt).toContain("Always UTC.");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  });
});
