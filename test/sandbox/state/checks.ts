import type { App, CheckRun, CheckSuite, Repo } from "./model.ts";

const WORST_FIRST = ["action_required", "cancelled", "timed_out", "failure", "success", "neutral", "skipped"];
const PASSING = ["success", "skipped", "neutral"];
/** Only the jobs of these events count on a pull request. */
const PULL_REQUEST_EVENTS = ["push", "pull_request", "pull_request_review", "pull_request_target"];

const lastOfEach = <T>(items: T[], key: (item: T) => string) => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

/** `filter=latest` works within a suite, so a superseded run's failures remain. */
export const latestCheckRuns = (checks: CheckRun[]) => lastOfEach(checks, (check) => `${check.suite.id} ${check.name}`);

export const latestStatuses = (repo: Repo, sha: string) =>
  lastOfEach(
    repo.statuses.filter((status) => status.sha === sha),
    (status) => status.context.toLowerCase(),
  );

export function newSuite(repo: Repo, app: App, sha: string): CheckSuite {
  repo.suites.push({ id: repo.hub.nextId(), app, sha, createdAt: repo.hub.now() });
  return repo.suites.at(-1);
}

export function newCheckRun(repo: Repo, suite: CheckSuite, name: string): CheckRun {
  const [id, startedAt] = [repo.hub.nextId(), repo.hub.now()];
  repo.checkRuns.push({ id, suite, name, status: "queued", conclusion: null, startedAt, output: {}, annotations: [] });
  return repo.checkRuns.at(-1);
}

export function suiteState(repo: Repo, suite: CheckSuite) {
  const checks = latestCheckRuns(repo.checkRuns.filter((check) => check.suite === suite));
  const run = repo.runs.find((candidate) => candidate.suite === suite);
  if (run) return { checks, status: run.status, conclusion: run.conclusion };
  if (checks.every((check) => check.status === "queued")) return { checks, status: "queued", conclusion: null };
  if (checks.some((check) => check.status !== "completed")) return { checks, status: "in_progress", conclusion: null };
  const conclusion = WORST_FIRST.find((worst) => checks.some((check) => check.conclusion === worst));
  return { checks, status: "completed", conclusion };
}

/** Every check and status that the merge box shows for a commit, and whether it has passed. */
export function mergeBoxChecks(repo: Repo, sha: string) {
  const runs = repo.runs.filter((run) => run.suite.sha === sha && PULL_REQUEST_EVENTS.includes(run.event));
  const counted = lastOfEach(runs, (run) => `${run.workflow.id} ${run.event}`).map((run) => run.suite);
  const checks = repo.checkRuns.filter(
    ({ suite }) => suite.sha === sha && (suite.app !== repo.hub.apps.actions || counted.includes(suite)),
  );
  return [
    ...latestCheckRuns(checks).map(({ name, conclusion }) => ({ name, passed: PASSING.includes(conclusion) })),
    ...latestStatuses(repo, sha).map(({ context, state }) => ({ name: context, passed: state === "success" })),
  ];
}
