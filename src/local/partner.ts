import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "../core/task/task.ts";
import { taskStopped } from "../core/task/transitions/lifecycle.ts";
import { applyTransition } from "../core/task/transitions/transition.ts";
import { SECOND } from "../core/time.ts";
import { headOf } from "./git/checkout.ts";
import { folderOf, PLACES } from "./state/folder.ts";
import { isBacklog } from "./state/input.ts";
import { lockHolder, tryLock } from "./state/lock.ts";
import { earlierTasks, peekAt } from "./state/record.ts";
import type { LocalTask } from "./task.ts";

const LOCK_PATIENCE = 2 * SECOND;

/** The tasks in the checkout's other folders, and whether each is being run. */
const tasksBeside = ({ root, gitDir, place }: LocalTask) =>
  PLACES.filter((other) => other !== place).flatMap((other) => {
    const state = peekAt(folderOf(root, other));
    return state ? { state, isLive: lockHolder(gitDir, other) !== undefined } : [];
  });

/** Whether a commit on top of `sha` would void a review that the task pays for, or be blamed for the task's failure. */
function needsBranch(task: Task | undefined, sha: string | undefined): boolean {
  if (!task || task.branch.head?.sha !== sha) return false;
  const { head, work, green } = task.branch;
  const isRejected = green !== sha || task.items.some(({ unanswered }) => unanswered);
  const isUnsettled = work.kind === "verifying" || (work.kind === "unfinished" && isRejected);
  return (isUnsettled && head?.iteration !== undefined) || task.runs.some(({ role }) => role === "reviewer");
}

/** Whether it is the turn of the run beside this one. When both need the branch, neither waits. */
export async function partnerHoldsBranch(task: LocalTask): Promise<boolean> {
  const partner = task.github ? undefined : tasksBeside(task).find(({ isLive }) => isLive)?.state;
  if (!partner) return false;
  const sha = await headOf(task, task.branches.base);
  return needsBranch(partner, sha) && !needsBranch(task.state, sha);
}

/**
 * Runs `action` unless it is the other run's turn. The lock keeps that run from deciding between a commit and the
 * record that tells of it. After Ctrl-C the work so far is committed whoever needs the branch.
 */
export async function inTurn<T>(task: LocalTask, action: () => Promise<T>): Promise<T | undefined> {
  const { choices } = task.input;
  if (choices.mode !== "research" && !isBacklog(choices)) return action();
  for (const until = Date.now() + LOCK_PATIENCE; Date.now() < until; await sleep(20)) {
    const release = tryLock(task.gitDir, "turn");
    if (typeof release === "number") continue;
    try {
      return !task.activity.signal.aborted && (await partnerHoldsBranch(task)) ? undefined : await action();
    } finally {
      release();
    }
  }
}

/** The checkout's other tasks. They take no slot, but what they spent or have reserved counts towards the day's budget. */
export function peersOf(task: LocalTask): Task[] {
  const earlier = PLACES.flatMap((place) => earlierTasks(folderOf(task.root, place)));
  return [...tasksBeside(task), ...earlier.map((state) => ({ state, isLive: false }))].map(({ state, isLive }) => ({
    ...applyTransition(state, taskStopped("command")),
    runs: isLive ? state.runs : [],
  }));
}
