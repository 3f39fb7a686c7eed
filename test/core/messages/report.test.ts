import { expect, test } from "vitest";
import { listOf } from "../../../src/core/messages/format.ts";
import { explain } from "../../../src/core/messages/reasons.ts";
import { flagList } from "../../../src/core/messages/sections.ts";
import { aSettledTask } from "../../simulation/story.ts";
import { approves, breaks, completes } from "../../simulation/world/agents.ts";

const used = (costUsd, inputTokens) => ({
  cost: costUsd,
  usage: { costUsd, inputTokens, outputTokens: 2000 },
  seconds: 95,
});
const readable = (markdown) =>
  markdown.replace(/<!-- ralph:ledger .* -->/, "<!-- the ledger -->").replace(/\b[0-9a-f]{7}\b/g, "abc1234");
const matches = (markdown, name) => expect(`${readable(markdown)}\n`).toMatchFileSnapshot(`__snapshots__/${name}.md`);

test("the report gives the state first, then model, tokens, time and cost for each iteration, then the total", async () => {
  const { task } = await aSettledTask({
    builder: [breaks("expected 2 to be 3", used(0.42, 48_000)), completes(used(0.31, 30_500))],
    reviewer: approves(used(0.08, 9000)),
  });
  await matches(task.report, "ready");
});

test("a blocked task says what was tried, the last failure, the cost and how to go on", async () => {
  const { task } = await aSettledTask({ builder: breaks("expected 2 to be 3", used(0.42, 48_000)) });
  await matches(task.said, "blocked");
});

test("a cost that is unknown is never shown as nothing", async () => {
  const { task } = await aSettledTask({
    builder: completes({ cost: null, usage: {} }),
    reviewer: approves({ cost: null, usage: {} }),
  });
  expect(readable(task.report)).toContain("Cost unknown");
  expect(readable(task.report) + task.said).not.toContain("$0");
});

test("a plan is shown as waves, with its criteria", async () => {
  const { task } = await aSettledTask({ plan: true });
  await matches(task.said, "plan");
});

test("a path is shown as code, so that its underscores are not emphasis", () => {
  const flags = [{ path: "tests/__init__.py", text: "The test file is deleted." }];
  expect(flagList({ flags })).toBe("- `tests/__init__.py`: The test file is deleted.");
});

test("a program's output is set apart from Ralph's own words", () => {
  expect(explain({}, { kind: "setup", message: "The `setup` command failed.\n\nERROR: no `a.txt`\n\nexit 1" })).toBe(
    "The run failed before the agent could start. The `setup` command failed. It said: `ERROR: no 'a.txt' exit 1`.",
  );
});

test("a check's name is shown as code only where it would be misread", () => {
  expect(listOf(["unit_tests", "go vet ./...", "lint *.ts *.js"])).toBe("unit_tests, `go vet ./...`, `lint *.ts *.js`");
});
