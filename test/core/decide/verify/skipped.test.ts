import { expect, test } from "vitest";
import { aSettledTask } from "../../../simulation/story.ts";
import { tests } from "../../../simulation/world/ci.ts";

const filter = { name: "changes", workflow: "CI", state: "passed" };
const skipped = { name: "web", workflow: "CI", state: "skipped" };
const failed = { name: "build", workflow: "CI", state: "failed" };
const rules = { required: ["web"] };

test.each([
  ["by its own condition", "merged", [filter, skipped], {}],
  [
    "beside an ignored failure elsewhere",
    "merged",
    [filter, skipped, { ...failed, workflow: "Extra" }],
    { ci: { ignore: ["build"] } },
  ],
  ["along with everything else", "blocked", [skipped], {}],
  ["after an ignored failure", "blocked", [filter, skipped, failed], { ci: { ignore: ["build"] } }],
  ["though `ci.required` names it", "blocked", [filter, skipped], { ci: { required: ["web"] } }],
  ["though `ci.required` names its workflow and job", "blocked", [filter, skipped], { ci: { required: ["CI / w*"] } }],
  ["so early that it never appears", "blocked", [filter], {}],
])("a job that the branch requires, skipped %s, ends %s", async (_name, status, jobs, settings) => {
  const { task } = await aSettledTask({ ci: () => jobs, rules, settings, autoMerge: true });

  expect(task.ledger).toMatchObject({ status, attempt: 1 });
});

test("one that is skipped on a pull request that stays a draft does not pass", async () => {
  const { task } = await aSettledTask({ ci: () => [filter, skipped], rules, settings: { pr: { ready: false } } });

  expect(task.ledger).toMatchObject({ status: "blocked", reason: expect.stringContaining("web did not run") });
});

test("one that skips only drafts is run, and its failure counts", async () => {
  const ci = (build) => [
    filter,
    build.draft ? skipped : { ...tests(build), name: "web", ...(!build.onBase && { state: "failed" }) },
  ];
  const { task } = await aSettledTask({ ci, rules });

  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 3 });
});

test("the commit that starts a job which skips drafts costs no second review", async () => {
  const ci = (build) => [filter, build.draft ? skipped : { ...tests(build), name: "web" }];
  const { task } = await aSettledTask({ ci, settings: { review: { when: "each" } } });

  expect(task.commits.at(-1).message).toContain("Ralph-Chore: nudge");
  expect([task.ledger.status, task.orders("reviewer").length]).toEqual(["ready", 1]);
});
