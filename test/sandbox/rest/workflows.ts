import { triggersOf, workflowsAt } from "../actions/workflows.ts";
import { presentRun, presentWorkflow, runPage } from "../present/runs.ts";
import { found, ApiError, requireFields } from "../state/errors.ts";
import type { Json, Run } from "../state/model.ts";
import { resolve } from "../state/refs.ts";
import { noContent, paged, route, type Call } from "./route.ts";

const LONGEST_INPUTS = 65_535;
const MOST_RUNS_FOUND = 1000;

const workflows = ({ repo }: Call) => workflowsAt(repo, resolve(repo, "HEAD"));

function workflowOf(call: Call) {
  const name = call.params.workflow_id;
  return found(
    workflows(call).find(({ id, path }) => String(id) === name || path === name || path.endsWith(`/${name}`)),
  );
}

function inputsFor(declared: Record<string, Json>, given: Record<string, Json>) {
  const unexpected = Object.keys(given).filter((name) => !(name in declared));
  if (unexpected.length > 0) throw new ApiError(422, `Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  if (JSON.stringify(given).length > LONGEST_INPUTS) throw new ApiError(422, "inputs are too large.");
  const entries = Object.entries(declared).map(([name, input]) => {
    const value = given[name] ?? input?.default;
    if (value === undefined && input?.required) throw new ApiError(422, `Required input '${name}' not provided`);
    return [name, String(value ?? "")];
  });
  return Object.fromEntries(entries);
}

function dispatch(call: Call) {
  const { repo, runner, actor, body } = call;
  const { path } = workflowOf(call);
  requireFields(body, "ref");
  if (repo.quirks.enterpriseServer && "return_run_details" in body)
    throw new ApiError(422, 'Invalid request.\n\n"return_run_details" is not a permitted key.');
  const ref = ["", "refs/heads/", "refs/tags/"]
    .map((prefix) => prefix + body.ref)
    .find((name) => /^refs\/(heads|tags)\//.test(name) && repo.git.refs.has(name));
  if (!ref) throw new ApiError(422, `No ref found for: ${body.ref}`);
  const workflow = workflowsAt(repo, resolve(repo, ref)).find((candidate) => candidate.path === path);
  const trigger = workflow && triggersOf(workflow).workflow_dispatch;
  if (!trigger) throw new ApiError(422, "Workflow does not have 'workflow_dispatch' trigger");
  if (repo.workflowStates.get(path).state !== "active")
    throw new ApiError(422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  const request = { repo, workflow, actor, ref, inputs: inputsFor(trigger.inputs ?? {}, body.inputs ?? {}) };
  const run = runner.dispatch(request);
  if (repo.quirks.duplicateDispatches) runner.dispatch(request);
  if (!body.return_run_details) return noContent();
  return { workflow_run_id: run.id, run_url: `${repo.url}/actions/runs/${run.id}`, html_url: runPage(run) };
}

/** `created` is `>=time`, `<time`, `from..to` and the like. */
function createdWithin(run: Run, range: string) {
  const at = Math.floor(run.createdAt / 1000) * 1000;
  const [, sign, text] = /^([<>]?=?)(.*)$/.exec(range);
  const [from, to] = text.split("..").map((part) => Date.parse(part));
  return (
    { ">": at > from, ">=": at >= from, "<": at < from, "<=": at <= from }[sign] ??
    !(at < from || at > (to ?? from + 86_399_000))
  );
}

function listRuns(call: Call, workflowId?: number) {
  const { hub, repo, query } = call;
  const runs = repo.runs.filter((run) => {
    const facts = {
      event: run.event,
      branch: run.branch,
      head_sha: run.suite.sha,
      actor: run.actor.account.login,
      check_suite_id: String(run.suite.id),
    };
    return (
      run.workflow.id === (workflowId ?? run.workflow.id) &&
      Object.entries(facts).every(([name, fact]) => !query[name] || query[name] === fact) &&
      (!query.status || query.status === run.status || query.status === run.conclusion) &&
      (!query.created || createdWithin(run, query.created)) &&
      !(hub.now() - run.createdAt < repo.quirks.runsListedLateMs)
    );
  });
  return paged(call, runs.reverse().slice(0, MOST_RUNS_FOUND), presentRun, "workflow_runs");
}

const switchTo = (state: string) => (call: Call) => {
  const { path } = workflowOf(call);
  const workflow = call.repo.workflowStates.get(path);
  if (state !== "active" && workflow.state !== "active")
    throw new ApiError(403, "Unable to disable a workflow that is not active.");
  workflow.state = state;
  return noContent();
};

export const workflowRoutes = [
  route("GET ~/actions/workflows", "actions:read", (call) =>
    paged(call, workflows(call), (workflow) => presentWorkflow(call.repo, workflow), "workflows"),
  ),
  route("GET ~/actions/workflows/{workflow_id}", "actions:read", (call) =>
    presentWorkflow(call.repo, workflowOf(call)),
  ),
  route("PUT ~/actions/workflows/{workflow_id}/enable", "actions:write", switchTo("active")),
  route("PUT ~/actions/workflows/{workflow_id}/disable", "actions:write", switchTo("disabled_manually")),
  route("POST ~/actions/workflows/{workflow_id}/dispatches", "actions:write", dispatch),
  route("GET ~/actions/workflows/{workflow_id}/runs", "actions:read", (call) => listRuns(call, workflowOf(call).id)),
  route("GET ~/actions/runs", "actions:read", (call) => listRuns(call)),
];
