import type { OfferedFile } from "../context.ts";
import { isSame, type TaskDraft, transition } from "./transition.ts";

export function setPatch(task: TaskDraft, files: OfferedFile[] = []): void {
  task.patch = files.length ? files : undefined;
}

/** No reviewer has seen this patch, so no approval covers it. */
export const patchOffered = transition("patchOffered", (task, files: OfferedFile[]) => {
  if (!isSame(task.patch ?? [], files)) task.branch.approved = undefined;
  setPatch(task, files);
});

/** Takes the files that are still not on the branch. */
export const patchApplied = transition("patchApplied", setPatch);

export const patchDeclined = transition("patchDeclined", (task) => {
  task.patch = undefined;
  if (task.stage === "accepting-flags") task.stage = "building";
});
