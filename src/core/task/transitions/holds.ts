import { HOLD_KINDS, type Hold, type Question } from "../hold.ts";
import { type TaskDraft, transition } from "./transition.ts";

const itemOf = (hold: Hold) => (hold.kind === "question" ? hold.item : undefined);

/** Other holds that still apply stay in place. If there is one of this kind already, it is only ever made longer. */
export const holdAdded = transition("holdAdded", (task, hold: Hold) => {
  const same = task.holds.find((other) => other.kind === hold.kind && itemOf(other) === itemOf(hold));
  // A task that is held for another reason must not keep a place in the queue that it cannot use.
  const lasts = ({ kind, until = Infinity }: Hold) => kind !== "slot" && kind !== "day" && until > hold.since;
  const kept = task.holds.filter((other) => other !== same && lasts(other));
  const until = hold.until && Math.max(hold.until, same?.until ?? 0);
  const rank = ({ kind }: Hold) => HOLD_KINDS.indexOf(kind);
  task.holds = [...kept, { ...hold, since: same?.since ?? hold.since, ...(until && { until }) } as Hold].sort(
    (a, b) => rank(a) - rank(b),
  );
});

export function releaseHolds(task: TaskDraft, ...kinds: Hold["kind"][]): void {
  task.holds = task.holds.filter(({ kind }) => !kinds.includes(kind));
}

export const holdsReleased = transition("holdsReleased", releaseHolds);

export const questionsAnswered = transition("questionsAnswered", (task, answered: Question[]) => {
  task.holds = task.holds.filter(
    (hold) => hold.kind !== "question" || !answered.some(({ item }) => item === hold.item),
  );
});
