import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { LAG_MS } from "../../../src/core/time.ts";
import { aGitHub, Answer, failureOf, LONG_AGO, sha, skipTime } from "../github.ts";

const HEAD = sha("b");
const ending = (word) =>
  /queued|in_progress|waiting/.test(word) ? { status: word } : { status: "completed", conclusion: word };
const run = (id, word, more = {}) => ({
  ...{ id, check_suite_id: id, name: "CI", workflow_id: 1, path: ".github/workflows/ci.yml", event: "pull_request" },
  ...{ ...ending(word), ...more },
});
const job = (suite, word, more = {}) => ({
  id: suite * 10,
  check_suite: { id: suite },
  name: "test",
  completed_at: LONG_AGO,
  output: {},
  ...ending(word),
  ...more,
});
const ci = (runs, jobs, statuses = []) => ({
  "GET ~/actions/runs": { workflow_runs: runs },
  [`GET ~/commits/${HEAD}/check-runs`]: { check_runs: jobs },
  [`GET ~/commits/${HEAD}/status`]: { state: "pending", statuses },
});

test.each([
  [
    "a superseded failure is gone",
    ci([run(2, "success"), run(1, "failure")], [job(1, "failure"), job(2, "success")]),
    ["test passed"],
  ],
  [
    "a run that skipped everything hides no failure",
    ci([run(2, "skipped"), run(1, "failure")], [job(1, "failure"), job(2, "skipped")]),
    ["test failed"],
  ],
  [
    "nor does a job that a later run skipped",
    ci(
      [run(2, "success"), run(1, "failure")],
      [job(1, "failure"), job(2, "skipped"), job(2, "success", { id: 21, name: "title" })],
    ),
    ["test failed", "title passed"],
  ],
  [
    "a push's run and a pull request's both count",
    ci([run(1, "failure", { event: "push" }), run(2, "success")], [job(1, "failure"), job(2, "success")]),
    ["test failed", "test passed"],
  ],
  [
    "an unfinished run stands for its later jobs",
    ci([run(1, "in_progress")], [job(1, "success")]),
    ["test passed", "CI pending"],
  ],
  ["a run that failed with no job shows", ci([run(1, "startup_failure")], []), ["CI failed"]],
  ["a run that awaits approval is held", ci([run(1, "action_required")], []), ["CI held"]],
  [
    "a failure that is being re-run is pending",
    ci([run(1, "queued", { run_attempt: 2, run_started_at: LONG_AGO })], [job(1, "failure")]),
    ["test pending", "CI pending"],
  ],
  [
    "Ralph's own workflows are no checks",
    ci([run(1, "success", { path: ".github/workflows/ralph-control.yml@main" })], [job(1, "success")]),
    [],
  ],
  ["a scheduled run is no check", ci([run(1, "failure", { event: "schedule" })], [job(1, "failure")]), []],
  [
    "other services count",
    ci([], [job(9, "action_required")], [{ id: 1, context: "jenkins", state: "error" }]),
    ["test human", "jenkins failed"],
  ],
])("among a commit's checks, %s", async (_, replies, expected) => {
  const checks = await aGitHub(replies).open().verifier.checks(HEAD);

  expect(checks.map(({ name, state }) => `${name} ${state}`)).toEqual(expected);
});

test.each([
  [
    "whose job is still shown as running",
    (now) => ci([run(1, "failure", { updated_at: now })], [job(1, "in_progress")]),
  ],
  [
    "that is being re-run",
    (now) => ci([run(1, "failure")], [job(1, "queued", { completed_at: null, started_at: now })]),
  ],
  ["whose re-run has passed", (now) => ci([run(1, "cancelled")], [job(1, "success", { completed_at: now })])],
])("a run %s is waited for, and counts as failed only when that lasts", async (_, replies) => {
  const { verifier } = aGitHub(replies(new Date().toISOString())).open();

  expect(await failureOf(verifier.checks(HEAD))).toHaveProperty("retryAt");
  skipTime(LAG_MS);
  expect((await verifier.checks(HEAD)).at(-1)).toMatchObject({
    name: "CI",
    state: expect.stringMatching(/failed|cancelled/),
  });
});

test("a run that has just failed with no job of its own is not waited for", async () => {
  const runs = [
    run(1, "startup_failure", { event: "push", updated_at: new Date().toISOString() }),
    run(2, "in_progress"),
  ];
  const { verifier } = aGitHub(ci(runs, [job(2, "in_progress")])).open();

  expect(await verifier.checks(HEAD)).toContainEqual(expect.objectContaining({ name: "CI", state: "failed" }));
});

test("a failed job says its summary, its annotations and then its log", async () => {
  const { verifier } = aGitHub({
    ...ci([run(1, "failure")], [job(1, "failure", { output: { summary: "1 failed" } })]),
    "GET ~/check-runs/10/annotations": [{ path: "a.ts", start_line: 3, annotation_level: "failure", message: "Wrong" }],
    "GET ~/actions/jobs/10/logs": new Answer(200, "\uFEFFnaïve log"),
  }).open();
  const [check] = await verifier.checks(HEAD);

  expect(await text(verifier.log(check))).toBe("1 failed\na.ts:3: error: Wrong\nnaïve log");
});

test("a job whose runner was lost has no log, and that is no error", async () => {
  const { verifier } = aGitHub(ci([run(1, "failure")], [job(1, "failure")])).open();

  expect(await text(verifier.log((await verifier.checks(HEAD))[0]))).toBe("");
});

test("the failed jobs of one run are re-run with one call", async () => {
  const RERUN = "POST ~/actions/runs/1/rerun-failed-jobs";
  const github = aGitHub({
    ...ci([run(1, "failure")], [job(1, "failure"), job(1, "cancelled", { id: 11 })]),
    [RERUN]: {},
  });
  const { verifier } = github.open();
  await verifier.rerun(await verifier.checks(HEAD));

  expect(github.sent(RERUN)).toHaveLength(1);
});

test("required checks come from classic protection where the plan has no rulesets", async () => {
  const github = aGitHub({
    "GET ~/rules/branches/main": new Answer(403, "Upgrade to GitHub Pro or make this repository public"),
    "GET ~/branches/main": {
      protection: { required_status_checks: { contexts: ["test"], checks: [{ context: "test" }] } },
    },
  });

  expect(await github.open().verifier.required()).toEqual(["test"]);
});
