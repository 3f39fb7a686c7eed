import type { Change } from "../../formats/change.ts";
import { contentId, MAX_PATCH, MAX_PATCH_FILES, patchOf } from "../../guards/offered-patch.ts";
import { protectionOf } from "../../guards/protected.ts";
import { patchComment } from "../../messages/patch.ts";
import type { OfferedFile } from "../../task/context.ts";
import type { Run } from "../../task/run.ts";
import { hasEnded } from "../../task/status.ts";
import { patchApplied } from "../../task/transitions/patch.ts";
import { flagsRaised } from "../../task/transitions/pull-request.ts";
import type { DecisionContext } from "../context.ts";
import { say } from "../say.ts";
import { type Rule, wait } from "../step.ts";
import { ownDiff } from "../verify/base.ts";

// Ralph never commits to a protected path. It offers that part of a builder's work as a patch, and waits for a person.

/** The protected paths among these changes, and the task's patch with them in it. Undefined if one cannot be shown. */
export function offerFor(context: DecisionContext, run: Run, changes: Change[]) {
  const { task, settings, host, fact, prefetch } = context;
  const protection = protectionOf(settings);
  const barred = changes.filter(({ path }) => protection(path));
  if (!barred.length || barred.length > MAX_PATCH_FILES || run.mergeWith || host.local) return undefined;
  for (const { path } of barred) prefetch("text", run.commit, path);
  const offered = barred.flatMap((change) => {
    const before = fact("text", run.commit, change.path);
    const patch = before && patchOf(change, before.text);
    return patch ? { ...patch, path: change.path, item: run.item } : [];
  });
  const all = [...(task.patch ?? []).filter(({ path }) => !changes.some((one) => one.path === path)), ...offered];
  const fits = all.length <= MAX_PATCH_FILES && all.reduce((size, { diff }) => size + diff.length, 0) <= MAX_PATCH;
  if (!fits || offered.length < barred.length) return undefined;
  return { paths: barred.map(({ path }) => path), patch: notOnBranch(context, all) };
}

function notOnBranch({ tip, fact, prefetch }: DecisionContext, files: readonly OfferedFile[]): OfferedFile[] {
  for (const { path } of files) prefetch("text", tip, path);
  return files.filter((file) => {
    const now = fact("text", tip, file.path);
    return !now || contentId(now.text) !== file.contentId;
  });
}

/** Then CI has nothing to judge until a person has applied it. */
export const isOnlyPatch = (context: DecisionContext): boolean =>
  context.task.patch !== undefined && ownDiff(context).files.length === 0;

export const followPatch: Rule = (context) => {
  const { task } = context;
  return task.patch && !hasEnded(task) && patchApplied(notOnBranch(context, task.patch));
};

export const awaitPatch: Rule = ({ task }) =>
  task.patch && [
    task.stage !== "accepting-flags" && [say("patch", patchComment), flagsRaised()],
    wait({ kind: "patch-offered" }),
  ];
