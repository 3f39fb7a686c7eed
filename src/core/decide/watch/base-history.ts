import type { Check } from "../../checks/check.ts";
import type { Watch } from "../../task/watch.ts";
import { MINUTE } from "../../time.ts";
import { checksOf, type DecisionContext } from "../context.ts";

/** How long a read of the base may still return a head from before the merge. */
const LAG = MINUTE;
/** How many of the base's latest commits are searched for a check's result. */
const MAX_COMMITS = 10;

/**
 * The head of the base just before the merge. GitHub does not say how a pull request was merged, and a merge queue has
 * a method of its own, so a rebase is known by the messages of the commits that it copied. It drops empty ones.
 */
export function commitBefore({ task, tip, fact }: DecisionContext, { commit }: Watch): string {
  const { onto } = task.merge;
  if (onto && fact("parent", commit) === onto) return onto;
  const own = fact("compare", commit, tip);
  const onBase = own.commits.length > 1 ? fact("compare", own.mergeBase, commit).commits : [];
  let copied = 0;
  for (const { message } of own.commits.toReversed()) {
    if (onBase.at(-1 - copied)?.message.trim() === message.trim()) copied++;
  }
  const first = onBase[onBase.length - copied]?.sha ?? commit;
  return fact("parent", first) ?? first;
}

export function baseHead({ branch, fact, now }: DecisionContext, { commit, since }: Watch): string {
  const { head } = branch.base;
  const lags = head !== commit && now < since + LAG && fact("compare", commit, head).mergeBase !== commit;
  return lags ? commit : head;
}

/** Several workflows may each have a job of this name. Undefined where none has passed or failed, or one is unfinished. */
export function resultOf(checks: Check[], name: string): "passed" | "failed" | undefined {
  const states = checks.flatMap((check) => (check.name === name && check.state !== "skipped" ? check.state : []));
  if (states.includes("failed")) return "failed";
  return states.length > 0 && states.every((state) => state === "passed") ? "passed" : undefined;
}

/** Those of these checks that have not passed on the base since the merge, less any that the settings now ignore. */
export function stillFailing(context: DecisionContext, watch: Watch, names: readonly string[]): string[] {
  const has = (checks: Check[], name: string) => checks.some((check) => check.name === name);
  const isIgnored = (name: string) =>
    has(context.fact("checks", watch.commit), name) && !has(checksOf(context, watch.commit), name);
  return names.filter((name) => !isIgnored(name) && !passesNow(context, watch, name));
}

/** The latest result counts. The head may have none: its run is unfinished, or a path filter left the check out. */
function passesNow(context: DecisionContext, watch: Watch, name: string): boolean {
  const head = baseHead(context, watch);
  let commit: string | undefined = head;
  for (let searched = 0; commit && searched < MAX_COMMITS; searched++) {
    const result = resultOf(checksOf(context, commit), name);
    if (result || commit === watch.commit) return result === "passed";
    commit = context.fact("parent", commit);
  }
  // The check seems to have been removed or renamed, so the others decide.
  const others = checksOf(context, head).filter(({ state }) => state !== "skipped");
  return others.length > 0 && others.every(({ state }) => state === "passed");
}
