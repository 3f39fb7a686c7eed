import { notAWriter } from "../../messages/comments.ts";
import type { StopCause } from "../../task/causes.ts";
import { hasBegun } from "../../task/queries.ts";
import { awaitsLabel, isActive, stopCauseOf } from "../../task/status.ts";
import { branchLost } from "../../task/transitions/branch.ts";
import { commentQueued, textForgotten } from "../../task/transitions/conversation.ts";
import { taskResumed, taskStopped, triggerLabelSeen } from "../../task/transitions/lifecycle.ts";
import { pullRequestSeen } from "../../task/transitions/pull-request.ts";
import { LAG_MS, SECOND } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { meanwhile, perform, poll, type Rule, wait } from "../step.ts";

/** How long a branch that was just made may still read as absent. */
const NEW_BRANCH_LAG = 10 * SECOND;

/** Follows the label, the issue, the pull request and the branch, as people withdraw and restore them. */
export const stopOrResume: Rule = (context) => {
  const { task, tracker, now } = context;
  const { triggerLabel } = tracker;
  if (task.lifecycle.kind === "merged" || awaitsLabel(task)) return undefined;
  const [cause, stoppedBy] = [causeToStop(context), stopCauseOf(task)];
  if (cause === "branch" && now < (task.branch.head?.at ?? 0) + NEW_BRANCH_LAG) return poll;
  if (cause === "closed" && mayBeMerged(context)) return poll;

  if (triggerLabel && triggerLabel.id !== task.triggerLabelId) {
    if (triggerLabel.allowed) {
      // The new label vouches for the text as it is now, which is how a mistake in it is corrected.
      const startsOver = !hasBegun(task) && !task.origin;
      const goesOn = stoppedBy !== undefined || (startsOver && !isActive(task));
      return [
        triggerLabelSeen(triggerLabel.id, triggerLabel.by),
        goesOn && tracker.open && resume,
        startsOver && textForgotten(),
      ];
    }
    const id = `refused-${triggerLabel.id}`;
    const isSaid = tracker.shown.notes.includes(id) || task.outbox.some((note) => note.id === id);
    if (!isSaid) return commentQueued({ id, text: notAWriter(triggerLabel.by), at: now });
  }
  if (!stoppedBy) return cause && taskStopped(cause);
  return !cause && stoppedBy !== "command" && stoppedBy !== "idle" && resume;
};

/** A merge closes the issue, and that may show first. In a queue it is a person's close, which must be acted on at once. */
const mayBeMerged = ({ task, branch, now }: DecisionContext) =>
  task.merge.request === "requested" &&
  task.lifecycle.cause.kind !== "in-merge-queue" &&
  branch.pullRequest?.state === "open" &&
  now < task.updatedAt + LAG_MS;

function causeToStop({ task, tracker: { triggerLabel, open }, branch }: DecisionContext): StopCause | undefined {
  if (!triggerLabel || (!triggerLabel.allowed && triggerLabel.id !== task.triggerLabelId)) return "label";
  // Deleting the branch closes the pull request too, which then cannot be reopened.
  if (open && task.branch.head && !branch.head) return "branch";
  const isClosed = branch.pullRequest?.state === "closed" && branch.pullRequest.number === task.pullRequest?.number;
  return !open || isClosed ? "closed" : undefined;
}

/** Goes on from stopped or blocked. */
export const resume: Rule = (context) => {
  const { task, tracker, branch, now } = context;
  // Somebody else's pull request is theirs to reopen.
  if (!tracker.open && branch.adopted) return taskStopped("closed");
  return [
    branch.pullRequest?.state === "closed" && pullRequestSeen(undefined),
    task.branch.head && !branch.head && branchLost(branch.base.head),
    taskResumed({ needsLabel: !tracker.open || causeToStop(context) === "label" }, now),
  ];
};

export const addTriggerLabel: Rule = ({ task, tracker: { open, triggerLabel }, branch }) => {
  if (task.lifecycle.kind !== "awaiting-label") return undefined;
  if (!open && branch.adopted) return taskStopped("closed");
  if (!open || !triggerLabel) return perform({ kind: "addTriggerLabel", why: "The task is Ralph's to do." });
  return triggerLabelSeen(triggerLabel.id, task.asker);
};

/** An issue that Ralph opened, and found nothing to do for, is not left open. */
export const closeIdleIssue: Rule = ({ task, tracker }) =>
  stopCauseOf(task) === "idle" &&
  task.origin?.filed &&
  tracker.open &&
  tracker.triggerLabel?.id === task.triggerLabelId &&
  meanwhile(perform({ kind: "close", outcome: "idle", why: "There was nothing to do." }));

export const waitWhileInactive: Rule = ({ task }) => !isActive(task) && wait();
