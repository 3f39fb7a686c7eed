import { clip } from "../../text/sanitize.ts";
import { endVerification } from "./branch.ts";
import { changeItem, closeItem, countEarlier } from "./items.ts";
import { noteOutcome } from "./runs.ts";
import { type TaskDraft, transition } from "./transition.ts";

const MAX_FEEDBACK = 12_000;
const MAX_DIAGNOSIS = 3000;

export interface Rejection {
  item: string;
  /** The builder's iteration that is at fault. Absent when there is none, and then no attempt is spent. */
  iteration: number | undefined;
  /** A few words, for the report. */
  outcome: string;
  /** What the next builder is told beside them. */
  detail: string;
  /** The same for the same failure, which is how a plateau is seen. */
  fingerprint: string;
  /** The next builder must change something in answer. */
  needsChange?: boolean;
}

/**
 * The only place where an attempt is spent. The item goes back to a builder, or is blocked at its last attempt. Rules call
 * it through `reject`: for red CI, a failed gate, a refused change, a crash or time-out, a reviewer's or a bot's findings, an iteration
 * that changed nothing, and an ejection from the merge queue.
 */
export const workRejected = transition(
  "workRejected",
  (task, rejection: Rejection, limits: { maxAttempts: number; topRung: number }) =>
    changeItem(task, rejection.item, (item) => {
      const { iteration, outcome, detail, fingerprint, needsChange } = rejection;
      if (task.branch.work.item === item.id) endVerification(task);
      if (needsChange) item.unanswered = true;
      giveFeedback(task, item.id, `${outcome}.\n\n${detail}`);
      noteOutcome(task, iteration, outcome);
      if (iteration === undefined) return;
      if (item.attempt >= limits.maxAttempts) {
        return closeItem(task, item.id, { status: "blocked", since: item.since, unanswered: item.unanswered });
      }
      const plateau = item.fingerprint === fingerprint;
      const climbs = plateau && (item.rung ?? 0) < limits.topRung;
      if (climbs) item.rung = (item.rung ?? 0) + 1;
      item.stuck = (plateau && !climbs) || undefined;
      item.fingerprint = fingerprint;
      item.attempt++;
    }),
);

/** Green work that is not complete yet spends no attempt, and ends a plateau. */
export const workProgressed = transition("workProgressed", (task, id: string) =>
  changeItem(task, id, (item) => {
    Object.assign(item, { fingerprint: undefined, stuck: undefined });
    if (!item.unanswered) delete task.feedback[id];
    endVerification(task);
  }),
);

/** A writer's word gives fresh attempts and iterations, and never money. */
export const attemptsRenewed = transition("attemptsRenewed", (task) => {
  for (const item of task.items) {
    if (item.status === "blocked") countEarlier(task, item.attempt);
    if (item.status === "open") countEarlier(task, item.attempt - 1);
    if (item.status === "blocked") item.status = "open";
    // A writer may overrule a finding, and the reviewer then judges the same work with those words.
    if (item.status === "open") Object.assign(item, { attempt: 1, unanswered: undefined });
  }
  task.diagnoses = undefined;
  task.renewedAt = task.iteration;
  task.streaks = { lost: 0, malformed: 0, idle: 0 };
  if (task.lifecycle.kind === "blocked") task.builds = 0;
});

function giveFeedback(task: TaskDraft, key: string, text: string): void {
  task.feedback[key] = clip(text.trim(), MAX_FEEDBACK);
}

/** Tells the item's next builder something, at no attempt. */
export const feedbackGiven = transition("feedbackGiven", giveFeedback);

/** Kept for the person who takes over, should the item run out of attempts. */
export const diagnosisNoted = transition("diagnosisNoted", (task, item: string, text: string) => {
  if (text) task.diagnoses = { ...task.diagnoses, [item]: clip(text, MAX_DIAGNOSIS) };
});
