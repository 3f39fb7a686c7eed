import { choicesIn } from "../../settings/choice-line.ts";
import { withChoices } from "../../settings/choices.ts";
import type { BlockCause } from "../../task/causes.ts";
import { hasBegun } from "../../task/queries.ts";
import { hasEnded, isActive } from "../../task/status.ts";
import { baseChanged, choicesRead } from "../../task/transitions/base.ts";
import { branchRead } from "../../task/transitions/branch.ts";
import { isSame } from "../../task/transitions/transition.ts";
import type { DecisionContext } from "../context.ts";
import { block } from "../say.ts";
import type { Rule } from "../step.ts";
import { MAX_TASK_TEXT } from "./read-text.ts";

/** A task's choices, and the `base` setting, count until its work begins. On a laptop, flags and the checkout choose. */
export const readChoices: Rule = ({ task, branch, host, settings, snapshot, now }) => {
  if (hasBegun(task) || host.local) return undefined;
  const { text = "" } = task;
  // A linked task's text is a planner's.
  const { base = settings.base, ...own } = task.origin?.parent || text.length > MAX_TASK_TEXT ? {} : choicesIn(text);
  const choices = Object.keys(own).length ? own : undefined;
  if (!isSame(choices, task.choices)) return choicesRead(choices);
  if (branch.pullRequest) return undefined;
  const chosen = base && base !== snapshot.branch.base.name ? base : undefined;
  if (chosen !== task.base) return baseChanged(chosen);
  // A branch that somebody had already made was first read against the default branch.
  const isMisread = task.base && task.branch.head && task.branch.start !== branch.base.head;
  return isMisread ? branchRead(branch.name, branch.base.head, branch.head, now) : undefined;
};

/** A pull request's own base has the last word, so a person can change it there. */
export const followBase: Rule = ({ task, branch: { base, pullRequest } }) =>
  pullRequest && !hasEnded(task) && baseChanged(base.isOther ? base.name : undefined);

/** The settings and the base as this task has them. A base that is missing stays at the commit that was last seen. */
export function applyChoices(context: DecisionContext): DecisionContext {
  const { task, snapshot, fact } = context;
  const name = snapshot.branch.pullRequest ? undefined : task.base;
  const base = name ? { name, head: fact("head", name) ?? task.branch.start } : snapshot.branch.base;
  const settings = withChoices(snapshot.settings.settings, task.choices);
  return { ...context, settings, branch: { ...snapshot.branch, base } };
}

export function faultInChoices({ task, branch, fact }: DecisionContext): BlockCause | undefined {
  if (task.choices?.problem) return { kind: "bad-choices", message: task.choices.problem };
  const isMissing = !branch.pullRequest && task.base && (task.base === branch.name || !fact("head", task.base));
  return isMissing ? { kind: "no-base" } : undefined;
}

export const blockOnChoices: Rule = (context) => {
  const cause = isActive(context.task) && faultInChoices(context);
  return cause && block(cause);
};
