import { reconcile } from "../controller/reconcile.ts";
import type { Ledger } from "../core/model/ledger.ts";
import { MINUTE, SECOND } from "../core/model/time.ts";
import { NotYet } from "../adapters/github/errors.ts";
import { pushOrFetch } from "./git/remote.ts";
import type { LocalHost } from "./host.ts";
import type { LocalTask } from "./task.ts";

/** Nothing announces a change on GitHub, or an edit of `feedback.md`. */
const LOOK_EVERY = 3 * SECOND;
/** How long a merge that GitHub puts off is waited for, and for how long GitHub may be out of reach. */
const PATIENCE = 2 * MINUTE;

export const isDone = (ledger: Ledger | undefined): boolean =>
  ledger?.status === "ready" || ledger?.status === "merged";

/** Reconciles until only a person can move the work on, or it is done, or the user interrupts. */
export async function loop(host: LocalHost): Promise<void> {
  const { activity } = host.main;
  const pushed = new Map<LocalTask, string>();
  let reachedAt = Date.now();
  for (let last = false; !last;) {
    // After Ctrl-C, one more pass commits what the agents had done.
    last = activity.signal.aborted;
    if (last) await activity.halt();
    const times: number[] = [];
    for (const task of host.tasks) {
      try {
        if (hasTurn(task, host.tasks)) times.push(nextLook(task, (await reconcile(host, task.id)).wakeAt));
        reachedAt = Date.now();
      } catch (error) {
        if (!task.github || !isTemporary(error) || Date.now() - reachedAt > PATIENCE) throw error;
        times.push(Date.now() + LOOK_EVERY);
      }
      if (task.input.choices.git === "push" && !last) await pushGreen(task, pushed);
    }
    const next = Math.min(...times);
    if (last || (next === Infinity && !activity.busy && !activity.woken)) return;
    await activity.wait(Math.min(next - Date.now(), LOOK_EVERY));
  }
}

/** Tasks that commit to the same branch go one after another, and what is committed after one has finished is not its. */
function hasTurn(task: LocalTask, tasks: LocalTask[]): boolean {
  const isOver = ({ state, input }: LocalTask) =>
    isDone(state?.ledger) && input.messages.every(({ id }) => state?.dossier.heard.includes(id));
  return task.github !== undefined || task === tasks.find((other) => other.root === task.root && !isOver(other));
}

function nextLook({ state, github, input }: LocalTask, wakeAt = Infinity): number {
  const ledger = state?.ledger;
  if (ledger?.status === "running") return github ? Math.min(wakeAt, Date.now() + LOOK_EVERY) : wakeAt;
  if (ledger?.status !== "ready" || !github) return wakeAt;
  return input.choices.git === "pr-merge" && Date.now() - ledger.updatedAt < PATIENCE ? wakeAt : Infinity;
}

const isTemporary = (error: unknown) => error instanceof NotYet || ((error as { status?: number }).status ?? 0) >= 500;

/** Only what has passed leaves the machine. A push that fails is left for later, unless it is the last. */
async function pushGreen(task: LocalTask, pushed: Map<LocalTask, string>): Promise<void> {
  const { ledger } = task.state ?? {};
  const commit = isDone(ledger) ? ledger?.head?.sha : ledger?.green;
  if (!commit || commit === ledger?.start || commit === pushed.get(task)) return;
  const refspec = `${commit}:refs/heads/${task.branches.base}`;
  try {
    await pushOrFetch(task.root, "push", [task.remote ?? "origin", refspec]);
    pushed.set(task, commit);
  } catch (error) {
    if (!isDone(ledger)) return;
    const { message } = error as Error;
    throw new Error(`The work is done and committed here. ${message}\nMend that, then \`ralph resume\`.`, {
      cause: error,
    });
  }
}
