import type { Check } from "../../checks/check.ts";
import type { Watch } from "../watch.ts";
import { type TaskDraft, transition } from "./transition.ts";

/** A merged task's reason tells of its watch, so the recorded one is dropped to be written again. */
function change(task: TaskDraft, fields: Partial<Watch>): void {
  Object.assign(task.watch ?? {}, fields);
  task.lifecycle = { kind: "merged", cause: { kind: "merged" } };
}

export const watchStarted = transition(
  "watchStarted",
  (task, commit: string, now: number) => (task.watch = { commit, since: now, failing: [], reruns: [] }),
);

export const baseFailed = transition("baseFailed", (task, failing: string[], digest: string | undefined) => {
  change(task, { failing });
  task.baseDigest = digest;
});

export const baseRerunRequested = transition("baseRerunRequested", (task, checks: Check[], now: number) =>
  task.watch?.reruns.push(...checks.map(({ name, id }) => ({ name, id, at: now }))),
);

export const baseRerunPassed = transition("baseRerunPassed", (task) => {
  change(task, { failing: [] });
  task.baseDigest = undefined;
});

export const revertRequested = transition("revertRequested", (task, now: number) =>
  change(task, { revert: { at: now } }),
);

export const revertAnswered = transition("revertAnswered", (task, revert: NonNullable<Watch["revert"]>) =>
  change(task, { revert }),
);

export const watchEnded = transition("watchEnded", (task) => change(task, { ended: true }));
