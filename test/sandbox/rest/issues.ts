import { presentComment, presentEvent, presentIssue } from "../present/issues.ts";
import { presentReview } from "../present/pulls.ts";
import { presentAccount } from "../present/accounts.ts";
import { hasRole, requireRole } from "../state/access.ts";
import { found, invalid, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import { editIssue, openIssue, setLabels, setState } from "../state/issues.ts";
import type { Issue, Json } from "../state/model.ts";
import { created, issueOf, noContent, paged, route, sifted, type Call } from "./route.ts";

export const labelNames = (labels: Json[] = []): string[] => labels.map((label) => label.name ?? label);

const assignable = ({ hub, repo }: Call, logins: string[]) =>
  logins.filter((login) => repo.roles.has(login)).map((login) => hub.account(login));

function listIssues(call: Call) {
  const { state = "open", labels, creator } = call.query;
  const wanted = labels ? labels.toLowerCase().split(",") : [];
  const issues = call.repo.issues.filter(
    (issue) =>
      !issue.gone &&
      (state === "all" || issue.state === state) &&
      (!creator || issue.author.account.login === creator) &&
      wanted.every((name) => issue.labels.some((label) => label.name.toLowerCase() === name.trim())),
  );
  return paged(call, sifted(call.query, issues, "desc"), (issue) => presentIssue(call.repo, issue));
}

function updateIssue(call: Call) {
  const { repo, actor, body } = call;
  const issue = issueOf(call);
  const edits = body.title !== undefined || body.body !== undefined;
  if (issue.author.account !== actor.account) requireRole(repo, actor, edits ? "write" : "triage");
  if (body.state) requireOneOf(body.state, ["open", "closed"]);
  editIssue(repo, actor, issue, body);
  if (body.labels && hasRole(repo, actor, "triage")) setLabels(repo, actor, issue, labelNames(body.labels));
  if (body.assignees && hasRole(repo, actor, "triage")) issue.assignees = assignable(call, body.assignees);
  if (body.state) setState(repo, actor, issue, body.state, body.state_reason);
  return presentIssue(repo, issue);
}

function timeline(call: Call) {
  const { repo } = call;
  const issue = issueOf(call);
  const entries = [
    ...issue.events.map((event) => presentEvent(repo, event)),
    ...issue.comments.map((comment) => ({
      ...presentComment(repo, issue, comment),
      event: "commented",
      actor: presentAccount(comment.author.account),
    })),
    ...(issue.pull?.reviews ?? []).map((review) => ({
      ...presentReview(repo, issue, review),
      event: "reviewed",
      state: review.state.toLowerCase(),
    })),
  ];
  return paged(
    call,
    entries.sort((a, b) => a.id - b.id),
    (entry) => entry,
  );
}

/** Sub-issues and dependencies are named by the issue's `id`, never by its number. */
function relation(path: string, list: "subIssues" | "blockedBy", field: string) {
  const relate = (call: Call) => {
    const candidates = [...call.hub.repos.values()].filter((repo) => repo.owner === call.repo.owner);
    const other = found(
      candidates
        .flatMap((repo) => repo.issues.map((issue) => ({ repo, issue })))
        .find(({ issue }) => issue.id === call.body[field]),
    );
    const related: Issue["subIssues"] = issueOf(call)[list];
    if (related.some(({ issue }) => issue === other.issue)) throw invalid("Issue", { field, code: "already_exists" });
    related.push(other);
    return created(presentIssue(call.repo, issueOf(call)));
  };
  return [
    route(`GET ~/issues/{issue_number}/${path}`, "issues:read", (call) =>
      paged(call, issueOf(call)[list], ({ repo, issue }) => presentIssue(repo, issue)),
    ),
    route(`POST ~/issues/{issue_number}/${path}`, "issues:write", relate, "triage"),
  ];
}

export const issueRoutes = [
  route("GET ~/issues", "issues:read", listIssues),
  route(
    "POST ~/issues",
    "issues:write",
    (call) => {
      const { repo, actor, body } = call;
      requireFields(body, "title");
      if (!repo.settings.has_issues) throw new ApiError(410, "Issues are disabled for this repo");
      if (body.title === "") throw invalid("Issue", { field: "title", code: "missing_field" });
      // Labels and assignees from somebody who may not set them are dropped without a word.
      const allowed = hasRole(repo, actor, "triage") ? body : {};
      const issue = openIssue(repo, actor, {
        title: String(body.title),
        body: body.body,
        labels: labelNames(allowed.labels),
      });
      issue.assignees = assignable(call, allowed.assignees ?? []);
      return created(presentIssue(repo, issue));
    },
    "read",
  ),
  route("GET ~/issues/{issue_number}", "issues:read", (call) => presentIssue(call.repo, issueOf(call))),
  route("PATCH ~/issues/{issue_number}", "issues|pull_requests:write", updateIssue, "read"),
  route("PUT ~/issues/{issue_number}/lock", "issues|pull_requests:write", (call) => {
    issueOf(call).locked = true;
    return noContent();
  }),
  route(
    "POST ~/issues/{issue_number}/assignees",
    "issues|pull_requests:write",
    (call) => {
      const issue = issueOf(call);
      issue.assignees = [...new Set([...issue.assignees, ...assignable(call, call.body.assignees ?? [])])];
      return created(presentIssue(call.repo, issue));
    },
    "triage",
  ),
  route("GET ~/issues/{issue_number}/events", "issues|pull_requests:read", (call) =>
    paged(call, issueOf(call).events, (event) => presentEvent(call.repo, event)),
  ),
  route("GET ~/issues/events", "issues:read", (call) => {
    const { repo } = call;
    const events = repo.issues
      .flatMap((issue) => issue.events.map((event) => ({ issue, event })))
      .sort((a, b) => b.event.id - a.event.id);
    return paged(call, events, ({ issue, event }) => ({
      ...presentEvent(repo, event),
      issue: presentIssue(repo, issue),
    }));
  }),
  route("GET ~/issues/{issue_number}/timeline", "issues|pull_requests:read", timeline),
  ...relation("sub_issues", "subIssues", "sub_issue_id"),
  ...relation("dependencies/blocked_by", "blockedBy", "issue_id"),
];
