import type { Check } from "../../core/checks/check.ts";
import type { CheckRun, CommitChecks, WorkflowRun } from "./check-reads.ts";

/** Runs for other events, such as a schedule, are listed on the commit without being about it. */
const COUNTED_EVENTS = new Set([
  "push",
  "pull_request",
  "pull_request_review",
  "pull_request_target",
  "deployment",
  "deployment_status",
  "dynamic",
]);
/** GitHub lists no more runs of one commit than this. */
const MAX_LISTED_RUNS = 1000;

const CONCLUSIONS: Record<string, Check["state"]> = {
  success: "passed",
  neutral: "skipped",
  skipped: "skipped",
  cancelled: "cancelled",
  stale: "cancelled",
  action_required: "human",
};
const STATUSES: Record<string, Check["state"]> = { success: "passed", pending: "pending" };

/** A check's id says where its log is, and which run to start again. */
export function parseCheckId(id: string): { kind: string; id: number; run: number } {
  const [kind = "", own, run] = id.split("-");
  return { kind, id: Number(own), run: Number(run) };
}

/** The latest try of each check, without Ralph's own, each with its output. */
export function currentChecks({ runs, checkRuns, statuses }: CommitChecks): { check: Check; output: string }[] {
  const current = currentRuns(runs);
  const runOfSuite = new Map(runs.map((run) => [run.suite, run]));
  const all = checkRuns.map((job) => ({ job, run: job.suite === undefined ? undefined : runOfSuite.get(job.suite) }));
  const jobs = all.flatMap((listed) => {
    const { job, run } = listed;
    const counts = run ? current.has(run) : job.app !== "github-actions" || runs.length < MAX_LISTED_RUNS;
    if (!counts) return [];
    const real = lastRealTry(listed, all);
    return { run, check: jobCheck(real.job, real.run), output: real.job.output };
  });
  const jobsOf = (run: WorkflowRun) => jobs.filter((job) => job.run === run).map(({ check }) => check);
  return [
    ...jobs,
    ...[...current].flatMap((run) => runCheck(run, jobsOf(run)) ?? []).map((check) => ({ check, output: "" })),
    ...statuses.map(({ id, name, state, at, url, output }) => ({
      check: { id: `status-${id}`, name, state: STATUSES[state] ?? "failed", at, url, rerunnable: false },
      output,
    })),
  ];
}

/** The newest run of each workflow for each event. One that skipped everything, say for a label, hides no real one. */
function currentRuns(runs: WorkflowRun[]): Set<WorkflowRun> {
  const newest = new Map<string, WorkflowRun>();
  for (const run of runs.filter(({ own, event }) => !own && COUNTED_EVENTS.has(event)).sort((a, b) => a.id - b.id)) {
    const key = `${run.workflow} ${run.event}`;
    const earlier = newest.get(key)?.conclusion;
    if (run.conclusion !== "skipped" || (earlier !== "success" && earlier !== "failure")) newest.set(key, run);
  }
  return new Set(newest.values());
}

interface Job {
  job: CheckRun;
  run: WorkflowRun | undefined;
}

/** A job that a later run skipped, say for an edit of the title, keeps what an earlier run found on this commit. */
function lastRealTry(latest: Job, all: Job[]): Job {
  const { job, run } = latest;
  if (!run || job.conclusion !== "skipped") return latest;
  const tries = all.filter(
    (other) =>
      other.job.name === job.name &&
      other.job.conclusion !== "skipped" &&
      other.run?.workflow === run.workflow &&
      other.run.event === run.event,
  );
  return tries.sort((a, b) => b.job.id - a.job.id)[0] ?? latest;
}

function stateOf({ status, conclusion }: { status: string | null; conclusion: string | null }): Check["state"] {
  if (status === "completed") return CONCLUSIONS[conclusion ?? ""] ?? "failed";
  return status === "waiting" || status === "action_required" ? "held" : "pending";
}

function jobCheck(job: CheckRun, run: WorkflowRun | undefined): Check {
  const { name, at, url } = job;
  const state = stateOf(job);
  if (!run) return { id: `check-${job.id}`, name, state, at, url, rerunnable: false };
  // Until a re-run has made its jobs, the failures that it replaces are still listed.
  const replaced = run.attempt > 1 && run.status !== "completed" && at <= run.startedAt && state !== "passed";
  const id = `job-${job.id}-${run.id}`;
  return { id, name, workflow: run.name, state: replaced ? "pending" : state, at, url, rerunnable: true };
}

function runCheck(run: WorkflowRun, jobs: Check[]): Check | undefined {
  const ended = stateOf(run);
  const state = ended === "human" ? "held" : ended;
  const shown = jobs.map((job) => job.state);
  const aJobShowsIt = shown.includes("failed") || shown.includes("cancelled");
  if (state === "passed" || state === "skipped" || ((state === "failed" || state === "cancelled") && aJobShowsIt))
    return;
  const { name, at, url } = run;
  const rerunnable = run.conclusion !== "startup_failure";
  return { id: `run-${run.attempt}-${run.id}`, name, workflow: name, state, run: true, at, url, rerunnable };
}
