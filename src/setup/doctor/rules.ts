import type { Settings } from "../../core/settings/settings.ts";
import { plural } from "../../core/messages/format.ts";
import { SAMPLE_BRANCH } from "../../core/ci-workflows/triggers.ts";
import { ignoreHidden, type Remote, type Repository } from "../github/remote.ts";
import { error, note, warning, type Findings } from "./finding.ts";

/** Rules that stop a new branch from being made, or from taking one unchecked commit after another. */
const BLOCKING_RULES = new Set([
  "creation",
  "update",
  "pull_request",
  "required_status_checks",
  "required_deployments",
  "merge_queue",
]);
const ALLOWED_BY = { squash: "allow_squash_merge", merge: "allow_merge_commit", rebase: "allow_rebase_merge" } as const;

/** What the rulesets and the classic protection demand, as far as the token can see. */
export interface BranchRules {
  onRalphsBranches: string[];
  signatures: boolean;
  approvals: number;
  checks: string[];
  mergeMethods: string[];
}

export async function readBranchRules(
  { github, at }: Remote,
  repository: Repository,
  base: string,
): Promise<BranchRules> {
  const { repos } = github.rest;
  const rulesOf = async (branch: string) =>
    (await github.paginate(repos.getBranchRules, { ...at, branch }).catch(ignoreHidden)) ?? [];
  const [ours, rules, classic] = await Promise.all([
    rulesOf(SAMPLE_BRANCH),
    rulesOf(base),
    repos.getBranchProtection({ ...at, branch: base }).then(({ data }) => data, ignoreHidden),
  ]);
  const reviews = rules.flatMap((rule) => (rule.type === "pull_request" && rule.parameters) || []);
  const allReviews = [...reviews, classic?.required_pull_request_reviews];
  const checks = rules.flatMap(
    (rule) => (rule.type === "required_status_checks" && rule.parameters?.required_status_checks) || [],
  );
  const linear =
    classic?.required_linear_history?.enabled || rules.some(({ type }) => type === "required_linear_history");
  const methods = (["squash", "merge", "rebase"] as const).filter((method) => repository[ALLOWED_BY[method]] !== false);
  const ruledIn = (method: string) =>
    reviews.every((rule) => (rule.allowed_merge_methods as string[] | undefined)?.includes(method) ?? true);
  return {
    onRalphsBranches: [...new Set(ours.map(({ type }) => type).filter((type) => BLOCKING_RULES.has(type)))],
    signatures:
      classic?.required_signatures?.enabled || [...ours, ...rules].some(({ type }) => type === "required_signatures"),
    approvals: Math.max(0, ...allReviews.map((rule) => rule?.required_approving_review_count ?? 0)),
    checks: [...checks.map(({ context }) => context), ...(classic?.required_status_checks?.contexts ?? [])],
    mergeMethods: methods.filter((method) => ruledIn(method) && !(linear && method === "merge")),
  };
}

export function* checkRules(
  branchRules: BranchRules,
  settings: Settings,
  writer: "app" | "token" | undefined,
): Findings {
  const { onRalphsBranches, signatures, approvals, checks, mergeMethods } = branchRules;
  if (onRalphsBranches.length > 0) {
    const text = `A ruleset puts ${onRalphsBranches.join(", ")} on Ralph's branches, so it cannot push unless it may bypass that.`;
    yield error("rules-branch", text, "Exclude ralph/** from that ruleset.");
  }
  if (signatures && writer === "token") {
    const text = "Commits must be signed, and those made with a personal token are not.";
    yield error("rules-signatures", text, "Use an App: run `ralph setup --register-app`.");
  }
  if (mergeMethods.length > 0 && !mergeMethods.includes(settings.mergeMethod)) {
    const level = settings.autoMerge ? error : warning;
    const text = `The repository does not allow ${settings.mergeMethod} merges, so Ralph cannot merge.`;
    yield level("merge-method", text, `Set \`mergeMethod: ${mergeMethods[0]}\`.`);
  }
  for (const name of settings.ci.ignore.filter((name) => checks.includes(name))) {
    const text = `The branch's rules require ${name}, which \`ci.ignore\` lists.`;
    yield warning("rules-ignored", text, "Take it out, or move it to `ci.human`.");
  }
  if (approvals > 0)
    yield note("rules-approvals", `A merge needs ${plural(approvals, "approval")}, and auto-merge waits for that.`);
}
