import { expect, test } from "vitest";
import { aTask } from "../../../simulation/story.ts";
import { breaks, completes } from "../../../simulation/world/agents.ts";

const settings = { review: { when: "never" }, maxAttempts: 1 };
const subjectsOf = (task) => task.commits.map(({ message }) => message.split("\n")[0]);

test.each([
  ["a file of settings", { "commitlint.config.mjs": "export default {};\n" }],
  ["package.json", { "package.json": '\uFEFF{"commitlint": {}}' }],
])("with commitlint in %s, a restored tree and ticked boxes follow it", async (_name, config) => {
  const files = { ...config, "tasks.md": "- [ ] T1 [P] Parse\n- [ ] T2 [P] Print\n" };
  const builder = [breaks(), completes({ title: "feat: Print dates." })];
  const { task, ralph } = aTask({ settings, files, builder, text: "Tasks: tasks.md" });
  await ralph.settles();

  expect(subjectsOf(task)).toEqual([
    "chore: parse",
    "chore: restore the last green tree",
    "feat: print dates",
    "chore: tick the finished tasks",
  ]);
});

test("a builder's merge follows the builder's own title, where nothing else shows a convention", async () => {
  const resolves = { status: "complete", write: { "src/fix-the-date-parser.js": "both\n" } };
  const { task, repo, ralph } = aTask({ settings, builder: [completes({ title: "fix: parse dates" }), resolves] });
  await ralph.until(() => task.pull);
  repo.push({ "src/fix-the-date-parser.js": "theirs\n" });
  await ralph.settles();

  expect(subjectsOf(task)).toEqual(["fix: parse dates", "chore: merge branch 'main' into ralph/issue-1"]);
});
