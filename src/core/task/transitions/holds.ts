import type { Hold } from "../hold.ts";
import { holdOf } from "../queries.ts";
import { type TaskDraft, transition } from "./transition.ts";

export const holdAdded = transition("holdAdded", (task, hold: Hold) => {
  if (holdOf(task, "question") && (hold.kind === "retry" || hold.kind === "provider")) return;
  task.holds = [{ ...hold, since: holdOf(task, hold.kind)?.since ?? hold.since }];
  if (task.stage === "accepting-flags") task.stage = "building";
});

export function releaseHolds(task: TaskDraft, ...kinds: Hold["kind"][]): void {
  task.holds = task.holds.filter(({ kind }) => !kinds.includes(kind));
}

export const holdsReleased = transition("holdsReleased", releaseHolds);
