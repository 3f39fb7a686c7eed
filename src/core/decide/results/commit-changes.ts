import { ROLES } from "../../agents/roles.ts";
import type { Change } from "../../formats/change.ts";
import type { Result } from "../../formats/result.ts";
import { refusalsOf } from "../../guards/refusals.ts";
import { few, plural } from "../../messages/format.ts";
import { changedMeanwhile, OUTCOMES } from "../../messages/outcomes.ts";
import { changesRefused, withEarlier } from "../../prompts/feedback.ts";
import { hasCommits, itemOf, specOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import type { Task } from "../../task/task.ts";
import { baseMoved } from "../../task/transitions/branch.ts";
import { progressNoted } from "../../task/transitions/conversation.ts";
import { patchOffered } from "../../task/transitions/patch.ts";
import { buildCounted, resultDropped, resultUsed } from "../../task/transitions/runs.ts";
import { hashText } from "../../text/hash.ts";
import type { DecisionContext } from "../context.ts";
import { firstOf, type Rule, type Step } from "../step.ts";
import { revivesWorkflows } from "./changed-workflows.ts";
import { iterationMessage, mergeTitle, prefetchStyle, publish } from "./commits.ts";
import { offerFor } from "./offer-patch.ts";
import { rebase, type Rebased } from "./rebase.ts";
import { reject } from "./reject.ts";
import { rewordFirst } from "./reword.ts";
import { withBoxes, withoutTicksAlone } from "./tick-boxes.ts";
import { useChanges } from "./use-changes.ts";

/** Commits a builder's changes, if the guards allow it and they still fit. `followHead` goes on once the commit shows. */
export const commitChanges =
  (run: Run, result: Result): Rule =>
  (context) => {
    const { task, branch, tip } = context;
    if (!itemOf(task, run.item)) return resultDropped(run, OUTCOMES.itemGone);
    // A merge's changes are relative to the base, so half of one would undo the branch's own work.
    const all = run.mergeWith ? result.changes : withoutTicksAlone(context, run.commit, result.changes);
    const withoutCommit = () => firstOf(rewordFirst(run, result, { alone: true }), useChanges(run, result, undefined));
    if (run.mergeWith ? result.failure : !all.length) return withoutCommit();

    prefetchStyle(context);
    const { paths: offered = [], patch } = offerFor(context, run, all) ?? {};
    const refusals = refusalsFor(context, run, all, offered);
    if (refusals.length) return refuse(context, run, result, refusals);
    // Where a new patch is all there is, an empty commit opens the pull request that a person can push it to.
    const changes = all.filter(({ path }) => !offered.includes(path));
    const isNewPatch =
      patch?.some(({ iteration }) => iteration === run.iteration) || (patch?.length && !hasCommits(task));
    if (patch && !changes.length && !isNewPatch) return withoutCommit();
    const needsNewBase = revivesWorkflows(context, run);
    if (needsNewBase && !run.mergeWith) return baseMoved(branch.base.head);
    const mergeWith = needsNewBase ? branch.base.head : run.mergeWith;
    const fitted = fit(context, run, mergeWith, changes);
    if ("conflict" in fitted) {
      const heading = `Iteration ${run.iteration} (not kept: ${changedMeanwhile(fitted.conflict)})`;
      return [progressNoted(heading, result.notes), resultDropped(run, OUTCOMES.redone(fitted.conflict))];
    }
    // Somebody has made the very same changes meanwhile.
    if (!fitted.changes.length && !patch && !mergeWith) return withoutCommit();
    const title = mergeWith ? mergeTitle(context) : subjectOf(task, run, { ...result, changes: all });
    const commit = publish(`Iteration ${run.iteration} changed ${plural(fitted.changes.length, "file")}.`, {
      parents: mergeWith ? [tip, mergeWith] : [tip],
      treeOf: mergeWith ?? tip,
      changes: withBoxes(context, mergeWith ?? tip, fitted.changes),
      message: iterationMessage(context, run, title),
    });
    return firstOf(patch && patchOffered(patch), rewordFirst(run, result, { alone: false }), commit);
  };

/** The title describes the whole change, so it suits only the commit that brings it. */
function subjectOf(task: Task, run: Run, { subject, title, notes, changes }: Result): string {
  if (subject) return subject;
  if (title && (!hasCommits(task) || title !== task.pullRequestText?.latest.title)) return title;
  if (!itemOf(task, run.item)?.since) return specOf(task, run.item).title;
  const note = notes.split("\n").find((line) => /^[^#]*\w/.test(line));
  return note?.replace(/^[-*\s]+|[.\s]+$/g, "") ?? `Update ${few(changes.map(({ path }) => path))}`;
}

function refusalsFor(context: DecisionContext, run: Run, changes: Change[], offered: string[]): string[] {
  return refusalsOf(run.mergeWith ? resolutions(context, run, run.mergeWith, changes) : changes, {
    ...rulesAt(context, run, run.commit),
    offered,
    secretsBefore: (path) => secretsBefore(context, run, path),
  });
}

const rulesAt = ({ settings, host, fact }: DecisionContext, run: Run, commit: string) => ({
  protect: settings.protect,
  unprotect: settings.unprotect,
  attributes: host.local ? "" : (fact("file", commit, ".gitattributes") ?? ""),
  research: ROLES[run.role].onlyDocuments === true && !run.mergeWith,
  local: host.local,
});

const refuse = ({ task }: DecisionContext, run: Run, result: Result, refusals: string[]): Step => [
  resultUsed(run),
  buildCounted(),
  progressNoted(`Iteration ${run.iteration} (its changes were refused)`, result.notes),
  reject({
    item: run.item,
    iteration: run.iteration,
    outcome: OUTCOMES.changesRefused(refusals[0] ?? ""),
    detail: withEarlier(changesRefused(refusals), task.feedback[run.item]),
    fingerprint: hashText(refusals.join()),
  }),
];

/** Of a merge's changes, those that the branch did not already have: people may touch what an agent may not. */
function resolutions({ fact }: DecisionContext, run: Run, base: string, changes: Change[]): Change[] {
  const blobs = fact("blobs", run.nonce);
  const { files } = fact("compare", base, run.commit);
  const kept = new Map(files.map((file) => [file.path, file.blob]));
  const gone = new Set(files.map((file) => (file.status === "removed" ? file.path : file.oldPath)));
  return changes.filter(({ path, mode }) => (mode === "deleted" ? !gone.has(path) : kept.get(path) !== blobs[path]));
}

/** In a merge, either side may have held the file, and under the name that it has on that side. */
function secretsBefore({ fact }: DecisionContext, { commit, mergeWith }: Run, path: string): string[] | undefined {
  const own = fact("secrets", commit, path);
  if (!mergeWith) return own;
  const renamed = fact("compare", commit, mergeWith).files.find((file) => file.path === path)?.oldPath;
  const former = fact("compare", mergeWith, commit).files.find((file) => file.path === path)?.oldPath;
  const sides = [own ?? fact("secrets", commit, renamed ?? path), fact("secrets", mergeWith, former ?? path)];
  return sides.some(Boolean) ? sides.flatMap((side) => side ?? []) : undefined;
}

/** The changes as they go on top of whatever was pushed since the run began. */
function fit(context: DecisionContext, run: Run, mergeWith: string | undefined, changes: Change[]): Rebased {
  const { tip, fact } = context;
  // A merge's tree starts from the base's, so it would undo a push to the branch.
  if (mergeWith && tip !== run.commit) return { conflict: undefined };
  const onto = mergeWith ?? tip;
  const rebased = rebase(context, run.mergeWith ?? run.commit, onto, changes);
  if ("conflict" in rebased || !rebased.merged.length) return rebased;
  // Merging can make what the guards have not seen, such as a change under a protected name. That is no fault of the agent's.
  const rules = { ...rulesAt(context, run, onto), secretsBefore: (path: string) => fact("secrets", onto, path) };
  const deleted = rebased.changes.filter(({ mode }) => mode === "deleted");
  return refusalsOf([...deleted, ...rebased.merged], rules).length ? { conflict: rebased.merged[0]?.path } : rebased;
}
