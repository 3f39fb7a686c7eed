import { describe, expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, fileOf, rejects } from "../../../simulation/world/agents.ts";
import { bugsIn } from "../../../simulation/world/ci.ts";

const checklist = (...titles) => titles.map((title) => `- [ ] ${title}\n`).join("");
const inIssue = (...titles) => `Dates.\n\n## Tasks\n\n${checklist(...titles)}`;
const inFile = (list) => ({ text: "Tasks: spec/tasks.md", files: { "spec/tasks.md": list } });
const built = (task) => task.orders("builder").map((order) => order.item);

describe("a list", () => {
  test("runs in written order, each item with its own verdict, review and attempts", async () => {
    const builder = [breaks(), breaks(), completes(), breaks(), breaks(), completes()];
    const { task } = await aSettledTask({ text: inIssue("Lex", "Parse", "Print"), builder });

    expect(built(task)).toEqual(["Lex", "Lex", "Lex", "Parse", "Parse", "Parse", "Print"]);
    expect(task.orders("reviewer").map((order) => order.item)).toEqual(["Lex", "Parse", "Print"]);
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
    expect(task.report).toMatch(/3 of 3/);
  });

  test("`review.when: end` reviews the whole change once", async () => {
    const { task, repo } = await aSettledTask({ text: inIssue("Lex", "Parse"), settings: { review: { when: "end" } } });

    expect(task.orders("reviewer")).toMatchObject([{ commit: task.head, diffFrom: repo.main }]);
    expect(task.ledger.status).toBe("ready");
  });

  test("a final review that always rejects ends blocked", async () => {
    const settings = { review: { when: "end" } };
    const { task } = await aSettledTask({ text: inIssue("Lex", "Parse"), reviewer: rejects("No."), settings });

    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
  });

  test("an agent that ticks every box at once skips nothing, and the boxes follow the ledger", async () => {
    const list = checklist("Lex", "Parse", "Print");
    const write = (order) => ({ "spec/tasks.md": list.replaceAll("[ ]", "[x]"), [fileOf(order)]: "x\n" });
    const { task } = await aSettledTask({
      ...inFile(list),
      builder: (order) => ({ status: "complete", write: write(order) }),
    });

    expect(built(task)).toEqual(["Lex", "Parse", "Print"]);
    expect(task.commits[0].tree["spec/tasks.md"]).toContain("- [ ] Parse\n- [ ] Print");
    expect(task.files["spec/tasks.md"]).toBe(list.replaceAll("[ ]", "[x]"));
    expect(task.ledger.status).toBe("ready");
  });

  test("a tick alone is no work", async () => {
    const builder = { status: "complete", write: { "spec/tasks.md": "- [x] Lex\n- [x] Parse\n" } };
    const settings = { review: { when: "never" } };
    const { task } = await aSettledTask({ ...inFile(checklist("Lex", "Parse")), builder, settings, autoMerge: true });

    expect(task.ledger.status).toMatch(/waiting|blocked/);
  });

  test("every order carries the spec's other files", async () => {
    const files = { "spec/tasks.md": checklist("Lex", "Parse"), "spec/design.md": "Use a table of formats." };
    const { task } = await aSettledTask({ text: "Tasks: spec", files });

    expect(task.orders()).toHaveLength(4);
    for (const order of task.orders()) expect(order.prompt + order.files.task).toContain("Use a table of formats.");
  });

  test.each([
    ["no tasks", inFile("Just prose.\n"), /no tasks/i],
    ["none open", inFile("- [x] Lex\n"), /open|done/i],
    ["no file", { text: "Tasks: spec/tasks.md" }, /spec\/tasks\.md/],
    ["too many", inFile(checklist(...Array.from({ length: 501 }, (_, n) => `Step ${n}`))), /500/],
  ])("with %s is refused before any money is spent", async (_name, options, words) => {
    const { task } = await aSettledTask(options);

    expect(task.runs).toHaveLength(0);
    expect(task.ledger.status).toBe("blocked");
    expect(task.ledger.reason).toMatch(words);
  });

  test("a bug-fix spec whose first test must fail runs through, checkpoint and all", async () => {
    const list = [
      "- [ ] 1. Write bug condition exploration test",
      "  - **CRITICAL**: This test MUST FAIL on unfixed code",
      "- [ ] 2. Write preservation tests",
      "- [ ] 3. Implement the fix",
      "- [ ] 4. Checkpoint - Ensure all tests pass",
    ].join("\n");
    const builder = [{ "bug.js": "BUG shown\n" }, { "kept.js": "x\n" }, { "bug.js": "fixed\n" }, {}].map((write) => ({
      status: "complete",
      write,
    }));
    const { task } = await aSettledTask({ ...inFile(list), builder });

    expect(task.orders("builder").map((order) => order.attempt)).toEqual([1, 1, 1, 1]);
    expect(task.ledger.items.map((item) => item.status)).toEqual(["done", "done", "done", "done"]);
    expect(task.ledger.status).toBe("ready");
  });

  test("a test that is meant to fail stays on the branch when its fix is blocked, and the fix cannot be dropped", async () => {
    const list = "- [ ] 1. Write a test\n  - It MUST FAIL on unfixed code\n- [ ] 2. Implement the fix\n";
    const { task, ralph } = aTask({ ...inFile(list), builder: [breaks(), fails("crash")] });
    await ralph.until(() => task.orders().length === 2);
    task.comment("/ralph item drop 2");
    await ralph.settles();

    expect(task.ledger.items.map((item) => item.status)).toEqual(["deferred", "blocked"]);
    expect([task.ledger.status, bugsIn(task.files).length]).toEqual(["blocked", 1]);
  });

  test("a checkpoint that no reviewer has approved is flagged", async () => {
    const builder = [completes(), { status: "complete" }];
    const options = { text: inIssue("Lex", "Checkpoint"), builder, settings: { review: { when: "never" } } };
    const { task } = await aSettledTask({ ...options, autoMerge: true });

    expect(task.ledger.status).toBe("waiting");
    expect(task.report).toContain("Checkpoint");
  });

  test("an item that a writer adds while flags wait is built, and the flags still wait", async () => {
    const builder = [completes(), { status: "complete" }, completes()];
    const settings = { review: { when: "never" } };
    const { task, ralph } = await aSettledTask({ text: inIssue("Lex", "Checkpoint"), builder, settings });
    task.comment("/ralph item add Print");
    await ralph.settles();

    expect(built(task)).toEqual(["Lex", "Checkpoint", "Print"]);
    expect(task.ledger.hold.kind).toBe("flags");
  });

  test("a builder can add an item, also for a researcher, but can drop none unasked", async () => {
    const { task, repo, ralph } = aTask({ text: inIssue("Lex", "Parse") });
    await ralph.until(() => task.latest?.items.length);
    const items = { add: [{ title: "Study RFC 3339", research: true }], drop: [task.ledger.items[1].id] };
    repo.agents = { builder: [completes({ items }), completes()] };
    await ralph.settles();

    expect(built(task)).toEqual(["Lex", "Parse"]);
    expect(task.orders("researcher")).toMatchObject([{ item: "Study RFC 3339" }]);
    expect(task.ledger.status).toBe("ready");
  });

  test("a builder adds at most ten items at a time, and they bring no more money", async () => {
    const add = (order) => Array.from({ length: 200 }, (_, n) => ({ title: `More ${order.iteration}.${n}` }));
    const builder = (order) => completes({ items: { add: add(order) } })(order);
    const { task } = await aSettledTask({ text: inIssue("Lex", "Parse"), builder, settings: { budget: { task: 3 } } });

    expect(task.ledger.items).toHaveLength(2 + 3 * 10);
    expect(task.ledger.status).toBe("blocked");
  });

  test("a writer's directions can drop and reorder unfinished items", async () => {
    const { task, repo, ralph } = aTask({ text: inIssue("Lex", "Parse", "Print", "Document") });
    await ralph.until(() => task.orders().length === 1);
    const [, , print, document] = task.ledger.items.map((item) => item.id);
    repo.agents = { builder: [completes(), completes({ items: { drop: [print], first: [document] } }), completes()] };
    task.comment("/ralph skip printing, and document first");
    await ralph.settles();

    expect(built(task)).not.toContain("Print");
    expect(built(task)).toContain("Document");
    expect(task.ledger.status).toBe("ready");
  });
});

test("a researcher's findings are published, and its production code is refused", async () => {
  const researcher = [{ "src/a.js": "x\n" }, { "docs/dates.md": "Findings.\n" }].map((write) => ({
    status: "complete",
    write,
  }));
  const { task } = await aSettledTask({ research: true, researcher });

  expect(task.orders("builder")).toHaveLength(0);
  expect(task.orders("researcher")[1].files.feedback).toContain("src/a.js");
  expect(Object.keys(task.files)).toEqual(["README.md", "docs/dates.md"]);
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 2 });
});
