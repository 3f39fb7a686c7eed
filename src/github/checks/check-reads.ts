import { PermanentError } from "../../core/errors.ts";
import type { Reply, Rest } from "../http/client.ts";
import { needs, says, errorMessage } from "../http/errors.ts";
import { ownWorkflow } from "../names.ts";
import type { Repository } from "../repository.ts";
import { workflowNameOf } from "./workflow-names.ts";

const WITHOUT_CHECKS =
  "A fine-grained token cannot read checks. Give the control job `checks: read`, `statuses: read` and its own token as " +
  "GITHUB_TOKEN; on your machine, use `gh auth login`.";

const time = (text: string | null | undefined) => Date.parse(text ?? "") || 0;

const runsOf = (page: Reply<Rest["actions"]["listWorkflowRunsForRepo"]>) =>
  page.workflow_runs.map((run) => ({
    id: run.id,
    suite: run.check_suite_id,
    name: run.name ?? run.path,
    title: run.display_title,
    workflow: run.workflow_id,
    own: ownWorkflow(run.path),
    event: run.event,
    attempt: run.run_attempt ?? 1,
    status: run.status,
    conclusion: run.conclusion,
    createdAt: time(run.created_at),
    startedAt: time(run.run_started_at),
    at: time(run.updated_at),
    url: run.html_url,
  }));
export type WorkflowRun = ReturnType<typeof runsOf>[number];

const checkRunsOf = (page: Reply<Rest["checks"]["listForRef"]>) =>
  page.check_runs.map((run) => ({
    id: run.id,
    suite: run.check_suite?.id,
    name: run.name,
    app: run.app?.slug ?? "",
    status: run.status,
    conclusion: run.conclusion,
    startedAt: time(run.started_at),
    at: time(run.completed_at ?? run.started_at),
    url: run.html_url ?? run.details_url ?? undefined,
    output: [run.output.title, run.output.summary, run.output.text].filter(Boolean).join("\n"),
  }));
export type CheckRun = ReturnType<typeof checkRunsOf>[number];

const statusesOf = (page: Reply<Rest["repos"]["getCombinedStatusForRef"]>) =>
  page.statuses.map((status) => ({
    id: status.id,
    name: status.context,
    state: status.state,
    at: time(status.updated_at),
    url: status.target_url ?? undefined,
    output: status.description ?? "",
  }));

export type CommitChecks = Awaited<ReturnType<typeof readCommitChecks>>;

/** The three places where CI reports on a commit. */
export async function readCommitChecks(repository: Repository, ref: string) {
  const { client, checksClient, rest, at } = repository;
  /** A fine-grained token cannot be given Checks, so the usual advice to add the permission would lead nowhere. */
  const unreadable = (permission: string, what: string) => (error: unknown) => {
    const isFineGrained = says(error, /not accessible by personal access token/i);
    const isTheJobs = checksClient !== client && says(error, /not accessible by/i);
    if (!isFineGrained && !isTheJobs) return needs(permission, `read ${what}`)(error);
    throw new PermanentError(`GitHub would not let Ralph read ${what}: ${errorMessage(error)}. ${WITHOUT_CHECKS}`);
  };
  const [runs, checkRuns, statuses] = await Promise.all([
    client
      .list(rest.actions.listWorkflowRunsForRepo, { ...at, head_sha: ref }, runsOf)
      .catch(needs("Actions: write", "read workflow runs")),
    checksClient
      .list(checksClient.rest.checks.listForRef, { ...at, ref, filter: "latest" }, checkRunsOf)
      .catch(unreadable("Checks: read", "checks")),
    checksClient
      .list(checksClient.rest.repos.getCombinedStatusForRef, { ...at, ref }, statusesOf)
      .catch(unreadable("Commit statuses: read", "commit statuses")),
  ]);
  const named = async (run: WorkflowRun) => (run.own ? run : { ...run, name: await workflowNameOf(repository, run) });
  return { runs: await Promise.all(runs.map(named)), checkRuns, statuses };
}
