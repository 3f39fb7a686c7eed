import { minimal, presentRepo } from "../present/accounts.ts";
import { branchesAt, presentCheckRun, presentCheckRunEvent, presentStatus, presentSuite } from "../present/checks.ts";
import { encodePath, presentCommit } from "../present/commits.ts";
import { latestCheckRuns, latestStatuses, newCheckRun, newSuite, suiteState } from "../state/checks.ts";
import { ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import type { CheckRun, Json } from "../state/model.ts";
import { commitOf } from "./commits.ts";
import { byId, created, paged, Reply, route, type Call } from "./route.ts";

const CONCLUSIONS = ["action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"];
const MOST_ANNOTATIONS_AT_ONCE = 50;
const MOST_SUITES = 1000;

const checkOf = ({ repo, params }: Call) => byId(repo.checkRuns, params.check_run_id);

function guardCheck({ actor, body }: Call) {
  if (!actor.app) throw new ApiError(403, "You must authenticate via a GitHub App.");
  if (body.status) requireOneOf(body.status, ["queued", "in_progress", "completed"]);
  if (body.conclusion || body.status === "completed") requireOneOf(body.conclusion, CONCLUSIONS);
  if (body.output?.annotations?.length > MOST_ANNOTATIONS_AT_ONCE) {
    throw new ApiError(422, `Invalid request.\n\nNo more than ${MOST_ANNOTATIONS_AT_ONCE} items are allowed.`);
  }
}

function writeCheck({ hub, repo, actor, body }: Call, check: CheckRun, isNew: boolean) {
  const { annotations = [], title, summary, text } = { ...check.output, ...body.output };
  const status = body.conclusion ? "completed" : (body.status ?? check.status);
  const completed = status === "completed";
  Object.assign(check, {
    status,
    name: body.name ?? check.name,
    conclusion: completed ? (body.conclusion ?? check.conclusion) : null,
    detailsUrl: body.details_url ?? check.detailsUrl,
    externalId: body.external_id ?? check.externalId,
    startedAt: body.started_at ? Date.parse(body.started_at) : check.startedAt,
    completedAt: completed ? (body.completed_at ? Date.parse(body.completed_at) : hub.now()) : undefined,
    output: { title: title ?? null, summary: summary ?? null, text: text ?? null },
  });
  check.annotations.push(...annotations);
  if (isNew) hub.announce(repo, actor, "check_run", presentCheckRunEvent(repo, check, "created"));
  if (body.conclusion) hub.announce(repo, actor, "check_run", presentCheckRunEvent(repo, check, "completed"));
  if (body.conclusion && suiteState(repo, check.suite).status === "completed") {
    hub.announce(repo, actor, "check_suite", { action: "completed", check_suite: presentSuite(repo, check.suite) });
  }
  return presentCheckRun(repo, check);
}

function createCheck(call: Call) {
  const { repo, actor, body } = call;
  guardCheck(call);
  requireFields(body, "name", "head_sha");
  const sha = commitOf(call, body.head_sha);
  const suite =
    repo.suites.find((known) => known.app === actor.app && known.sha === sha) ?? newSuite(repo, actor.app, sha);
  return created(writeCheck(call, newCheckRun(repo, suite, body.name), true));
}

function listChecks(call: Call, wanted: (check: CheckRun) => boolean) {
  const { filter, check_name, status } = call.query;
  const all = call.repo.checkRuns.filter(wanted);
  const checks = (filter === "all" ? all : latestCheckRuns(all)).filter(
    (check) => check.name === (check_name ?? check.name) && check.status === (status ?? check.status),
  );
  return paged(
    call,
    checks.sort((a, b) => b.id - a.id),
    (check) => presentCheckRun(call.repo, check),
    "check_runs",
  );
}

const presentAnnotation = (call: Call, annotation: Json) => ({
  start_column: null,
  end_column: null,
  title: null,
  raw_details: null,
  ...annotation,
  blob_href: `${call.repo.htmlUrl}/blob/${checkOf(call).suite.sha}/${encodePath(annotation.path)}`,
});

function createStatus(call: Call) {
  const { hub, repo, actor, body } = call;
  requireOneOf(body.state, ["error", "failure", "pending", "success"]);
  const { state, context = "default", description = null, target_url: targetUrl = null } = body;
  const sha = commitOf(call, call.params.sha);
  repo.statuses.push({
    id: hub.nextId(),
    sha,
    state,
    context,
    description,
    targetUrl,
    creator: actor.account,
    createdAt: hub.now(),
  });
  const status = presentStatus(repo, repo.statuses.at(-1));
  const commit = presentCommit(repo, sha);
  const branches = branchesAt(repo, sha).map((name) => ({
    name,
    commit: { sha, url: commit.url },
    protected: repo.protections.has(name),
  }));
  hub.announce(repo, actor, "status", { ...status, sha, name: repo.fullName, commit, branches });
  return created(status);
}

function combinedStatus(call: Call) {
  const { repo } = call;
  const sha = commitOf(call, call.params.ref);
  const statuses = latestStatuses(repo, sha);
  const has = (...states: string[]) => statuses.some(({ state }) => states.includes(state));
  // With no statuses at all, the state is pending.
  const state = has("error", "failure") ? "failure" : has("pending") || !has("success") ? "pending" : "success";
  const { body, headers } = paged(call, statuses, (status) => presentStatus(repo, status), "statuses");
  const commit_url = `${repo.url}/commits/${sha}`;
  return new Reply(
    200,
    { state, sha, ...body, repository: minimal(presentRepo(repo)), commit_url, url: `${commit_url}/status` },
    headers,
  );
}

function listStatuses(call: Call) {
  const sha = commitOf(call, call.params.ref);
  return paged(call, call.repo.statuses.filter((status) => status.sha === sha).reverse(), (status) =>
    presentStatus(call.repo, status),
  );
}

export const checkRoutes = [
  route("POST ~/check-runs", "checks:write", createCheck),
  route("GET ~/check-runs/{check_run_id}", "checks:read", (call) => presentCheckRun(call.repo, checkOf(call))),
  route("PATCH ~/check-runs/{check_run_id}", "checks:write", (call) => {
    guardCheck(call);
    if (checkOf(call).suite.app !== call.actor.app)
      throw new ApiError(403, "Invalid app_id: check run can only be modified by the App that created it.");
    return writeCheck(call, checkOf(call), false);
  }),
  route("GET ~/check-runs/{check_run_id}/annotations", "checks:read", (call) =>
    paged(call, checkOf(call).annotations, (annotation) => presentAnnotation(call, annotation)),
  ),
  route("GET ~/commits/{ref}/check-runs", "checks:read", (call) => {
    const sha = commitOf(call, call.params.ref);
    const suites = new Set(call.repo.suites.filter((suite) => suite.sha === sha).slice(-MOST_SUITES));
    return listChecks(call, ({ suite }) => suites.has(suite));
  }),
  route("GET ~/check-suites/{check_suite_id}/check-runs", "checks:read", (call) =>
    listChecks(call, ({ suite }) => suite.id === Number(call.params.check_suite_id)),
  ),
  route("GET ~/commits/{ref}/check-suites", "checks:read", (call) => {
    const sha = commitOf(call, call.params.ref);
    return paged(
      call,
      call.repo.suites.filter((suite) => suite.sha === sha),
      (suite) => presentSuite(call.repo, suite),
      "check_suites",
    );
  }),

  route("POST ~/statuses/{sha}", "statuses:write", createStatus),
  route("GET ~/commits/{ref}/status", "statuses:read", combinedStatus),
  route("GET ~/commits/{ref}/statuses", "statuses:read", listStatuses),
  route("GET ~/statuses/{ref}", "statuses:read", listStatuses),
];
