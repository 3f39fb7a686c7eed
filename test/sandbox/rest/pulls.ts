import { mergeBase } from "../git/commits.ts";
import { diffText } from "../git/diff.ts";
import { presentAccount } from "../present/accounts.ts";
import { presentCommit, presentFile } from "../present/commits.ts";
import { commitsOf, filesOf, presentListedPull, presentPull } from "../present/pulls.ts";
import { requireRole } from "../state/access.ts";
import { invalid, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import { announceIssue, editIssue, setState } from "../state/issues.ts";
import { branchTip } from "../state/refs.ts";
import { openPull } from "../state/pulls.ts";
import { created, paged, pullOf, raw, route, sifted, type Call } from "./route.ts";

const [READ, WRITE] = ["pull_requests:read", "pull_requests:write"] as const;
const MOST_FILES = 3000;
const MOST_COMMITS = 250;

function listPulls(call: Call) {
  const { repo, query } = call;
  const { state = "open", head, base } = query;
  const pulls = repo.issues.filter(
    ({ pull, ...issue }) =>
      pull &&
      (state === "all" || issue.state === state) &&
      // A `head` that lacks its owner is ignored.
      (!head?.includes(":") || head.replace(`${repo.owner.login}:`, "") === pull.head) &&
      (!base || base === pull.base),
  );
  return paged(call, sifted(query, pulls, query.sort === "updated" ? "asc" : "desc"), (issue) =>
    presentListedPull(repo, issue),
  );
}

function updatePull(call: Call) {
  const { repo, actor, body } = call;
  const issue = pullOf(call);
  if (issue.author.account !== actor.account) requireRole(repo, actor, "write");
  if (body.state) requireOneOf(body.state, ["open", "closed"]);
  if (body.base && !branchTip(repo, body.base)) throw invalid("PullRequest", { field: "base", code: "invalid" });
  editIssue(repo, actor, issue, body);
  if (body.base && body.base !== issue.pull.base) {
    const changes = { base: { ref: { from: issue.pull.base }, sha: { from: issue.pull.baseSha } } };
    Object.assign(issue.pull, { base: body.base, baseSha: branchTip(repo, body.base) });
    announceIssue(repo, actor, issue, "edited", { changes });
  }
  if (body.state) setState(repo, actor, issue, body.state);
  return presentPull(repo, issue);
}

function requestReviewers(call: Call) {
  const { hub, repo, actor, body } = call;
  const issue = pullOf(call);
  const logins: string[] = body.reviewers ?? [];
  if (logins.includes(issue.author.account.login))
    throw new ApiError(422, "Review cannot be requested from pull request author.");
  if (logins.some((login) => !repo.roles.has(login))) {
    throw new ApiError(
      422,
      `Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the ${repo.fullName} repository.`,
    );
  }
  // A token with a list of permissions cannot see a team without the organisation's Members permission.
  if (body.team_reviewers?.length && actor.permissions && !actor.permissions.members)
    throw new ApiError(422, "Validation Failed", {
      errors: ["Could not resolve to a node with the global id of 'T_1'."],
    });
  for (const account of logins.map((login) => hub.account(login))) {
    if (issue.pull.requestedReviewers.includes(account)) continue;
    issue.pull.requestedReviewers.push(account);
    announceIssue(repo, actor, issue, "review_requested", { requested_reviewer: presentAccount(account) });
  }
  return created(presentListedPull(repo, issue));
}

export const pullRoutes = [
  route("GET ~/pulls", READ, listPulls),
  route(
    "POST ~/pulls",
    WRITE,
    ({ repo, actor, body }) => {
      requireFields(body, "title", "head", "base");
      return created(presentPull(repo, openPull(repo, actor, body)));
    },
    "read",
  ),
  route("GET ~/pulls/{pull_number}", "pull_requests|contents:read", (call) => {
    const { git } = call.repo;
    const { baseSha, headSha } = pullOf(call).pull;
    return call.accept.includes("diff")
      ? raw(diffText(git, mergeBase(git, baseSha, headSha), headSha))
      : presentPull(call.repo, pullOf(call));
  }),
  route("PATCH ~/pulls/{pull_number}", WRITE, updatePull, "read"),
  route("GET ~/pulls/{pull_number}/files", READ, (call) => {
    const { pull } = pullOf(call);
    return paged(call, filesOf(call.repo, pull).slice(0, MOST_FILES), (file) =>
      presentFile(call.repo, pull.headSha, file),
    );
  }),
  route("GET ~/pulls/{pull_number}/commits", READ, (call) =>
    paged(call, commitsOf(call.repo, pullOf(call).pull).slice(0, MOST_COMMITS), (sha) => presentCommit(call.repo, sha)),
  ),
  route("GET ~/pulls/{pull_number}/requested_reviewers", READ, (call) => ({
    users: pullOf(call).pull.requestedReviewers.map(presentAccount),
    teams: [],
  })),
  route("POST ~/pulls/{pull_number}/requested_reviewers", WRITE, requestReviewers, "triage"),
];
