import type { Change, Publication } from "../../formats/change.ts";
import { pullRequestTextOf } from "../../messages/pull-request-text.ts";
import type { Run } from "../../task/run.ts";
import { subjectIn } from "../../text/commit-style.ts";
import { sanitizePlain } from "../../text/sanitize.ts";
import type { DecisionContext } from "../context.ts";
import { perform, type Rule } from "../step.ts";

/** The commits that Ralph makes on its own account, by the word in their `Ralph-Chore` trailer. */
const CHORES = {
  nudge: "Run CI now that this is no longer a draft",
  reworded: "Run CI on the new title and description",
  ticks: "Tick the finished tasks",
  restore: "Restore the last green tree",
};
type Chore = keyof typeof CHORES;

const hasTrailer = (message: string, trailer: string) => message.split("\n").includes(trailer);

export const prefetchStyle = ({ task, prefetch }: DecisionContext) => prefetch("commitStyle", task.branch.start);

/** No agent can reword a commit, so one that a linter turns down would keep the branch red for good. */
const subjectOf = (context: DecisionContext, text: string) =>
  subjectIn(context.fact("commitStyle", context.task.branch.start), text, pullRequestTextOf(context, "latest").title);

/** Git's own words, which linters let through. */
export const mergeTitle = ({ branch }: DecisionContext): string =>
  `Merge branch '${branch.base.name}' into ${branch.name}`;

export function iterationMessage(context: DecisionContext, run: Run, title: string): string {
  const line = sanitizePlain(title.trim().split("\n", 1)[0] ?? "", 200);
  const subject = subjectOf(context, line || `Iteration ${run.iteration}`);
  return `${subject}\n\nRalph-Iteration: ${run.iteration}\nRalph-Order: ${run.nonce}`;
}

/** A merged base may bring other tasks' iterations with it, so it is the nonce that identifies a run's commit. */
export const isCommitOf = (message: string, run: Run): boolean => hasTrailer(message, `Ralph-Order: ${run.nonce}`);

export const choreIn = (message: string): Chore | undefined =>
  (Object.keys(CHORES) as Chore[]).find((chore) => hasTrailer(message, `Ralph-Chore: ${chore}`));

export const publish =
  (why: string, commit: Pick<Publication, "parents" | "treeOf" | "changes" | "message">): Rule =>
  ({ task: { branch }, settings }) =>
    perform({
      kind: "publish",
      why,
      publication: { ...commit, branch: branch.name, expected: branch.head?.sha, signoff: settings.pr.signoff },
    });

export const commitChore =
  (chore: Chore, treeOf?: string, changes: Change[] = []): Rule =>
  (context) =>
    publish(`${CHORES[chore]}.`, {
      parents: [context.tip],
      treeOf: treeOf ?? context.tip,
      changes,
      message: `${subjectOf(context, CHORES[chore])}\n\nRalph-Chore: ${chore}`,
    });

/** Merges the base into the branch. The message is left to GitHub unless the repository has a convention. */
export const updateBranch =
  (why: string): Rule =>
  (context) => {
    const message = subjectOf(context, mergeTitle(context));
    const commit = message.startsWith("Merge ") ? undefined : { message, signoff: context.settings.pr.signoff };
    return perform({ kind: "update", head: context.tip, commit, why });
  };
