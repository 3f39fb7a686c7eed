import { expect, test } from "vitest";
import { aSettledTask } from "../../../simulation/story.ts";
import { breaks, completes, progresses } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" }, gates: [{ command: "make" }] };
const asBefore = { command: "make", passed: false, output: "Error: no database", asAtBaseline: true };
const found = { gates: [asBefore], baselineFailures: ["0123"] };

test("a gate that fails as at the baseline is left to CI, and later orders know of it", async () => {
  const { task } = await aSettledTask({ settings, builder: [progresses(found), completes({ gates: [asBefore] })] });

  expect(task.ledger).toMatchObject({ status: "ready", attempt: 1 });
  expect(task.report).toContain("**Left to CI:** `make` fails on the runner");
  expect(task.orders()[1]).toMatchObject({ baseline: false, baselineFailures: ["0123"] });
});

test("CI still rejects", async () => {
  const { task } = await aSettledTask({ settings, builder: breaks("wrong", found) });

  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
});

test("with no CI, nothing accepts the work", async () => {
  const { task } = await aSettledTask({ settings, builder: completes(found), ci: () => [] });

  expect(task.ledger.status).toBe("blocked");
});

test("the report drops a gate that has come to pass", async () => {
  const builder = [progresses(found), completes({ gates: [{ command: "make", passed: true, output: "" }] })];
  const { task } = await aSettledTask({ settings, builder });

  expect(task.report).not.toContain("Left to CI");
});

test("a baseline that was lost with its run is taken again", async () => {
  const { task } = await aSettledTask({ settings, builder: [{ run: "lost" }, progresses(found), completes()] });

  expect(task.orders().map(({ baseline }) => baseline)).toEqual([true, true, false]);
});
