import { MINUTE } from "../../core/model/time.ts";
import { absentOn } from "./errors.ts";
import type { Repository } from "./repository.ts";

/** What a branch's rulesets demand. Plans without rulesets answer 403, and older servers 404. */
export async function rulesOf(
  repository: Repository,
  branch: string,
): Promise<{ checks: string[]; mergeQueue: boolean }> {
  const { client, rest, at, memory } = repository;
  const rules = memory.get("no rulesets")
    ? []
    : await client
        .list(rest.repos.getBranchRules, { ...at, branch }, (page) =>
          page.map((rule) => ({
            type: rule.type,
            checks: rule.type === "required_status_checks" ? (rule.parameters?.required_status_checks ?? []) : [],
          })),
        )
        .catch(absentOn(403, 404));
  if (!rules) memory.set("no rulesets", true, 10 * MINUTE);
  return {
    checks: rules?.flatMap(({ checks }) => checks.map(({ context }) => context)) ?? [],
    mergeQueue: rules?.some(({ type }) => type === "merge_queue") ?? false,
  };
}

/** From rulesets, and from classic protection, which the branch shows to those who may not read its settings. */
export async function requiredChecks(repository: Repository, branch: string): Promise<string[]> {
  const { client, rest, at } = repository;
  const [rules, classic] = await Promise.all([
    rulesOf(repository, branch),
    client.get(rest.repos.getBranch, { ...at, branch }, (data) => {
      const required = (data.protection as typeof data.protection | undefined)?.required_status_checks;
      if (!required || required.enforcement_level === "off") return [];
      return [
        ...required.contexts,
        ...((required.checks as typeof required.checks | undefined) ?? []).map(({ context }) => context),
      ];
    }),
  ]);
  return [...new Set([...classic, ...rules.checks])];
}
