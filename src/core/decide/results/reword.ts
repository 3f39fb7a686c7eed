import type { Result } from "../../formats/result.ts";
import { pullRequestTextOf } from "../../messages/pull-request-text.ts";
import { isList } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { pullRequestReworded, pullRequestTextWritten, rewordingDue } from "../../task/transitions/pull-request.ts";
import { isSame } from "../../task/transitions/transition.ts";
import { clip } from "../../text/sanitize.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import { meanwhile, perform, type Rule } from "../step.ts";

const MAX_TITLE = 200;
const MAX_DESCRIPTION = 8000;

export const keepText = ({ title, description }: Result, { namesList = false } = {}) =>
  title.trim() !== "" &&
  pullRequestTextWritten({
    title: clip(title.trim(), MAX_TITLE),
    description: clip(description.trim(), MAX_DESCRIPTION),
    ...(namesList && { listTitle: clip(title.trim(), MAX_TITLE) }),
  });

/**
 * The builder's words usually wait until the work is done, since an edit can restart CI. But a check may be failing on
 * them, so on a head that is not green they go on at once: before the commit, whose CI then sees them.
 */
export const rewordFirst =
  (run: Run, result: Result, { alone }: { alone: boolean }): Rule =>
  (context) => {
    const { task, branch, tip } = context;
    if (branch.pullRequest?.state !== "open" || branch.adopted || !task.branch.head) return undefined;
    const isGreen = task.branch.green === tip;
    if (task.branch.head.reworded?.iteration === run.iteration || (isGreen && !alone)) return undefined;
    const namesList = isList(task) && !isGreen && (alone || failsOnTitle(context));
    const edit: Rule = (written) => {
      if (!isOutdated(written)) return undefined;
      const open = alone ? checksOf(written, tip).filter(({ state }) => state !== "passed" && state !== "skipped") : [];
      return rewordingDue(run.iteration, open.map(({ id }) => id).slice(0, 50));
    };
    return [keepText(result, { namesList }), edit];
  };

/** Makes the edit that `rewordFirst` has called for. */
export const reword: Rule = (context) => {
  if (!context.task.branch.head?.reworded?.due || context.branch.pullRequest?.state !== "open") return undefined;
  const edit = perform({ kind: "reword", ...rewordingOf(context), why: "The agent has reworded the pull request." });
  return [meanwhile(edit), pullRequestReworded(context.now)];
};

export const isOutdated = (context: DecisionContext): boolean =>
  !isSame(pullRequestTextOf(context, "first"), pullRequestTextOf(context, "latest"));

export function rewordingOf(context: DecisionContext) {
  const [was, now] = [pullRequestTextOf(context, "first"), pullRequestTextOf(context, "latest")];
  return { title: { was: was.title, now: now.title }, description: { was: was.description, now: now.description } };
}

function failsOnTitle(context: DecisionContext): boolean {
  const failed = checksOf(context, context.tip).filter(({ state }) => state === "failed");
  const text = failed.length ? context.fact("digest", failed).text : "";
  return (
    /\b(?:pr|pull.request)\W+title|^title\b/im.test(text) || text.includes(pullRequestTextOf(context, "first").title)
  );
}
