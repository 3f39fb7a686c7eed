import { reconcile } from "../controller/reconcile.ts";
import { holdOf } from "../core/task/queries.ts";
import { statusOf } from "../core/task/status.ts";
import { mergePossible } from "../core/task/transitions/pull-request.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { NotYet } from "../github/http/errors.ts";
import { GitIsBusy } from "./errors.ts";
import type { LocalHost } from "./host.ts";
import { inTurn } from "./partner.ts";
import { notePushed, pushGreen, unpushed } from "./push.ts";
import { isDone, type LocalTask } from "./task.ts";

/** Nothing announces a change on GitHub, or an edit of `feedback.md`. */
const POLL_INTERVAL = 3 * SECOND;
/** How long a merge that GitHub puts off is waited for, and for how long GitHub may be out of reach. */
const WAIT_FOR_GITHUB = 2 * MINUTE;
/** How long the user's own rebase or merge is waited for. With nobody at a terminal, the run soon ends as waiting. */
const WAIT_FOR_GIT = process.stdin.isTTY ? Infinity : 20 * SECOND;

const NOT_OUR_TURN = "Waiting for the run beside this one to be done with the branch.";

/** Reconciles until only a person can move the work on, or it is done, or the user interrupts. */
export async function loop(host: LocalHost): Promise<void> {
  const { activity } = host.main;
  await notePushed(host);
  // A pull request that could merge when Ralph last looked may have changed since, and the others go by its word.
  for (const task of host.tasks)
    if (task.state?.merge.possible) await host.record(task, task.state, mergePossible(false));
  let reachedAt = Date.now();
  let hasSaidWhy = false;
  const pass = async (task: LocalTask) => {
    const outcome = await inTurn(task, () => reconcile(host, task.id));
    if (!outcome && !hasSaidWhy && !activity.busy) task.emit({ kind: "reply", text: NOT_OUR_TURN });
    hasSaidWhy = !outcome && (hasSaidWhy || !activity.busy);
    return outcome ? nextPassAt(task, outcome.wakeAt) : Date.now() + SECOND / 2;
  };
  let busySince: number | undefined;
  for (let last = false; !last;) {
    // After Ctrl-C, one more pass commits what the agents had done.
    last = activity.signal.aborted;
    if (last) await activity.halt();
    const times: number[] = [];
    let isBusy = false;
    for (const task of host.tasks) {
      try {
        if (isNext(task, host.tasks)) times.push(await pass(task));
        reachedAt = Date.now();
      } catch (error) {
        if (error instanceof GitIsBusy) {
          if (busySince === undefined) task.emit({ kind: "reply", text: error.message });
          if (Date.now() - (busySince ??= Date.now()) > WAIT_FOR_GIT) throw error;
          isBusy = true;
        } else if (!task.github || !isTemporary(error) || Date.now() - reachedAt > WAIT_FOR_GITHUB) throw error;
        times.push(Date.now() + (isBusy ? SECOND : POLL_INTERVAL));
      }
    }
    if (!last) await pushGreen(host);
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
  const isOver = (one: LocalTask) => isDone(one.state) && isHandled(one) && !unpushed(one, tasks);
  return task.github !== undefined || task === tasks.find((other) => other.root === task.root && !isOver(other));
}

function nextPassAt({ state, github, input }: LocalTask, wakeAt = Infinity): number {
  if (!state) return wakeAt;
  if (statusOf(state) === "running") return github ? Math.min(wakeAt, Date.now() + POLL_INTERVAL) : wakeAt;
  // The run beside this one has reserved the day's budget.
  if (holdOf(state, "slot")) return Date.now() + POLL_INTERVAL;
  if (state.stage !== "ready" || !github) return wakeAt;
  return input.choices.git === "pr-merge" && Date.now() - state.updatedAt < WAIT_FOR_GITHUB ? wakeAt : Infinity;
}

export const isTemporary = (error: unknown) =>
  error instanceof NotYet || ((error as { status?: number }).status ?? 0) >= 500;
