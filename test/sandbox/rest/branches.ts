import { presentCommit, encodePath } from "../present/commits.ts";
import { found, ApiError, requireFields } from "../state/errors.ts";
import type { Repo } from "../state/model.ts";
import { branchNames, branchTip } from "../state/refs.ts";
import { requiredContexts, rulesetRules } from "../state/rules.ts";
import { byId, created, noContent, paged, route, type Call } from "./route.ts";

const SWITCHES = [
  "required_linear_history",
  "allow_force_pushes",
  "allow_deletions",
  "required_conversation_resolution",
];

const isProtected = (repo: Repo, branch: string) =>
  repo.protections.has(branch) || rulesetRules(repo, branch).length > 0;
const branchUrl = (repo: Repo, branch: string) => `${repo.url}/branches/${encodePath(branch)}`;
const branchOf = ({ repo, params }: Call) => found(branchTip(repo, params.branch), "Branch not found") && params.branch;

function requiredChecks(repo: Repo, branch: string) {
  const contexts = requiredContexts(repo.protections.get(branch)?.required_status_checks);
  return { contexts, checks: contexts.map((context) => ({ context, app_id: null })) };
}

function presentProtection(repo: Repo, branch: string) {
  const protection = found(repo.protections.get(branch), "Branch not protected");
  const { required_status_checks: checks, required_pull_request_reviews: reviews } = protection;
  const url = `${branchUrl(repo, branch)}/protection`;
  return {
    url,
    enforce_admins: { url, enabled: Boolean(protection.enforce_admins) },
    required_status_checks: checks
      ? { url, contexts_url: url, strict: Boolean(checks.strict), ...requiredChecks(repo, branch) }
      : undefined,
    required_pull_request_reviews: reviews
      ? { url, dismiss_stale_reviews: false, require_code_owner_reviews: false, ...reviews }
      : undefined,
    ...Object.fromEntries(SWITCHES.map((name) => [name, { enabled: Boolean(protection[name]) }])),
  };
}

const checksOf = (call: Call) =>
  found(presentProtection(call.repo, branchOf(call)).required_status_checks, "Required status checks not enabled");

const paidFor = (handle: (call: Call) => unknown) => (call: Call) => {
  if (!call.repo.quirks.freePlan) return handle(call);
  throw new ApiError(403, "Upgrade to GitHub Pro or make this repository public to enable this feature.");
};

export const branchRoutes = [
  route("GET ~/branches", "contents:read", (call) =>
    paged(call, branchNames(call.repo), (name) => {
      const sha = branchTip(call.repo, name);
      return { name, commit: { sha, url: `${call.repo.url}/commits/${sha}` }, protected: isProtected(call.repo, name) };
    }),
  ),

  route(
    "GET ~/branches/{branch}/protection",
    "administration:read",
    paidFor((call) => presentProtection(call.repo, branchOf(call))),
    "admin",
  ),
  route(
    "PUT ~/branches/{branch}/protection",
    "administration:write",
    paidFor((call) => {
      call.repo.protections.set(branchOf(call), call.body);
      return presentProtection(call.repo, branchOf(call));
    }),
    "admin",
  ),
  route(
    "DELETE ~/branches/{branch}/protection",
    "administration:write",
    (call) => found(call.repo.protections.delete(branchOf(call)), "Branch not protected") && noContent(),
    "admin",
  ),

  route("GET ~/branches/{branch}/protection/required_status_checks", "administration:read", checksOf, "admin"),
  route(
    "PATCH ~/branches/{branch}/protection/required_status_checks",
    "administration:write",
    (call) => {
      const { strict, contexts } = checksOf(call);
      call.repo.protections.get(branchOf(call)).required_status_checks = {
        strict,
        ...(!call.body.checks && { contexts }),
        ...call.body,
      };
      return checksOf(call);
    },
    "admin",
  ),

  // Anybody can see which checks a protected branch requires, but not its approvals or whether it must be current.
  route("GET ~/branches/{branch}", "contents:read", (call) => {
    const { repo } = call;
    const name = branchOf(call);
    const protection = repo.protections.get(name);
    const enforcement_level = !protection?.required_status_checks
      ? "off"
      : protection.enforce_admins
        ? "everyone"
        : "non_admins";
    return {
      name,
      commit: presentCommit(repo, branchTip(repo, name)),
      protected: isProtected(repo, name),
      protection: {
        enabled: Boolean(protection),
        required_status_checks: { enforcement_level, ...requiredChecks(repo, name) },
      },
      protection_url: `${branchUrl(repo, name)}/protection`,
      _links: { self: branchUrl(repo, name), html: `${repo.htmlUrl}/tree/${encodePath(name)}` },
    };
  }),

  route(
    "GET ~/rules/branches/{branch}",
    "metadata:read",
    paidFor((call) => paged(call, rulesetRules(call.repo, call.params.branch), (rule) => rule)),
  ),
  route(
    "GET ~/rulesets",
    "metadata:read",
    paidFor((call) => paged(call, call.repo.rulesets, (ruleset) => ruleset)),
  ),
  route("GET ~/rulesets/{ruleset_id}", "metadata:read", ({ repo, params }) => byId(repo.rulesets, params.ruleset_id)),
  route(
    "POST ~/rulesets",
    "administration:write",
    paidFor(({ hub, repo, body }) => {
      requireFields(body, "name", "enforcement");
      repo.rulesets.push({
        target: "branch",
        ...body,
        id: hub.nextId(),
        source_type: "Repository",
        source: repo.fullName,
      });
      return created(repo.rulesets.at(-1));
    }),
    "admin",
  ),
  route(
    "DELETE ~/rulesets/{ruleset_id}",
    "administration:write",
    ({ repo, params }) => {
      repo.rulesets.splice(repo.rulesets.indexOf(byId(repo.rulesets, params.ruleset_id)), 1);
      return noContent();
    },
    "admin",
  ),
];
