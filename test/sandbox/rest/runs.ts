import { presentArtifact, presentJob, presentRun } from "../present/runs.ts";
import { found, ApiError } from "../state/errors.ts";
import type { Artifact } from "../state/model.ts";
import { byId, created, noContent, paged, Reply, route, type Call } from "./route.ts";

const [READ, WRITE] = ["actions:read", "actions:write"] as const;
const MOST_ATTEMPTS = 51;

const runOf = ({ repo, params }: Call) => byId(repo.runs, params.run_id);
const artifactOf = ({ repo, params }: Call) => byId(repo.artifacts, params.artifact_id);

function jobOf({ repo, params }: Call) {
  const jobs = repo.runs.flatMap((run) => run.jobs.map((job) => ({ id: job.check.id, run, job })));
  return byId(jobs, params.job_id);
}

function listJobs(call: Call) {
  const run = runOf(call);
  const attempt = Number(call.params.attempt_number ?? run.attempt);
  const jobs = run.jobs.filter((job) => call.query.filter === "all" || job.attempt === attempt);
  return paged(call, jobs, (job) => presentJob(run, job), "jobs");
}

function listArtifacts(call: Call, artifacts: Artifact[]) {
  const named = artifacts.filter(({ name }) => name === (call.query.name ?? name));
  return paged(call, named.reverse(), presentArtifact, "artifacts");
}

const rerun = (which: "all" | "failed") => (call: Call) => {
  const run = call.params.job_id ? jobOf(call).run : runOf(call);
  if (run.status !== "completed") throw new ApiError(403, "This workflow is already running");
  const nothingFailed = which === "failed" && !["failure", "cancelled", "timed_out"].includes(run.conclusion);
  if (nothingFailed || run.jobs.length === 0 || run.attempt >= MOST_ATTEMPTS)
    throw new ApiError(403, "This workflow run cannot be retried");
  call.runner.rerun(run, call.actor, which);
  return created({});
};

function cancel(call: Call) {
  if (runOf(call).status === "completed") throw new ApiError(409, "Cannot cancel a workflow run that is completed.");
  runOf(call).cancellation.abort();
  return new Reply(202, {});
}

const redirect = ({ storage }: Call, content: Buffer, type: string) =>
  new Reply(302, undefined, { location: storage.linkTo(content, type) });

export const runRoutes = [
  route("GET ~/actions/runs/{run_id}", READ, (call) => presentRun(runOf(call))),
  route("GET ~/actions/runs/{run_id}/jobs", READ, listJobs),
  route("GET ~/actions/runs/{run_id}/attempts/{attempt_number}/jobs", READ, listJobs),
  route("POST ~/actions/runs/{run_id}/cancel", WRITE, cancel),
  route("POST ~/actions/runs/{run_id}/force-cancel", WRITE, cancel),
  route("POST ~/actions/runs/{run_id}/rerun", WRITE, rerun("all")),
  route("POST ~/actions/runs/{run_id}/rerun-failed-jobs", WRITE, rerun("failed")),
  route("POST ~/actions/jobs/{job_id}/rerun", WRITE, rerun("all")),
  route("POST ~/actions/runs/{run_id}/approve", WRITE, (call) => {
    if (runOf(call).conclusion !== "action_required") throw new ApiError(403, "This run is not waiting for approval");
    call.runner.rerun(runOf(call), call.actor, "all");
    return created({});
  }),

  route("GET ~/actions/jobs/{job_id}", READ, (call) => presentJob(jobOf(call).run, jobOf(call).job)),
  route("GET ~/actions/jobs/{job_id}/logs", READ, (call) => {
    const { job } = jobOf(call);
    found(job.check.status === "completed" && job.log.length > 0);
    return redirect(call, Buffer.from(`\uFEFF${job.log.join("\n")}\n`), "text/plain");
  }),

  route("GET ~/actions/artifacts", READ, (call) => listArtifacts(call, call.repo.artifacts)),
  route("GET ~/actions/runs/{run_id}/artifacts", READ, (call) => {
    const wanted = runOf(call);
    return listArtifacts(
      call,
      call.repo.artifacts.filter(({ run }) => run === wanted),
    );
  }),
  route("GET ~/actions/artifacts/{artifact_id}", READ, (call) => presentArtifact(artifactOf(call))),
  route("GET ~/actions/artifacts/{artifact_id}/{archive_format}", READ, (call) => {
    if (artifactOf(call).expired) throw new ApiError(410, "Artifact has expired");
    return redirect(call, artifactOf(call).zip, "application/zip");
  }),
  route("DELETE ~/actions/artifacts/{artifact_id}", WRITE, (call) => {
    call.repo.artifacts.splice(call.repo.artifacts.indexOf(artifactOf(call)), 1);
    return noContent();
  }),
];
