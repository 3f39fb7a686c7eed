import { createHash } from "node:crypto";
import type { Artifact, Job, Repo, Run, Workflow } from "../state/model.ts";
import { links, minimal, presentAccount, presentHead, presentRepo, time } from "./accounts.ts";
import { presentPullsAt } from "./checks.ts";
import { presentSimpleCommit } from "./commits.ts";

const RETENTION_MS = 90 * 86_400_000;

export const runPage = (run: Run) => `${run.repo.htmlUrl}/actions/runs/${run.id}`;

export const presentWorkflow = (repo: Repo, { id, name, path }: Workflow) => ({
  id,
  node_id: `W_${id}`,
  name,
  path,
  state: repo.workflowStates.get(path).state,
  url: `${repo.url}/actions/workflows/${id}`,
  html_url: `${repo.htmlUrl}/blob/${repo.defaultBranch}/${path}`,
  badge_url: `${repo.htmlUrl}/workflows/${id}/badge.svg`,
  created_at: time(repo.createdAt),
  updated_at: time(repo.createdAt),
});

/** A run does not tell its inputs. With `run-name`, even its `name` is the title and not the workflow's. */
export function presentRun(run: Run) {
  const { id, repo, workflow, suite, event, status, conclusion } = run;
  const url = `${repo.url}/actions/runs/${id}`;
  const head = presentHead(repo, run.branch);
  return {
    id,
    node_id: `WFR_${id}`,
    event,
    status,
    conclusion,
    run_number: run.number,
    run_attempt: run.attempt,
    name: workflow.definition["run-name"] ? run.title : workflow.name,
    display_title: run.title,
    path: workflow.path,
    workflow_id: workflow.id,
    workflow_url: `${repo.url}/actions/workflows/${workflow.id}`,
    head_branch: head.ref,
    head_sha: suite.sha,
    head_commit: presentSimpleCommit(repo, suite.sha),

    check_suite_id: suite.id,
    check_suite_node_id: `CS_${suite.id}`,
    check_suite_url: `${repo.url}/check-suites/${suite.id}`,
    url,
    html_url: runPage(run),
    ...links(url, "jobs logs artifacts cancel rerun"),
    previous_attempt_url: run.attempt > 1 ? `${url}/attempts/${run.attempt - 1}` : null,
    actor: presentAccount(run.actor.account),
    triggering_actor: presentAccount(run.starter.account),
    created_at: time(run.createdAt),
    updated_at: time(run.updatedAt),
    run_started_at: time(run.startedAt),

    repository: minimal(presentRepo(repo)),
    head_repository: minimal(head.repository),
    pull_requests: presentPullsAt(repo, suite.sha),
    referenced_workflows: [],
  };
}

export function presentJob(run: Run, { check, attempt, steps }: Job) {
  const { id, name, status, conclusion } = check;
  const { repo } = run;
  return {
    id,
    node_id: `CR_${id}`,
    name,
    status,
    conclusion,
    steps,
    run_id: run.id,
    run_attempt: attempt,
    workflow_name: run.workflow.name,
    head_branch: run.branch,
    head_sha: run.suite.sha,
    url: `${repo.url}/actions/jobs/${id}`,
    html_url: `${runPage(run)}/job/${id}`,
    run_url: `${repo.url}/actions/runs/${run.id}`,
    check_run_url: `${repo.url}/check-runs/${id}`,
    created_at: time(check.startedAt),
    started_at: time(check.startedAt),
    completed_at: time(check.completedAt),

    labels: ["ubuntu-latest"],
    runner_id: 1,
    runner_name: "GitHub Actions 1",
    runner_group_id: 1,
    runner_group_name: "GitHub Actions",
  };
}

export function presentArtifact({ id, run, name, zip, createdAt, expired }: Artifact) {
  const { repo } = run;
  const url = `${repo.url}/actions/artifacts/${id}`;
  return {
    id,
    node_id: `AR_${id}`,
    name,
    size_in_bytes: zip.length,
    expired,
    url,
    archive_download_url: `${url}/zip`,
    digest: `sha256:${createHash("sha256").update(zip).digest("hex")}`,
    created_at: time(createdAt),
    updated_at: time(createdAt),
    expires_at: time(createdAt + RETENTION_MS),
    workflow_run: {
      id: run.id,
      repository_id: repo.id,
      head_repository_id: repo.id,
      head_branch: run.branch,
      head_sha: run.suite.sha,
    },
  };
}
