import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, breaks, completes, fails, plans, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" } };
const LIST = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";
const headings = (order) => order.files.progress.match(/(?<=^### ).*/gm);

describe("an order", () => {
  test("has setup and gates only for a builder, and the baseline only for the first", async () => {
    const gates = [{ command: "make test", pathPrefix: "src/", timeout: "5m" }];
    const { task, ralph } = await aSettledTask({ plan: true, settings: { setup: "make", gates } });
    task.comment("/ralph go");
    await ralph.settles();
    const built = { setup: "make", gates: [{ command: "make test", pathPrefix: "src/", timeoutMs: 5 * MINUTE }] };
    const answered = { setup: "", gates: [], baseline: false };

    expect(task.orders()).toMatchObject([
      answered,
      { ...built, baseline: true },
      answered,
      { ...built, baseline: false },
      answered,
    ]);
  });

  test("builds on the base as it now is, for as long as nothing is on the branch", async () => {
    const { task, repo, ralph } = aTask({ settings, builder: [{ status: "running" }, completes()] });
    await ralph.waits(MINUTE);
    const newer = repo.push({ "newer.js": "x\n" });
    await ralph.settles();

    expect(task.orders()[1].commit).toBe(newer);
  });

  test("builds on a branch that is already there", async () => {
    const { repo, ralph } = aRepository({ settings });
    const task = repo.opens("Fix dates");
    const begun = task.push({ "begun.js": "x\n" });
    task.label();
    await ralph.settles();

    expect(task.orders()).toMatchObject([{ commit: begun }]);
  });

  test("for an agent of one's own is shown as a command", async () => {
    const { task, ralph } = aTask({ settings: { agent: { command: "./agent" } } });
    await ralph.waits(1);

    expect(task.ledger.history).toMatchObject([{ model: "command", outcome: "Running" }]);
  });

  test("is not issued once the user has interrupted", async () => {
    const { task, ralph } = aTask();
    ralph.misreads("tracker.read", (ask) => ({ ...ask, paused: true }));
    await ralph.waits(1);

    expect(task.ledger).toMatchObject({
      status: "running",
      iteration: 0,
      reason: expect.stringContaining("interrupted"),
    });
  });
});

describe("notes", () => {
  test("say which iteration and item they are from, and whether that work was kept", async () => {
    const builder = [
      { write: { ".git/config": "x" }, notes: "One." },
      progresses({ notes: " Two.\n" }),
      progresses({ notes: " \n" }),
      completes(),
    ];
    const { task } = await aSettledTask({ text: LIST, builder, settings });

    expect(task.orders()[3].files.progress).toBe(
      `### Iteration 1 (its changes were refused)\nOne.\n\n### Iteration 2, item ${task.ledger.items[0].id}\nTwo.\n`,
    );
  });

  test("are trimmed oldest first, and the report keeps the latest 25 rows", async () => {
    const builder = (order) => (order.iteration < 27 ? progresses : completes)({ notes: "x".repeat(7000) })(order);
    const { task } = await aSettledTask({ builder, settings: { ...settings, maxIterations: 30 } });

    expect(headings(task.orders().at(-1))).toEqual(["Iteration 24", "Iteration 25", "Iteration 26"]);
    expect(task.ledger.history.map(({ iteration }) => iteration)).toEqual(Array.from({ length: 25 }, (_, n) => n + 3));
  });
});

describe("why work was sent back", () => {
  test("is forgotten once the head is green again", async () => {
    const { task } = await aSettledTask({ builder: [breaks("the zone"), progresses(), completes()], settings });

    expect(task.orders().map(({ files }) => files.feedback.includes("the zone"))).toEqual([false, true, false]);
    expect(task.latest.feedback).toEqual({});
  });

  test("names each thing that the guards refused, by the attributes of the commit that was built on", async () => {
    const files = { ".gitattributes": "*.psd filter=lfs\n" };
    const { task } = await aSettledTask({
      files,
      builder: [{ write: { "a.psd": "x", CODEOWNERS: "\0" } }, completes()],
    });

    expect(task.orders()[1].files.feedback).toMatch(
      /None of that iteration's changes were kept.*\n.*a\.psd.*\n.*CODEOWNERS/,
    );
  });

  test("is shown to people when a cap ends the task", async () => {
    const { task } = await aSettledTask({
      text: LIST,
      builder: breaks("the zone"),
      settings: { budget: { task: 0.5 } },
    });

    expect(task.said).toMatch(/The last failure:[^]*the zone/);
  });

  test("does not stop a builder from finishing what a crashed one left", async () => {
    const { task } = await aSettledTask({ builder: [completes(fails("crash")), { status: "complete" }], settings });

    expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
  });
});

describe("a number of iterations", () => {
  test.each([
    ["red", breaks()],
    ["refused", { write: { ".git/config": "x" } }],
  ])("is never exceeded when the work is %s", async (_name, builder) => {
    const { task } = await aSettledTask({ iterations: 2, builder });

    expect(task.ledger).toMatchObject({
      status: "blocked",
      iteration: 2,
      reason: expect.stringMatching(/^2 iterations ran/),
    });
  });

  test("counts the builders that are still at work", async () => {
    const planner = plans(...["Lex", "Parse", "Print"].map((title) => ({ id: title, title })));
    const { task, ralph } = await aSettledTask({
      iterations: 2,
      plan: true,
      planner,
      settings: { ...settings, maxParallel: 3 },
    });
    task.comment("/ralph go");
    await ralph.settles();

    expect(task.ledger.items.map(({ status }) => status)).toEqual(["done", "done", "open"]);
    expect(task.ledger.status).toBe("blocked");
  });

  test("is not renewed by directions in mid-run", async () => {
    const { task, ralph } = aTask({ iterations: 3, settings });
    await ralph.until(() => task.runs[1]?.paid);
    task.comment("/ralph use UTC");
    await ralph.settles();

    expect(task.orders()).toHaveLength(3);
  });

  test("goes on at once after one that finds nothing to do", async () => {
    const { task } = await aSettledTask({ iterations: 3, builder: [completes(), { status: "complete" }], settings });

    expect(task.ledger.history[1].outcome).toBe("Nothing to do");
    expect(task.runs[2].startedAt - task.runs[1].endedAt).toBeLessThan(MINUTE);
  });
});

test.each([
  [{ when: "never" }, 5, 0],
  [{}, 4, 1],
  [{ panel: ["quality", "testing"] }, 3, 2],
])("an endless task with the review %j leaves room under its cap to finish", async (review, builders, reviewers) => {
  const { task } = await aSettledTask({ iterations: "infinite", settings: { maxIterations: 5, review } });

  expect([task.orders("builder").length, task.orders("reviewer").length]).toEqual([builders, reviewers]);
  expect(task.ledger.status).toBe("ready");
});

describe("the day's budget", () => {
  test("that is raised lets a waiting task go on the same day", async () => {
    const { task, repo, ralph } = aTask({
      builder: [progresses(), completes()],
      settings: { ...settings, budget: { day: 0.5 } },
    });
    await ralph.waits(HOUR);
    repo.configure(settings);
    task.changed();
    await ralph.settles(DAY / 24);

    expect(task.ledger.status).toBe("ready");
  });

  test("that another task's run has reserved is waited for", async () => {
    const { repo, ralph } = aRepository({ settings: { ...settings, budget: { day: 10 } } });
    const [first, second] = [repo.asks(), repo.asks()];
    await ralph.settles();

    expect(second.runs[0].startedAt).toBeGreaterThan(first.runs[0].endedAt);
    expect(second.orders()[0].allowanceUsd).toBe(9.5);
  });
});

test("each reviewer of a panel may give one answer that cannot be read", async () => {
  const reviewer = [{ message: "Fine." }, { message: "Fine." }, approves()];
  const { task } = await aSettledTask({ reviewer, settings: { review: { panel: ["quality", "testing"] } } });

  expect(task.ledger.status).toBe("ready");
});

test("a planner gets one more try whatever the panel's size, and is told how it failed", async () => {
  const { task } = await aSettledTask({
    plan: true,
    planner: fails("crash"),
    settings: { review: { panel: ["quality", "testing"] } },
  });

  expect(task.orders().map(({ prompt }) => prompt.includes("The agent failed: crash."))).toEqual([false, true]);
});

test("a task that has its own list and asks for a plan offers that list, and pays for no planner", async () => {
  const { task } = await aSettledTask({ plan: true, text: LIST });

  expect(task.runs).toEqual([]);
  expect(task.said).toMatch(/Here is the plan[^]*Lex[^]*Parse/);
});

test("a question is the last 2,000 characters of what the agent said", async () => {
  const { task } = await aSettledTask({ builder: { status: "waiting", message: `${"x".repeat(3000)} Which zone?\n` } });

  expect(task.latest.holds[0].text).toBe(`${"x".repeat(1988)} Which zone?`);
});

test("each of the settings' problems is shown on a line of its own", async () => {
  const { task, repo, ralph } = aTask();
  repo.configure({}, ["Line 1 is wrong.", "Line 2 is wrong."]);
  await ralph.settles();

  expect(task.said).toContain("Line 1 is wrong.\nLine 2 is wrong.");
});
