// Every line of an agent's that merges has been in a diff that a reviewer approved.
import { describe, expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, completes, progresses, rejects } from "../../../simulation/world/agents.ts";

const LIST = "Dates.\n\n## Tasks\n\n- [ ] Lex\n- [ ] Parse\n";

/** A reviewer that objects to a stub, but only one in the diff that it is given. */
const wary = (story) => (order, files) =>
  "stub.js" in files && !("stub.js" in story().repo.git.get(order.diffFrom).tree) ? rejects("A stub.") : approves();

describe("no unreviewed work merges", () => {
  test("when a builder adds an item and calls its own stub complete", async () => {
    const stubs = { status: "complete", write: { "stub.js": "stub\n" }, items: { add: [{ title: "Docs" }] } };
    const story = aTask({ autoMerge: true, builder: [stubs, completes()], reviewer: wary(() => story) });
    await story.ralph.settles();

    expect(story.task.pull.state).toBe("open");
    expect(story.task.orders("builder").at(-1).files.feedback).toContain("A stub.");
  });

  test("when a writer drops an item whose rejected work is still on the branch", async () => {
    const stubs = (order) => (order.item === "Lex" ? { status: "complete", write: { "stub.js": "x\n" } } : undefined);
    const builder = (order) => stubs(order) ?? completes()(order);
    const story = aTask({
      text: LIST,
      autoMerge: true,
      builder,
      reviewer: wary(() => story),
      settings: { maxAttempts: 1 },
    });
    await story.ralph.settles();
    story.task.comment("/ralph item drop 1");
    await story.ralph.settles();

    expect(story.task.files).toHaveProperty(["stub.js"]);
    expect(story.task.pull.state).toBe("open");
  });

  test("when review is turned on in the middle of a list", async () => {
    const builder = [{ status: "complete", write: { "stub.js": "stub\n" } }, completes()];
    const settings = { review: { when: "never" } };
    const story = aTask({ text: LIST, autoMerge: true, builder, reviewer: wary(() => story), settings });
    await story.ralph.until(() => story.task.orders("builder").length === 2);
    story.repo.configure({});
    await story.ralph.settles();

    expect(story.task.pull.state).toBe("open");
  });

  test("and a list whose reviews leave no gap needs no last one", async () => {
    const files = { "tasks.md": "- [ ] Lex\n- [ ] Parse\n" };
    const builder = [progresses(), completes()];
    const { task } = await aSettledTask({ text: "Tasks: tasks.md", files, builder, autoMerge: true });

    expect(task.orders("reviewer").map((order) => order.item)).toEqual(["Lex", "Parse"]);
    expect(task.ledger.status).toBe("merged");
  });
});

describe("an approval", () => {
  test("outlasts a clean merge of the base, and CI still runs on the result", async () => {
    const { task, repo, ralph } = aTask({ autoMerge: true, rules: { current: true } });
    await ralph.until(() => task.orders("reviewer").length === 1);
    const base = repo.push({ "other.js": "theirs\n" });
    await ralph.settles();

    expect(repo.git.ancestors(task.pull.merged.head)).toContain(base);
    expect(repo.ci.checks(task.pull.merged.head)).toMatchObject([{ state: "passed" }]);
    expect(task.orders().map((order) => order.role)).toEqual(["builder", "reviewer"]);
  });

  test("outlasts a rebase that leaves the diff as it was", async () => {
    const { task, repo, ralph } = await aSettledTask();
    const own = Object.fromEntries(Object.entries(task.files).filter(([path]) => path.startsWith("src/")));
    const rebased = task.push(own, repo.push({ "other.js": "theirs\n" }));
    await ralph.settles();

    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2, head: { sha: rebased } });
  });

  test("does not outlast a merge that brings a change of its own", async () => {
    const { task, repo, ralph } = await aSettledTask();
    const base = repo.push({ "other.js": "theirs\n" });
    const tree = { ...repo.git.merge(task.head, base).tree, "slipped-in.js": "x\n" };
    task.move(repo.git.commit([task.head, base], tree, "Merge branch 'main'", "maintainer"));
    await ralph.settles();

    expect(task.orders("reviewer").at(-1).commit).toBe(task.head);
  });
});

test("lines that an item's merge keeps against the base are shown to a last reviewer", async () => {
  const keeps = { status: "complete", write: { "a.js": "reverted\nmine\n" } };
  const { task, repo, ralph } = aTask({
    text: "## Tasks\n\n- [ ] Lex\n- [ ] Parse\n",
    files: { "a.js": "reverted\n" },
    builder: [keeps, keeps, completes()],
  });
  await ralph.until(() => task.pull);
  repo.push({ "a.js": null });
  await ralph.settles();

  expect(task.ledger.status).toBe("ready");
  expect(task.orders().at(-1)).toMatchObject({ role: "reviewer", diffFrom: repo.main });
});
