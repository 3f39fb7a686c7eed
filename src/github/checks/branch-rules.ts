import { MINUTE } from "../../core/time.ts";
import { Cache } from "../cache.ts";
import { absentOn } from "../http/errors.ts";
import type { Repository } from "../repository.ts";

interface Rule {
  checks: string[];
  /** A push may cost the pull request an approval. */
  dismisses: boolean;
}

const lacksRulesets = new Cache<void, true>({ ttl: 10 * MINUTE });

/** Plans without rulesets answer 403, and older servers 404. */
async function rulesetRules({ client, rest, at, caches }: Repository, branch: string): Promise<Rule[]> {
  if (lacksRulesets.get(caches)) return [];
  const rules = await client
    .list(rest.repos.getBranchRules, { ...at, branch }, (page) =>
      page.map((rule) => {
        const checks = rule.type === "required_status_checks" ? rule.parameters?.required_status_checks : undefined;
        const reviews = rule.type === "pull_request" ? rule.parameters : undefined;
        return {
          checks: checks?.map(({ context }) => context) ?? [],
          dismisses: Boolean(reviews?.dismiss_stale_reviews_on_push || reviews?.require_last_push_approval),
        };
      }),
    )
    .catch(absentOn(403, 404));
  if (!rules) lacksRulesets.set(caches, undefined, true);
  return rules ?? [];
}

/** Those who may not read classic protection's settings are shown its checks, and nothing of its reviews. */
const classicRule = ({ client, rest, at }: Repository, branch: string): Promise<Rule> =>
  client.get(rest.repos.getBranch, { ...at, branch }, (data) => {
    const protection = data.protection as typeof data.protection | undefined;
    const required = protection?.required_status_checks;
    const dismisses = protection?.enabled === true;
    if (!required || required.enforcement_level === "off") return { checks: [], dismisses };
    const checks = (required.checks as typeof required.checks | undefined) ?? [];
    return { checks: [...required.contexts, ...checks.map(({ context }) => context)], dismisses };
  });

const rulesOf = async (repository: Repository, branch: string): Promise<Rule[]> =>
  (await Promise.all([classicRule(repository, branch), rulesetRules(repository, branch)])).flat();

export const requiredChecks = async (repository: Repository, branch: string): Promise<string[]> => [
  ...new Set((await rulesOf(repository, branch)).flatMap(({ checks }) => checks)),
];

export const dismissesApprovals = async (repository: Repository, branch: string): Promise<boolean> =>
  (await rulesOf(repository, branch)).some(({ dismisses }) => dismisses);
