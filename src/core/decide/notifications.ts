import { apartFromWatchEnd } from "../formats/ledger-text.ts";
import { reportOf } from "../messages/report.ts";
import { nextInQueue } from "../schedule/due.ts";
import { holdOf } from "../task/queries.ts";
import { hasEnded, reasonOf, statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { isSame } from "../task/transitions/transition.ts";
import { isWatched, pausesMerges } from "../task/watch.ts";
import { MINUTE, SECOND } from "../time.ts";
import type { DecisionContext } from "./context.ts";
import type { Notification } from "./effects.ts";
import { parseCommand } from "./intake/command.ts";
import { linkedIds } from "./lifecycle/linked-tasks.ts";
import { wakeNextInLine } from "./merge/turns.ts";

/** After this, a merged branch that is still there has been restored on purpose. */
const CLEAN_UP_WITHIN = 10 * MINUTE;
const UPDATE_SHOWS_IN = 30 * SECOND;

/** What people have yet to be shown. It follows from comparing the task with the tracker, so any controller can catch up. */
export function notifyPeople({ task, tracker, branch, settings, waits, now }: DecisionContext): Notification[] {
  const { shown, messages } = tracker;
  const label = hasEnded(task) ? "none" : statusOf(task);
  const reportCanWait =
    waits.some(({ ciIsRunning }) => ciIsRunning) && branch.usesPullRequests && shown.report !== undefined;
  // The update is about to make it `running` again, and changing the labels there and back would cost eight writes.
  const isPassing = task.lifecycle.cause.kind === "updating" && now < task.updatedAt + UPDATE_SHOWS_IN;
  const notifications: (Notification | false)[] = [
    ...messages
      .filter(({ id, text, acknowledged }) => !acknowledged && parseCommand(text) && task.handledComments.includes(id))
      .map(({ id }): Notification => ({ kind: "acknowledge", message: id, why: "The command was handled." })),
    !isPassing && shown.status !== label && { kind: "mark", status: label, why: `The task is ${statusOf(task)}.` },
    !isPassing &&
      !reportCanWait &&
      !isShown(task, reportOf(task, settings), shown.report) && { kind: "show", why: reasonOf(task) },
    ...task.outbox
      .filter(({ id, at }) => !shown.notes.includes(id) && at <= now)
      .map((note): Notification => ({ kind: "say", note, why: "People need to know." })),
  ];
  return notifications.filter((one) => one !== false);
}

/** A watch that found nothing changes no word of the report, and its ledger alone is not worth an edit. */
const isShown = ({ watch }: Task, report: string, shown = "") =>
  shown === report ||
  (watch?.ended && !watch.failing.length && isSame(apartFromWatchEnd(shown), apartFromWatchEnd(report)));

const seenByOthers = (task: Task) => [statusOf(task), task.merge.possible, task.merge.order, task.spend.budgetUsd];

/** What a change of this task means elsewhere: a free slot or turn, a linked task that can go on, a branch to delete. */
export function notifyOtherTasks(context: DecisionContext): Notification[] {
  const { task, branch, snapshot, settings, fact, now } = context;
  const before = snapshot.recorded;
  const changed = before !== undefined && !isSame(seenByOthers(before), seenByOthers(task));
  const notifications = wakeNextInLine(context);

  if (changed && (statusOf(before) === "running" || holdOf(before, "slot"))) {
    const next = nextInQueue([task, ...fact("peers")], settings.maxRunning).filter((id) => id !== task.id);
    notifications.push(...next.map((id): Notification => ({ kind: "wake", task: id, why: "A slot is free." })));
  }
  for (const id of changed ? linkedIds(context) : [])
    notifications.push({ kind: "wake", task: id, why: "A linked task changed." });

  if (before && pausesMerges(before) !== pausesMerges(task)) {
    for (const { id } of fact("peers").filter(({ stage }) => stage === "ready"))
      notifications.push({ kind: "wake", task: id, why: "Auto-merge was paused, or goes on." });
  }

  const head = branch.adopted || branch.head !== task.branch.head?.sha ? undefined : branch.head;
  const isRecent = now < (task.watch?.since ?? task.updatedAt) + CLEAN_UP_WITHIN;
  if (task.lifecycle.kind === "merged" && (changed || (head && isRecent))) {
    notifications.push({ kind: "cleanUp", head, why: "The work is merged." });
  } else if (before && isWatched(before) && !isWatched(task)) {
    notifications.push({ kind: "cleanUp", head: undefined, why: "The watch has ended." });
  }
  return notifications;
}
