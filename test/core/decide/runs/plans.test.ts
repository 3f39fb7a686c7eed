import { describe, expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask } from "../../../simulation/story.ts";
import { breaks, completes, fails, fileOf, plans } from "../../../simulation/world/agents.ts";
import { bugsIn } from "../../../simulation/world/ci.ts";

const built = (task) => task.orders("builder").map((order) => order.item);
const failing = (title) => (order, files) => (order.item.includes(title) ? breaks() : completes())(order, files);

async function aPlannedTask(items, options = {}) {
  const story = await aSettledTask({ plan: true, planner: plans(...items), ...options });
  story.task.comment("/ralph go");
  await story.ralph.settles();
  return story;
}

describe("a plan", () => {
  test("is shown as a picture and waits for go; directions make the planner plan again", async () => {
    const planner = [
      plans({ id: "a", title: "All" }),
      plans({ id: "b", title: "Print", dependsOn: ["a"] }, { id: "a", title: "Parse" }),
    ];
    const { task, ralph } = await aSettledTask({ plan: true, planner });
    expect(task.ledger).toMatchObject({ status: "waiting", iteration: 1 });
    expect(task.ledger.reason).toContain("/ralph go");
    expect(task.said + task.report).toContain("```mermaid");

    task.comment("/ralph split it in two");
    await ralph.settles();
    expect(task.orders("planner")[1].prompt).toContain("split it in two");
    expect(task.ledger).toMatchObject({ status: "waiting", iteration: 2 });

    task.comment("/ralph go");
    await ralph.settles();
    expect(built(task)).toEqual(["Parse", "Print"]);
    expect(task.ledger.status).toBe("ready");
  });

  test.each([
    ["is prose", { message: "First parse, then print." }],
    ["has a cycle", plans({ id: "a", title: "A", dependsOn: ["b"] }, { id: "b", title: "B", dependsOn: ["a"] })],
    ["names an unknown item", plans({ id: "a", title: "A", dependsOn: ["z"] })],
  ])("that %s is asked for once more, and then blocks", async (_name, planner) => {
    const { task } = await aSettledTask({ plan: true, planner });

    expect(task.orders().map((order) => order.role)).toEqual(["planner", "planner"]);
    expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1 });
    expect(task.ledger.reason).toMatch(/planner/);
  });
});

describe("parallel items", () => {
  const items = [
    { id: "a", title: "Lex", files: ["shared.js"] },
    { id: "b", title: "Parse" },
    { id: "c", title: "Print" },
    { id: "d", title: "Format", files: ["shared.js"] },
    { id: "e", title: "Document", dependsOn: ["b"] },
  ];
  const settings = { maxParallel: 3, budget: { iteration: 1 } };
  const runOf = (task, title) => task.runs.find(({ order }) => order.item === title && order.role === "builder");
  const overlap = (a, b) => a.startedAt < b.endedAt && b.startedAt < a.endedAt;

  test("overlap unless they name one file, and give the serial run's tree", async () => {
    const builder = (order, files) => {
      const shared = /Lex|Format/.test(order.item) ? { "shared.js": `${files["shared.js"] ?? ""}${order.item}\n` } : {};
      return { status: "complete", write: { [fileOf(order)]: "x\n", ...shared } };
    };
    const { task } = await aPlannedTask(items, { builder, settings });
    const serial = await aPlannedTask(items, { builder });

    expect(overlap(runOf(task, "Lex"), runOf(task, "Parse"))).toBe(true);
    expect(overlap(runOf(task, "Lex"), runOf(task, "Print"))).toBe(true);
    expect(overlap(runOf(task, "Lex"), runOf(task, "Format"))).toBe(false);
    expect(built(task)).toHaveLength(5);
    expect(task.files).toEqual(serial.task.files);
    expect(task.ledger.status).toBe("ready");
  });

  test("a red item costs no other an attempt", async () => {
    const builder = (order) =>
      (order.item === "Lex" && order.attempt < 3 ? breaks() : completes({ takes: 3 * MINUTE }))(order);
    const { task } = await aPlannedTask(items, { builder, settings });

    expect(task.ledger.items.map((item) => item.attempt)).toEqual([3, 1, 1, 1, 1]);
    expect(built(task)).toHaveLength(7);
    expect(task.ledger.status).toBe("ready");
  });

  test("one item's question outlasts another's outage", async () => {
    const builder = [{ status: "waiting", question: "Which?" }, { ...fails("outage"), takes: 5 * MINUTE }, completes()];
    const { task } = await aPlannedTask(items.slice(0, 2), { builder, settings });

    expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("Which?") });
  });

  test("a result that overlaps a newer change is redone, at no attempt", async () => {
    const builder = (order, files) => ({
      status: "complete",
      write: { "log.js": `${files["log.js"] ?? ""}${order.item}\n` },
    });
    const { task } = await aPlannedTask(items.slice(0, 3), { builder, settings });

    expect(task.files["log.js"].trim().split("\n").sort()).toEqual(["Lex", "Parse", "Print"]);
    expect(task.ledger.items.map((item) => item.attempt)).toEqual([1, 1, 1]);
  });

  test.each([1, 3])(
    "a blocked item leaves the branch green, its dependants untouched and the rest done (%i at once)",
    async (maxParallel) => {
      const { task, repo, ralph } = await aPlannedTask(items, {
        builder: failing("Parse"),
        settings: { ...settings, maxParallel },
      });
      expect(task.ledger.items.map((item) => item.status)).toEqual(["done", "blocked", "done", "done", "open"]);
      expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
      expect(task.ledger.reason).toContain("Parse");
      expect(built(task)).not.toContain("Document");
      expect(bugsIn(task.files)).toEqual([]);

      repo.agents = {};
      task.comment("/ralph retry");
      await ralph.settles();
      expect(built(task).slice(-2)).toEqual(["Parse", "Document"]);
      expect(task.ledger.status).toBe("ready");
    },
  );

  test("restoring the last green tree keeps what a person pushed meanwhile", async () => {
    const { task, ralph } = await aSettledTask({ plan: true, planner: plans(...items), builder: failing("Parse") });
    task.comment("/ralph go");
    await ralph.until(() => built(task).filter((title) => title === "Parse").length === 2);
    task.push({ "theirs.js": "x\n" });
    await ralph.settles();

    expect(task.files["theirs.js"]).toBe("x\n");
    expect(task.ledger.status).toBe("blocked");
  });
});
