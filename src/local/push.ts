import { mergeOrderOf } from "../core/decide/merge/merge-order.ts";
import { nameOf } from "../core/task/names.ts";
import { descends } from "./git/compare.ts";
import { push } from "./git/remote.ts";
import type { LocalHost } from "./host.ts";
import { saveInput } from "./state/input.ts";
import { isDone, lastIn, type LocalTask, spansRepositories } from "./task.ts";

/** The commit that `--git push` has yet to send. Only what has passed leaves the machine. */
export function unpushed(task: LocalTask, tasks: LocalTask[]): string | undefined {
  const { state, input } = task;
  // A later task on the same branch takes this one's commits along.
  if (input.choices.git !== "push" || task !== lastIn(task.root, tasks)) return undefined;
  const commit = isDone(state) ? state?.branch.head?.sha : state?.branch.green;
  return commit === state?.branch.start || commit === input.pushed ? undefined : commit;
}

/** The user may have pushed a commit by hand. */
export async function notePushed({ tasks }: LocalHost): Promise<void> {
  for (const task of tasks) {
    const [commit, tracking] = [unpushed(task, tasks), `refs/remotes/${task.remote}/${task.branches.base}`];
    if (commit && (await descends(task.root, tracking, commit))) markPushed(task, commit);
  }
}

/** One repository is pushed whenever it is green, and several once all are done. Only the last push has to succeed. */
export async function pushGreen({ main, tasks }: LocalHost): Promise<void> {
  const allDone = tasks.every(({ state }) => isDone(state));
  if (!main.state || (spansRepositories(main.state) && !allDone)) return;
  const order = mergeOrderOf(main.state).map(nameOf);
  const due = tasks
    .toSorted((a, b) => order.indexOf(nameOf(a.id)) - order.indexOf(nameOf(b.id)))
    .flatMap((task) => {
      const commit = unpushed(task, tasks);
      return commit ? { task, commit } : [];
    });
  // Git cannot push to several remotes at once. A dry run finds one that is out of reach or has moved on.
  for (const flags of due.length > 1 ? [["--dry-run"], []] : [[]]) {
    for (const { task, commit } of due) {
      try {
        await push(task, `${commit}:refs/heads/${task.branches.base}`, ...flags);
      } catch (error) {
        if (!allDone) return;
        const where = tasks.length > 1 ? `. In ${task.name}:` : " here.";
        const text = `The work is done and committed${where} ${(error as Error).message}`;
        throw new Error(`${text}\nFix that, then \`ralph resume\`.`, { cause: error });
      }
      if (!flags.length) markPushed(task, commit);
    }
  }
}

function markPushed({ folder, input }: LocalTask, commit: string): void {
  input.pushed = commit;
  saveInput(folder, input);
}
