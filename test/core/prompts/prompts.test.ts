import { expect, test } from "vitest";
import { aSettledTask } from "../../simulation/story.ts";
import { approves, breaks, completes, progresses, rejects } from "../../simulation/world/agents.ts";

const text = "Dates such as 2024-02-30 must be refused by `parseDate`.";
/** Commit ids differ from world to world. */
const readable = ({ prompt }) => prompt.replace(/\b[0-9a-f]{40}\b/g, "<commit>");
const matches = (order, name) => expect(readable(order)).toMatchFileSnapshot(`__snapshots__/${name}.txt`);

test("each role's first prompt reads as it should", async () => {
  const { task } = await aSettledTask({ text });
  await matches(task.orders("builder")[0], "builder-1");
  await matches(task.orders("reviewer")[0], "reviewer-1");
  await matches((await aSettledTask({ text, plan: true })).task.orders("planner")[0], "planner-1");
  await matches((await aSettledTask({ text, research: true })).task.orders("researcher")[0], "researcher-1");
});

test("at iteration 40 a prompt begins as it did at the first, and ends with what is new", async () => {
  const steps = Array.from({ length: 37 }, (_, at) =>
    progresses({ notes: `Moved caller ${at + 1} to the new parser.`, cost: 0.1 }),
  );
  const { task } = await aSettledTask({
    text,
    settings: { maxIterations: 50, maxAttempts: 5 },
    builder: [...steps, breaks(), breaks(), completes(), completes()],
    reviewer: [rejects("February 29 is refused in leap years too."), approves()],
  });

  const builds = task.orders("builder");
  expect(builds[39].prompt.startsWith(builds[0].prompt.trimEnd())).toBe(true);
  await matches(builds[39], "builder-40");
  await matches(task.orders("reviewer")[1], "reviewer-43");
});

test("a builder is told the gates and protected paths before the task, and the last pr.md after it", async () => {
  const { task } = await aSettledTask({
    text,
    settings: {
      gates: [{ command: "npm test" }, { command: "make -C api", pathPrefix: "api/" }],
      protect: ["migrations/**"],
      unprotect: [".github/labels.yml"],
    },
    builder: [progresses({ title: "Refuse February 30", description: "Checks the day of the month." }), completes()],
  });

  await matches(task.orders("builder")[1], "builder-2");
  expect(task.orders("reviewer")[0].prompt).not.toMatch(/npm test|pr\.md/);
});
