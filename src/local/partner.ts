import { statusOf } from "../core/task/status.ts";
import type { Task } from "../core/task/task.ts";
import { taskStopped } from "../core/task/transitions/lifecycle.ts";
import { applyTransition } from "../core/task/transitions/transition.ts";
import { headOf } from "./git/checkout.ts";
import { folderOf, PLACES } from "./state/folder.ts";
import { lockHolder } from "./state/lock.ts";
import { earlierTasks, peekAt } from "./state/record.ts";
import type { LocalTask } from "./task.ts";

/** The tasks in the checkout's other folders, and whether each is being run. */
const tasksBeside = ({ root, gitDir, place }: LocalTask) =>
  PLACES.filter((other) => other !== place).flatMap((other) => {
    const state = peekAt(folderOf(root, other));
    return state ? { state, isLive: lockHolder(gitDir, other) !== undefined } : [];
  });

/**
 * Whether the branch ends in a commit of the run beside this one that has yet to pass. A commit on top would void its
 * verdict and its review, and would be blamed for its failure.
 */
export async function partnerHoldsBranch(task: LocalTask): Promise<boolean> {
  const partner = task.github ? undefined : tasksBeside(task).find(({ isLive }) => isLive)?.state;
  if (!partner || statusOf(partner) !== "running") return false;
  const { head, work, green } = partner.branch;
  const isRejected = green !== head?.sha || partner.items.some(({ unanswered }) => unanswered);
  const isUnsettled = work.kind === "verifying" || (work.kind === "unfinished" && isRejected);
  return isUnsettled && head?.iteration !== undefined && head.sha === (await headOf(task, task.branches.base));
}

/** The checkout's other tasks. They take no slot, but what they spent or have reserved counts towards the day's budget. */
export function peersOf(task: LocalTask): Task[] {
  const earlier = PLACES.flatMap((place) => earlierTasks(folderOf(task.root, place)));
  return [...tasksBeside(task), ...earlier.map((state) => ({ state, isLive: false }))].map(({ state, isLive }) => ({
    ...applyTransition(state, taskStopped("command")),
    runs: isLive ? state.runs : [],
  }));
}
