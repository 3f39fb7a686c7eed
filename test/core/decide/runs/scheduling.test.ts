import { describe, expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, plans, progresses } from "../../../simulation/world/agents.ts";
import { bugsIn } from "../../../simulation/world/ci.ts";

const settings = { review: { when: "never" } };
const LIST = "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";
const built = (task) => task.orders("builder").map(({ item }) => item);
const subjects = (task) => task.commits.map(({ message }) => message.split("\n", 1)[0]);
const writes = (write, more) => ({ status: "complete", write, ...more });

/** Each item's builder plays its own list of answers, the last repeating; any other just completes. */
function byItem(answers) {
  return (order, files) => {
    const own = answers[order.item] ?? [completes()];
    const answer = own.length > 1 ? own.shift() : own[0];
    return typeof answer === "function" ? answer(order, files) : answer;
  };
}

async function aPlan(items, answers, more = {}) {
  const planner = plans(...items.map((item) => ({ id: item.title.toLowerCase(), ...item })));
  const story = await aSettledTask({
    plan: true,
    planner,
    builder: byItem(answers),
    settings: { ...settings, maxParallel: 3, ...more },
  });
  story.task.comment("/ralph go");
  return story;
}

describe("items that name the same file", () => {
  test.each([
    ["src/a.js", "./SRC/a.js", false],
    ["src/", "src/a.js", false],
    ["src/a.js", "src", false],
    ["src/a.js", "a.js", true],
    ["src/a", "src/ab", true],
  ])("%s and %s run at once: %s", async (one, other, together) => {
    const { task, ralph } = await aPlan(
      [
        { title: "Lex", files: ["x", one] },
        { title: "Parse", files: [other, "y"] },
      ],
      {},
    );
    await ralph.waits(MINUTE);

    expect(built(task)).toHaveLength(together ? 2 : 1);
  });
});

describe("parallel items", () => {
  const items = [{ title: "Lex" }, { title: "Parse" }];

  test("the one that is refused does not take the other's work out of verification", async () => {
    const { task, ralph } = await aPlan(items, { Parse: [writes({ ".git/config": "x" }), completes()] });
    await ralph.settles();

    expect(built(task)).toEqual(["Lex", "Parse", "Parse"]);
  });

  test("one that changed nothing does not keep the other off the branch", async () => {
    const Lex = [{ status: "running", takes: MINUTE }, completes({ takes: 30 * MINUTE })];
    const { task, ralph } = await aPlan(items, { Lex });
    await ralph.settles();

    expect(subjects(task)).toEqual(["Parse", "Lex"]);
  });

  test("one with unfinished work on the branch keeps the other off it, also while it changes nothing", async () => {
    const Lex = [progresses({ takes: MINUTE }), { status: "running" }, completes()];
    const { task, ralph } = await aPlan(items, { Lex });
    await ralph.settles();

    expect(subjects(task)).toEqual(["Lex", "Update src/lex.js", "Parse"]);
  });

  test("a cap waits for the work that is paid for", async () => {
    const Parse = [completes({ takes: 30 * MINUTE })];
    const { task, ralph } = await aPlan(
      [...items, { title: "Print" }],
      { Lex: [completes({ cost: 24.5 })], Parse },
      { maxParallel: 2 },
    );
    await ralph.settles();

    expect(task.ledger.items.map(({ status }) => status)).toEqual(["done", "done", "open"]);
    expect(task.notes.filter(({ text }) => text.includes("Blocked"))).toHaveLength(1);
  });

  test("only the one that holds the branch resolves its conflict", async () => {
    const Lex = [writes({ "README.md": "Ours.\n" }, { takes: MINUTE }), writes({ "README.md": "Both.\n" })];
    const Parse = [{ run: "lost", takes: 2 * MINUTE }, completes()];
    const { task, repo, ralph } = await aPlan(items, { Lex, Parse }, { budget: { iteration: 1 } });
    await ralph.until(() => task.pull);
    repo.push({ "README.md": "Theirs.\n" });
    await ralph.settles();

    expect(
      task
        .orders()
        .filter(({ mergeWith }) => mergeWith)
        .map(({ item }) => item),
    ).toEqual(["Lex"]);
    expect(task.ledger.status).toBe("ready");
  });

  test("an item that starts beside unfinished work leaves that work's conflict to it", async () => {
    const Lex = [writes({ "README.md": "Ours.\n" }), writes({ "README.md": "Both.\n" })];
    const { task, repo, ralph } = await aPlan(items, { Lex }, { maxParallel: 1 });
    await ralph.until(() => task.pull);
    repo.configure({ ...settings, maxParallel: 2 });
    repo.push({ "README.md": "Theirs.\n" });
    await ralph.settles();

    expect(task.orders().filter(({ mergeWith }) => mergeWith)).toHaveLength(1);
  });

  test("a conflict that is found between items is resolved by the next builder", async () => {
    const Parse = [{ status: "error" }, writes({ "README.md": "Both.\n" })];
    const { task, repo, ralph } = await aPlan(
      items,
      { Lex: [writes({ "README.md": "Ours.\n" })], Parse },
      { maxParallel: 1 },
    );
    await ralph.settles();
    repo.push({ "README.md": "Theirs.\n" });
    task.comment("/ralph retry");
    await ralph.waits(1);

    expect(task.runs.at(-1).order).toMatchObject({ item: "Parse", mergeWith: repo.main });
  });

  test("none starts beside unfinished work once a person's push has left no green tree to build on", async () => {
    const Lex = [progresses(), progresses({ takes: 20 * MINUTE }), completes()];
    const { task, repo, ralph } = await aPlan(items, { Lex }, { maxParallel: 1 });
    await ralph.until(() => built(task).length === 2);
    task.push({ "mine.js": "x" });
    repo.configure({ ...settings, maxParallel: 2 });
    await ralph.waits(10 * MINUTE);

    expect(built(task)).toEqual(["Lex", "Lex"]);
  });

  test("a second outage, after the first was waited out, counts", async () => {
    const Lex = [fails("outage"), { ...fails("outage"), takes: MINUTE }, completes()];
    const { task, ralph } = await aPlan(items, { Lex, Parse: [completes({ takes: 30 * MINUTE })] });
    await ralph.until(() => built(task).length === 4);

    expect(task.ledger.streaks.lost).toBe(2);
  });
});

describe("a test that is meant to fail", () => {
  const list = (...more) =>
    [
      "- [ ] 1. Write a test",
      "  - It MUST FAIL on unfixed code",
      "- [ ] 2. Write preservation tests",
      "- [ ] 3. Implement the fix",
      ...more,
    ].join("\n");
  const aSpec = (builder, more, text = list()) => ({ text: `## Tasks\n\n${text}`, builder, ...more });
  const [shown, kept, fixed] = [{ "bug.js": "BUG shown\n" }, { "kept.js": "x\n" }, { "bug.js": "fixed\n" }];

  test("is reviewed with its fix, from before its own first commit", async () => {
    const { task, repo } = await aSettledTask(aSpec([shown, kept, fixed].map((write) => writes(write))));

    expect(task.orders("reviewer")).toMatchObject([{ item: "Implement the fix", diffFrom: repo.main }]);
  });

  test("may take several iterations, and none of them is judged", async () => {
    const builder = [{ write: shown }, { status: "complete" }, writes(kept), writes(fixed)];
    const { task } = await aSettledTask(aSpec(builder, { settings }));

    expect(built(task).slice(0, 3)).toEqual(["Write a test", "Write a test", "Write preservation tests"]);
    expect(task.ledger.items.map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
  });

  test("that is never written spends attempts like any other item", async () => {
    const { task } = await aSettledTask(aSpec({ status: "running" }, { settings }));

    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 3 });
  });

  test("that shares its verdict with an item that changed nothing needs a reviewer, also with `review.when: end`", async () => {
    const builder = [writes(shown), { status: "complete" }, writes(fixed)];
    const { task } = await aSettledTask(aSpec(builder, { settings: { review: { when: "end" } } }));

    expect(task.orders("reviewer")[0].item).toBe("Implement the fix");
  });

  test("stays while its fix is blocked, and `retry` goes on with the fix", async () => {
    const builder = [
      writes(shown),
      writes(kept),
      breaks(),
      completes({ write: { "src/implement-the-fix.js": "works\n", ...fixed } }),
    ];
    const { task, ralph } = await aSettledTask(aSpec(builder, { settings: { ...settings, maxAttempts: 1 } }));
    expect([task.ledger.iteration, task.ledger.status]).toEqual([3, "blocked"]);

    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", iteration: 4 });
  });

  test("keeps an independent item off the red branch, and on the last green tree", async () => {
    const builder = byItem({
      "Write a test": [
        { write: shown, items: { add: [{ title: "Document", dependsOn: [] }] } },
        { status: "complete", takes: 9 * MINUTE },
      ],
      "Write preservation tests": [writes(kept)],
      "Implement the fix": [writes(fixed)],
    });
    const { task, repo } = await aSettledTask(aSpec(builder, { settings: { ...settings, maxParallel: 3 } }));

    expect(subjects(task)).toEqual(["Write a test", "Write preservation tests", "Implement the fix", "Document"]);
    expect(task.orders().filter(({ item }) => item === "Document")).toMatchObject([{ commit: repo.main }]);
    expect(task.ledger.items.map(({ attempt }) => attempt)).toEqual([1, 1, 1, 1]);
  });

  test("lets no independent item start until it passes", async () => {
    const first = writes(shown, { items: { add: [{ title: "Document", dependsOn: [] }] } });
    const builder = [first, writes(kept), writes(fixed), completes()];
    const { task } = await aSettledTask(aSpec(builder, { settings: { ...settings, maxParallel: 3 } }));

    expect(built(task)).toEqual(["Write a test", "Write preservation tests", "Implement the fix", "Document"]);
  });

  test("cannot be dropped once it is on the branch", async () => {
    const { task, ralph } = aTask(
      aSpec(
        [shown, kept, fixed].map((write) => writes(write)),
        { settings },
      ),
    );
    await ralph.until(() => task.runs.length === 2);
    task.comment("/ralph item drop 1");
    await ralph.settles();

    expect(task.ledger.items).toHaveLength(3);
  });

  test("is not taken for the fault of a person who pushes meanwhile", async () => {
    const { task, ralph } = aTask(
      aSpec(
        [shown, kept, fixed].map((write) => writes(write)),
        { settings },
      ),
    );
    await ralph.until(() => task.runs.length === 2);
    task.push({ "mine.js": "x\n" });
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 3 });
  });
});

describe("a builder that only changes the list", () => {
  const add = [{ title: "Print" }];

  test("spends no attempt", async () => {
    const { task } = await aSettledTask({ text: LIST, builder: [{ items: { add } }, completes()], settings });

    expect(task.ledger.history[0].outcome).toBe("Changed the list of items");
    expect(task.orders().map(({ attempt }) => attempt)).toEqual([1, 1, 1, 1]);
  });

  test("in a way that is refused spends one, and the next is told why", async () => {
    const builder = [{ items: { add: [{ title: "Print", dependsOn: ["nothing"] }] } }, completes()];
    const { task } = await aSettledTask({ text: LIST, builder, settings });

    expect(task.orders()[1]).toMatchObject({
      attempt: 2,
      files: { progress: expect.stringMatching(/items.json were refused[^]*nothing/) },
    });
  });
});

test("a blocked item that left nothing on the branch costs no commit to clear", async () => {
  const { task, ralph } = await aPlan(
    [{ title: "Lex" }, { title: "Parse" }],
    { Parse: [fails("crash")] },
    { maxAttempts: 1, maxParallel: 1 },
  );
  await ralph.settles();

  expect(subjects(task)).toEqual(["Lex"]);
});

test("a list's follow-up work stays on the branch when it is blocked, and shows its attempts", async () => {
  const { task, ralph } = await aSettledTask({ text: LIST, builder: [completes(), completes(), breaks()], settings });
  task.comment("/ralph also print");
  await ralph.settles();

  expect(bugsIn(task.files)).toHaveLength(1);
  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
});

test("directions leave the attempts of finished items as they were", async () => {
  const { task, ralph } = await aSettledTask({ text: LIST, builder: [breaks(), completes()], settings });
  task.comment("/ralph also print");
  await ralph.settles();

  expect(task.ledger.items.map(({ attempt }) => attempt)).toEqual([2, 1]);
});

test("a list's follow-up work goes on when an item is added meanwhile, and keeps its count", async () => {
  const builder = [completes(), completes(), breaks(), completes()];
  const { task, ralph } = await aSettledTask({ text: LIST, builder, settings });
  task.comment("/ralph also print");
  await ralph.until(() => task.runs.length === 4);
  task.comment("/ralph item add Document");
  await ralph.settles();

  expect(task.ledger.status).toBe("ready");
  expect(task.ledger.items.at(-1)).toMatchObject({ id: "*", status: "done", attempt: 2 });
});

test("a finished item's feedback is not kept", async () => {
  const { task } = await aSettledTask({ text: LIST, builder: [breaks(), completes()], settings });

  expect(task.latest.feedback).toEqual({});
});
