import { reconcile } from "../controller/reconcile.ts";
import { statusOf } from "../core/task/status.ts";
import type { Task } from "../core/task/task.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { NotYet } from "../github/http/errors.ts";
import { GitIsBusy } from "./errors.ts";
import { descends } from "./git/compare.ts";
import { push } from "./git/remote.ts";
import type { LocalHost } from "./host.ts";
import { saveInput } from "./state/input.ts";
import type { LocalTask } from "./task.ts";

/** Nothing announces a change on GitHub, or an edit of `feedback.md`. */
const POLL_INTERVAL = 3 * SECOND;
/** How long a merge that GitHub puts off is waited for, and for how long GitHub may be out of reach. */
const WAIT_FOR_GITHUB = 2 * MINUTE;
/** How long the user's own rebase or merge is waited for. With nobody at a terminal, the run soon ends as waiting. */
const WAIT_FOR_GIT = process.stdin.isTTY ? Infinity : 20 * SECOND;

export const isDone = (task: Task | undefined): boolean => task?.stage === "ready" || task?.lifecycle.kind === "merged";

/** Reconciles until only a person can move the work on, or it is done, or the user interrupts. */
export async function loop(host: LocalHost): Promise<void> {
  const { activity } = host.main;
  for (const task of host.tasks) await notePushed(task);
  let reachedAt = Date.now();
  let busySince: number | undefined;
  for (let last = false; !last;) {
    // After Ctrl-C, one more pass commits what the agents had done.
    last = activity.signal.aborted;
    if (last) await activity.halt();
    const times: number[] = [];
    let isBusy = false;
    for (const task of host.tasks) {
      try {
        if (isNext(task, host.tasks)) times.push(nextPassAt(task, (await reconcile(host, task.id)).wakeAt));
        reachedAt = Date.now();
      } catch (error) {
        if (error instanceof GitIsBusy) {
          if (busySince === undefined) task.emit({ kind: "reply", text: error.message });
          if (Date.now() - (busySince ??= Date.now()) > WAIT_FOR_GIT) throw error;
          isBusy = true;
        } else if (!task.github || !isTemporary(error) || Date.now() - reachedAt > WAIT_FOR_GITHUB) throw error;
        times.push(Date.now() + (isBusy ? SECOND : POLL_INTERVAL));
      }
      if (!last) await pushGreen(task);
    }
    if (!isBusy) busySince = undefined;
    const next = Math.min(...times);
    if (last || (next === Infinity && !activity.busy && !activity.woken)) return;
    await activity.wait(Math.min(next - Date.now(), POLL_INTERVAL));
  }
}

/** Tasks that commit to the same branch go one after another, and what is committed after one has finished is not its. */
function isNext(task: LocalTask, tasks: LocalTask[]): boolean {
  const isHandled = ({ state, input }: LocalTask) =>
    input.messages.every(({ id }) => state?.handledComments.includes(id));
  // Until its push succeeds a task follows the branch, which the user may have to rebase for that.
  const isOver = (one: LocalTask) => isDone(one.state) && isHandled(one) && !unpushed(one);
  return task.github !== undefined || task === tasks.find((other) => other.root === task.root && !isOver(other));
}

function nextPassAt({ state, github, input }: LocalTask, wakeAt = Infinity): number {
  if (!state) return wakeAt;
  if (statusOf(state) === "running") return github ? Math.min(wakeAt, Date.now() + POLL_INTERVAL) : wakeAt;
  if (state.stage !== "ready" || !github) return wakeAt;
  return input.choices.git === "pr-merge" && Date.now() - state.updatedAt < WAIT_FOR_GITHUB ? wakeAt : Infinity;
}

const isTemporary = (error: unknown) => error instanceof NotYet || ((error as { status?: number }).status ?? 0) >= 500;

/** The commit that `--git push` has yet to send. Only what has passed leaves the machine. */
function unpushed({ state, input }: LocalTask): string | undefined {
  const commit = isDone(state) ? state?.branch.head?.sha : state?.branch.green;
  return input.choices.git !== "push" || commit === state?.branch.start || commit === input.pushed ? undefined : commit;
}

/** The user may have pushed the commit by hand. */
async function notePushed(task: LocalTask): Promise<void> {
  const [commit, tracking] = [unpushed(task), `refs/remotes/${task.remote}/${task.branches.base}`];
  if (commit && (await descends(task.root, tracking, commit))) task.input.pushed = commit;
}

/** A push that fails is left for later, unless it is the last. */
async function pushGreen(task: LocalTask): Promise<void> {
  const commit = unpushed(task);
  if (!commit) return;
  try {
    await push(task, `${commit}:refs/heads/${task.branches.base}`);
    task.input.pushed = commit;
    saveInput(task.folder, task.input);
  } catch (error) {
    if (!isDone(task.state)) return;
    const { message } = error as Error;
    throw new Error(`The work is done and committed here. ${message}\nFix that, then \`ralph resume\`.`, {
      cause: error,
    });
  }
}
