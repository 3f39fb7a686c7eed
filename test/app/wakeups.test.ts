import { expect, test } from "vitest";
import { causeOf, tasksToWake } from "../../app/wakeups.ts";
import { decodeTask } from "../../src/core/formats/codec.ts";
import { aLedger } from "../report/ledgers.ts";

const RUN = {
  nonce: "n",
  seq: 1,
  iteration: 1,
  role: "builder",
  item: "*",
  attempt: 1,
  commit: "",
  model: "",
  reservedUsd: 1,
  at: 0,
};
const aTask = (key, more) =>
  decodeTask(aLedger(1, { task: { repo: "acme/app", key }, status: "running", branch: `ralph/issue-${key}`, ...more }));
const TASKS = [
  aTask("1", {
    proposal: { number: 2, url: "", draft: true },
    head: { sha: "one", at: 0 },
    inFlight: [{ ...RUN, run: { id: "77" } }],
  }),
  aTask("3", {
    proposal: { number: 3, url: "", draft: true },
    head: { sha: "three", at: 0 },
    branch: "bump",
    status: "ready",
  }),
  aTask("4", { status: "waiting", hold: { kind: "base", since: 0 } }),
];
const ralph = { login: "ralph[bot]" };
const label = { name: "Ralph" };
const pull = (number, ref, id = 1) => ({ number, labels: [], head: { ref, repo: { id } } });
const ended = (more) => ({ action: "completed", workflow_run: { path: ".github/workflows/ci.yml", ...more } });
const help = (author_association) => ({ body: "/ralph help", author_association });
const WORKER = ".github/workflows/ralph.yml";

test.each([
  ["the label on a new issue", "issues", { label, issue: { number: 9, labels: [label] } }, ["9"]],
  ["the label's removal", "issues", { label, issue: { number: 9, labels: [] } }, ["9"]],
  ["a comment on a task's pull request", "issue_comment", { issue: { number: 2, labels: [] } }, ["1"]],
  ["a comment elsewhere", "issue_comment", { issue: { number: 9, labels: [] } }, []],
  ["a command where there is no task", "issue_comment", { issue: { number: 9 }, comment: help("MEMBER") }, ["9"]],
  ["a stranger's command where there is no task", "issue_comment", { issue: { number: 9 }, comment: help("NONE") }, []],
  ["Ralph's own comment", "issue_comment", { sender: ralph, issue: { number: 1 } }, []],
  [
    "Ralph's own edit of a body",
    "pull_request",
    { action: "edited", sender: ralph, pull_request: pull(2, "ralph/issue-1") },
    [],
  ],
  [
    "a queued merge in Ralph's name",
    "pull_request",
    { action: "closed", sender: ralph, pull_request: pull(2, "ralph/issue-1") },
    ["1"],
  ],
  [
    "Ralph's own commit",
    "pull_request",
    { action: "synchronize", sender: ralph, pull_request: pull(2, "ralph/issue-1") },
    [],
  ],
  ["a review of another replica's task", "pull_request_review", { pull_request: pull(12, "ralph/issue-11") }, ["11"]],
  ["a fork's branch with Ralph's name", "pull_request", { pull_request: pull(12, "ralph/issue-11", 2) }, []],
  ["a push to an adopted branch", "push", { ref: "refs/heads/bump" }, ["3"]],
  ["a push to the base", "push", { ref: "refs/heads/main", commits: [] }, ["3", "4"]],
  [
    "a change of the settings",
    "push",
    { ref: "refs/heads/main", commits: [{ modified: [".github/ralph.yml"] }] },
    ["3", "4", "loops", "adopt", "dashboard"],
  ],
  ["a tag", "push", { ref: "refs/tags/v1" }, []],
  ["the end of a worker's run", "workflow_run", ended({ path: WORKER, display_title: "Ralph 11/2/abc" }), ["11"]],
  ["the end of a worker's run that has lost its name", "workflow_run", ended({ path: WORKER, id: 77 }), ["1"]],
  ["the end of CI on a task's commit", "workflow_run", ended({ head_sha: "three" }), ["3"]],
  [
    "the end of CI on an adopted branch, before its commit is recorded",
    "workflow_run",
    ended({ head_sha: "new", head_branch: "bump" }),
    ["3"],
  ],
  ["the end of CI on the base", "workflow_run", ended({ head_branch: "main" }), ["4"]],
  [
    "a check from another service",
    "check_run",
    { action: "completed", check_run: { head_sha: "one", check_suite: {} } },
    ["1"],
  ],
  ["a status", "status", { state: "success", sha: "one", branches: [] }, ["1"]],
  ["a status that is only pending", "status", { state: "pending", sha: "one", branches: [] }, []],
])("%s wakes the tasks that it concerns", (_, name, payload, keys) => {
  const delivery = { name, payload: { repository: { id: 1, default_branch: "main" }, ...payload } };

  expect(tasksToWake(delivery, { self: ralph.login, tasks: () => TASKS })).toEqual(keys);
});

test.each([
  ["CI on the merge commit, which is no longer the head", "status", { sha: "five", branches: [] }, ["5"]],
  ["CI on the base", "workflow_run", ended({ head_branch: "main" }), ["5", "6"]],
  ["a push to the base", "push", { ref: "refs/heads/main", commits: [] }, ["6"]],
])("%s wakes the merged tasks that watch it", (_, name, payload, keys) => {
  const watch = { commit: "other", since: 0, failing: [], reruns: [] };
  const tasks = [
    aTask("5", { status: "merged", watch: { ...watch, commit: "five" } }),
    aTask("6", { status: "merged", watch: { ...watch, failing: ["test"] } }),
    aTask("7", { status: "merged", watch: { ...watch, commit: "five", failing: ["test"], ended: true } }),
  ];
  const delivery = { name, payload: { repository: { id: 1, default_branch: "main" }, ...payload } };

  expect(tasksToWake(delivery, { self: ralph.login, tasks: () => tasks })).toEqual(keys);
});

test.each([
  ["issue_comment", "writer", "request"],
  ["push", "writer", "request"],
  ["push", ralph.login, "event"],
  ["workflow_run", "writer", "event"],
])("a %s by %s is a cause of the kind %s", (name, login, cause) => {
  expect(causeOf({ name, payload: { sender: { login } } }, ralph.login)).toBe(cause);
});

test.each([
  ["pull_request", { action: "closed", pull_request: pull(9, "ralph/issue-8") }, [], ["8"]],
  ["push", { ref: "refs/heads/main", before: "base", commits: [] }, ["3"], ["8", "3"]],
])("the %s event of a merge wakes its task only if Ralph did not make it", (name, payload, byRalph, byPerson) => {
  const tasks = () => [aTask("8", { status: "ready", mergeRequested: true, onto: "base" }), TASKS[1]];
  const woken = (sender) =>
    tasksToWake(
      { name, payload: { repository: { id: 1, default_branch: "main" }, sender, ...payload } },
      { self: ralph.login, tasks },
    );

  expect([woken(ralph), woken({ login: "writer" })]).toEqual([byRalph, byPerson]);
});
