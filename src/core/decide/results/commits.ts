import type { Change, Publication } from "../../formats/change.ts";
import type { Run } from "../../task/run.ts";
import { sanitizePlain } from "../../text/sanitize.ts";
import { perform, type Rule } from "../step.ts";

/** The commits that Ralph makes on its own account, by the word in their `Ralph-Chore` trailer. */
const CHORES = {
  nudge: "Run CI now that this is no longer a draft",
  ticks: "Tick the finished tasks",
  restore: "Restore the last green tree",
};
type Chore = keyof typeof CHORES;

const hasTrailer = (message: string, trailer: string) => message.split("\n").includes(trailer);

export function iterationMessage(run: Run, title: string): string {
  const subject = sanitizePlain(title.trim().split("\n", 1)[0] ?? "", 72) || `Iteration ${run.iteration}`;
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
  ({ tip }) =>
    publish(`${CHORES[chore]}.`, {
      parents: [tip],
      treeOf: treeOf ?? tip,
      changes,
      message: `${CHORES[chore]}\n\nRalph-Chore: ${chore}`,
    });
