import { WHOLE } from "../item.ts";
import { itemOf, specOf, tipOf } from "../queries.ts";
import type { Run } from "../run.ts";
import type { Verification } from "../task.ts";
import { releaseHolds } from "./holds.ts";
import { changeItem, countEarlier } from "./items.ts";
import { setPatch } from "./patch.ts";
import { changeRow } from "./runs.ts";
import { type TaskDraft, transition } from "./transition.ts";

export const branchRead = transition(
  "branchRead",
  (task, name: string, start: string, sha: string | undefined, now: number) =>
    Object.assign(task.branch, { name, start, green: sha ?? start, head: sha && { sha, at: now, seenAt: now } }),
);

/** Until something is on the branch, the work starts from wherever the base now is. */
export const baseMoved = transition("baseMoved", ({ branch }, base: string) => (branch.start = branch.green = base));

/** The branch is gone, and the work on it. What was done in other repositories stays done. */
export const branchLost = transition("branchLost", (task, base: string) => {
  Object.assign(task.branch, { start: base, green: base, head: undefined, work: { kind: "clean" } });
  task.patch = undefined;
  task.items = task.items
    .filter((item) => item.id !== WHOLE || task.items.length === 1)
    .map((item) => (item.task ? item : { id: item.id, status: "open", attempt: item.attempt }));
});

/** Reviews and accepted flags are forgotten. The approval and the proof name the old commit, and so no longer count. */
export const headMoved = transition("headMoved", (task, sha: string, now: number) => {
  const { branch } = task;
  branch.head = { sha, at: now, seenAt: now, previous: branch.head?.sha };
  if (branch.work.kind === "verifying") branch.work.reviews = {};
  task.findings = [];
  releaseHolds(task, "base");
});

/** The new head makes the same change as the old one, so its approval, its accepted flags and its proof still hold. */
export const approvalKept = transition(
  "approvalKept",
  ({ branch, proof }, { sha, ...kept }: { sha: string; accepted?: boolean; iteration?: number }) => {
    Object.assign(branch.head ?? {}, kept);
    if (branch.approved === sha) branch.approved = branch.head?.sha;
    if (proof?.commit === sha) proof.commit = branch.head?.sha ?? sha;
  },
);

/** The last green commit, or undefined once restoring that would undo somebody's work. */
export const greenChanged = transition("greenChanged", ({ branch }, sha: string | undefined) => (branch.green = sha));

export const workCommitted = transition("workCommitted", (task, run: Run, commit: { sha: string; parent: string }) => {
  const { branch } = task;
  changeItem(task, run.item, (item) => {
    item.since ??= commit.parent;
    if (!run.mergeWith) item.unanswered = undefined;
  });
  if (branch.work.item !== run.item) branch.work = { kind: "unfinished", item: run.item };
  if (branch.head?.sha === commit.sha) branch.head.iteration = run.iteration;
  if (task.request && !task.request.since && (run.remarks ?? 0) >= task.request.remark) {
    task.request.since = commit.parent;
    // Work that was complete had to change for a writer.
    if (run.directed && task.request.completeAt) countEarlier(task, 1);
  }
  task.streaks.idle = 0;
  changeRow(task, run.iteration, { commit: commit.sha });
});

export const branchClaimed = transition(
  "branchClaimed",
  ({ branch }, item: string) => (branch.work = { kind: "unfinished", item }),
);

export const branchReleased = transition("branchReleased", ({ branch }) => (branch.work = { kind: "clean" }));

export const verificationStarted = transition(
  "verificationStarted",
  ({ branch }, verification: Omit<Verification, "reviews">) =>
    (branch.work = { ...verification, kind: "verifying", reviews: {} }),
);

export function endVerification({ branch }: TaskDraft): void {
  if (branch.work.kind === "verifying") branch.work = { kind: "unfinished", item: branch.work.item };
}

/** The item goes back to a builder with no verdict, and so at no attempt. */
export const verificationDropped = transition("verificationDropped", endVerification);

/** A blocked item's work is off the branch, whose tree is the last green one again. */
export const greenRestored = transition("greenRestored", (task, { reverted }: { reverted: boolean }) => {
  const { branch } = task;
  const blocked = itemOf(task, branch.work.item);
  if (reverted && blocked?.since === branch.green) changeItem(task, blocked?.id, (item) => (item.since = undefined));
  setPatch(
    task,
    task.patch?.filter(({ item }) => item !== branch.work.item),
  );
  for (const item of task.items) {
    if (item.status === "deferred") Object.assign(item, { status: "open", since: undefined });
    // What shares the blocked item's verdict would only turn the branch red again.
    if (item.status === "open" && specOf(task, item.id).verdictWith === branch.work.item) item.status = "blocked";
  }
  if (branch.head && branch.approved === branch.green) branch.approved = branch.head.sha;
  Object.assign(branch, { work: { kind: "clean" }, green: tipOf(task) });
});
