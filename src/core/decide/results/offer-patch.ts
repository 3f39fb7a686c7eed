import type { Change } from "../../formats/change.ts";
import { contentId, MAX_PATCH, MAX_PATCH_FILES, patchOf } from "../../guards/offered-patch.ts";
import { protectionOf } from "../../guards/protected.ts";
import { patchComment } from "../../messages/comments.ts";
import type { OfferedFile } from "../../task/context.ts";
import type { Run } from "../../task/run.ts";
import { hasEnded } from "../../task/status.ts";
import { holdsReleased } from "../../task/transitions/holds.ts";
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
    const same = task.patch?.find(({ diff }) => diff === patch?.diff);
    return same ?? (patch ? { ...patch, path: change.path, item: run.item, iteration: run.iteration } : []);
  });
  const all = [...(task.patch ?? []).filter(({ path }) => !changes.some((one) => one.path === path)), ...offered];
  const fits =
    all.length <= MAX_PATCH_FILES && new TextEncoder().encode(all.map(({ diff }) => diff).join("")).length <= MAX_PATCH;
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
  if (!task.patch || hasEnded(task)) return undefined;
  const left = notOnBranch(context, task.patch);
  // A builder that cannot go on without the patch asks for it.
  return [patchApplied(left), !left.length && holdsReleased("question")];
};

export const awaitPatch: Rule = ({ task }) =>
  task.patch && [
    task.stage !== "accepting-flags" && [say("patch", patchComment), flagsRaised()],
    wait({ kind: "patch-offered" }),
  ];
