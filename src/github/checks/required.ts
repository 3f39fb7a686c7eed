import { MINUTE } from "../../core/time.ts";
import { absentOn } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { Cache } from "../cache.ts";

const lacksRulesets = new Cache<void, true>({ ttl: 10 * MINUTE });

/** Plans without rulesets answer 403, and older servers 404. */
async function rulesetChecks({ client, rest, at, caches }: Repository, branch: string): Promise<string[]> {
  if (lacksRulesets.get(caches)) return [];
  const byRule = await client
    .list(rest.repos.getBranchRules, { ...at, branch }, (page) =>
      page.map((rule) =>
        rule.type === "required_status_checks" ? (rule.parameters?.required_status_checks ?? []) : [],
      ),
    )
    .catch(absentOn(403, 404));
  if (!byRule) lacksRulesets.set(caches, undefined, true);
  return byRule?.flat().map(({ context }) => context) ?? [];
}

/** From rulesets, and from classic protection, which the branch shows to those who may not read its settings. */
export async function requiredChecks(repository: Repository, branch: string): Promise<string[]> {
  const { client, rest, at } = repository;
  const [ruled, classic] = await Promise.all([
    rulesetChecks(repository, branch),
    client.get(rest.repos.getBranch, { ...at, branch }, (data) => {
      const required = (data.protection as typeof data.protection | undefined)?.required_status_checks;
      if (!required || required.enforcement_level === "off") return [];
      const checks = (required.checks as typeof required.checks | undefined) ?? [];
      return [...required.contexts, ...checks.map(({ context }) => context)];
    }),
  ]);
  return [...new Set([...classic, ...ruled])];
}
