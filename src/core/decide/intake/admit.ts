import { HELP, notAWriter, REPLIES } from "../../messages/comments.ts";
import { STARTING } from "../../messages/reasons.ts";
import type { TaskId } from "../../task/names.ts";
import type { Task } from "../../task/task.ts";
import { causeRecorded, newTask, recordCreated } from "../../task/transitions/lifecycle.ts";
import { applyTransition } from "../../task/transitions/transition.ts";
import { DAY } from "../../time.ts";
import type { Notification, TaskRequest } from "../effects.ts";
import type { Snapshot } from "../snapshot.ts";
import { parseCommand } from "./command.ts";

/** The task for an issue that a writer has just labelled; undefined if none has. */
export function admit({ id, tracker, branch }: Snapshot, now: number): Task | undefined {
  const { triggerLabel, options } = tracker;
  if (!tracker.open || !triggerLabel?.allowed || tracker.unsupported) return undefined;
  const request = {
    asker: triggerLabel.by,
    triggerLabelId: triggerLabel.id,
    mode: options.research ? "research" : "implement",
    iterations: options.iterations ?? "until-complete",
    stage: options.plan && !branch.adopted ? "planning" : "reading",
  } as const;
  return newTask(id, request, now);
}

/** The first record for an issue that Ralph takes on by itself: for a loop, or for an item in another repository. */
export function admitOwn(id: TaskId, { origin, ...request }: TaskRequest, writer: string, now: number): Task {
  const task = newTask(id, { ...request, origin: { ...origin, filed: request.text !== undefined } }, now);
  const cause = causeRecorded({ kind: "starting", status: "waiting", reason: STARTING }, task.maxAttempts);
  return [cause, recordCreated(writer, now)].reduce(applyTransition, task);
}

/** What to say where there is no task: why the label started nothing, or how to start one. */
export function explainNoTask({ tracker }: Snapshot, now: number): Notification[] {
  const { triggerLabel, unsupported } = tracker;
  const notes = triggerLabel
    ? [{ id: `refused-${triggerLabel.id}`, text: unsupported ?? notAWriter(triggerLabel.by) }]
    : tracker.messages
        .filter((message) => parseCommand(message.text) && message.at > now - DAY)
        .map((message) => ({ id: `help-${message.id}`, text: `${REPLIES.noTask}\n\n${HELP}` }));
  return notes
    .filter((note) => tracker.open && !tracker.shown.notes.includes(note.id))
    .map((note) => ({ kind: "say", note: { ...note, at: now }, why: "Ralph has no task here." }));
}
