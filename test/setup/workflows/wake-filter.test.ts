import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { controlWorkflow } from "../../../src/setup/workflows/control.ts";

const { control, relay } = parse(controlWorkflow({ action: "./.github/actions/ralph", ciWorkflows: ["CI"] })).jobs;
const filterOf = (job) => new Parser(new Lexer(job.if).lex().tokens, ["github"], []).parse();

function wakes(event_name: string, payload: object): boolean {
  const event = { repository: { default_branch: "main" }, sender: { type: "User" }, ...payload };
  const context = JSON.parse(JSON.stringify({ github: { event_name, event, repository: "acme/shop" } }), data.reviver);
  const [controls, relays] = [control, relay].map(
    (job) => !["", "false"].includes(new Evaluator(filterOf(job), context).evaluate().coerceString()),
  );
  expect(event_name.startsWith("pull_request") ? controls : relays).toBe(false);
  return controls || relays;
}

const labels = (...names: string[]) => ({ labels: names.map((name) => ({ name })) });
const pull = (names: string[], from = "acme/shop") => ({
  pull_request: { ...labels(...names), head: { repo: { full_name: from } } },
});
const comment = (body: string, ...names: string[]) => ({ comment: { body }, issue: labels(...names) });
const run = (fields: object) => ({
  workflow_run: {
    path: ".github/workflows/ci.yml",
    head_repository: { full_name: "acme/shop" },
    head_commit: { message: "Fix" },
    ...fields,
  },
});
const OURS = { head_commit: { message: "Fix\n\nRalph-Iteration: 2" } };
const PUSHED = { event: "push", head_branch: "main", run_attempt: 1 };
const status = (state: string, branch: string) => ({
  state,
  branches: [{ name: branch }],
  commit: { commit: { message: "Fix" } },
});

test.each<[string, string, object]>([
  ["the daily sweep", "schedule", {}],
  ["the timer", "workflow_run", run({ path: TIMER_FILE, head_branch: "main" })],
  ["the label, put on or taken off", "issues", { label: { name: "Ralph" } }],
  ["a person closing a task's issue", "issues", { issue: labels("ralph") }],
  ["a command", "issue_comment", comment("/ralph retry")],
  ["a command after a blank line", "issue_comment", comment("\n/ralph retry")],
  ["an answer to a waiting task", "issue_comment", comment("Use the second one.", "ralph:waiting")],
  ["a pull request handed to Ralph", "pull_request", { ...pull(["ralph"]), label: { name: "ralph" } }],
  ["a merge", "pull_request", pull(["ralph:ready"])],
  ["an approval", "pull_request_review", { ...pull(["ralph:ready"]), review: { state: "approved" } }],
  [
    "the empty review around an inline comment",
    "pull_request_review",
    { ...pull(["ralph:running"]), review: { state: "commented", body: null } },
  ],
  ["the worker's end", "workflow_run", run({ path: WORKER_FILE, head_branch: "main" })],
  ["CI's end on Ralph's branch", "workflow_run", run({ head_branch: "ralph/issue-1" })],
  ["CI's end on an adopted branch", "workflow_run", run({ head_branch: "feature", ...OURS })],
  ["a failure on Ralph's merge", "workflow_run", run({ ...PUSHED, ...OURS, conclusion: "failure" })],
  ["its re-run", "workflow_run", run({ ...PUSHED, ...OURS, conclusion: "success", run_attempt: 2 })],
  ["another service's checks", "check_suite", { check_suite: { head_branch: "ralph/issue-1" } }],
  ["another service's status", "status", status("failure", "ralph/issue-1")],
])("the control job starts for %s", (_, name, payload) => {
  expect(wakes(name, payload)).toBe(true);
});

test.each<[string, string, object]>([
  ["another label", "issues", { label: { name: "bug" }, issue: labels("ralph", "bug") }],
  ["Ralph's state label", "issues", { label: { name: "ralph:running" }, issue: labels("ralph") }],
  ["Ralph closing an issue", "issues", { issue: labels("ralph"), sender: { type: "Bot" } }],
  ["another issue's end", "issues", { issue: labels("bug") }],
  ["talk on a running task", "issue_comment", comment("Nice.", "ralph", "ralph:running")],
  ["Ralph's own comment", "issue_comment", comment("Say `/ralph go`.\n<!-- ralph:note a -->", "ralph:waiting")],
  [
    "Ralph's state label on a pull request",
    "pull_request",
    { ...pull(["ralph:ready"]), label: { name: "ralph:ready" } },
  ],
  ["another pull request", "pull_request", pull([])],
  [
    "a fork's pull request, which gets no secrets",
    "pull_request",
    { ...pull(["ralph"], "other/shop"), label: { name: "ralph" } },
  ],
  ["CI on a person's branch", "workflow_run", run({ head_branch: "feature" })],
  ["a pass on Ralph's merge", "workflow_run", run({ ...PUSHED, ...OURS, conclusion: "success" })],
  ["a failure on a person's merge", "workflow_run", run({ ...PUSHED, conclusion: "failure" })],
  [
    "CI on a fork's branch of a like name",
    "workflow_run",
    run({ head_branch: "ralph/issue-1", head_repository: { full_name: "other/shop" } }),
  ],
  ["its own end", "workflow_run", run({ path: CONTROL_FILE, head_branch: "main" })],
  ["a pending status", "status", status("pending", "ralph/issue-1")],
  ["a status elsewhere", "status", status("success", "main")],
])("no job starts for %s", (_, name, payload) => {
  expect(wakes(name, payload)).toBe(false);
});

test("the control job checks out only the Action, from the default branch", () => {
  expect(control.steps[0].with).toEqual({
    ref: "${{ github.event.repository.default_branch }}",
    "sparse-checkout": ".github/actions/ralph",
    "persist-credentials": false,
  });
  expect(controlWorkflow({ action: "acme/ralph@v1", ciWorkflows: [] })).not.toContain("actions/checkout");
});
