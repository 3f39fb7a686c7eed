import { refusalsOf } from "../../guards/refusals.ts";
import type { Change } from "../../formats/change.ts";
import type { Run } from "../../formats/ledger.ts";
import type { Result } from "../../formats/result.ts";
import { withEarlier } from "../../prompts/feedback.ts";
import { hashText } from "../../text/hash.ts";
import { sanitizeLine } from "../../text/sanitize.ts";
import { reject } from "./attempts.ts";
import { takeBuild } from "./build.ts";
import type { Case, Step } from "../context.ts";
import { iterationMessage } from "./commits.ts";
import { itemOf, specOf } from "./items.ts";
import { addProgress } from "./memory.ts";
import { redo, retire } from "../runs/runs.ts";
import { clash } from "../runs/next-item.ts";
import { realChanges, withBoxes } from "./task-file.ts";

/** Puts a builder's changes on the branch, if the guards allow it and they still fit. `followHead` then takes over. */
export function fold(c: Case, flight: Run, result: Result): Step {
  const item = itemOf(c, flight.item);
  if (!item) return redo(c, flight, "Set aside: its item is gone");
  const { mergeWith } = flight;
  // A merge is relative to the base, so half of one would undo the branch's own work.
  const changes = mergeWith ? result.changes : realChanges(c, flight.commit, result.changes);
  if (mergeWith ? result.failure : !changes.length) return takeBuild(c, flight, result, undefined);

  const refusals = refusalsOf(mergeWith ? resolutions(c, flight, mergeWith, changes) : changes, {
    protect: c.settings.protect,
    unprotect: c.settings.unprotect,
    attributes: c.host.local ? "" : (c.fact("file", flight.commit, ".gitattributes") ?? ""),
    research: flight.role === "researcher" && !mergeWith,
    local: c.host.local,
    secretsBefore: (path) => secretsBefore(c, flight, path),
  });
  if (refusals.length) {
    retire(c, flight);
    c.ledger.builds++;
    addProgress(c, `Iteration ${flight.iteration} (its changes were refused)`, result.notes);
    return reject(c, item, {
      iteration: flight.iteration,
      outcome: `Refused: ${sanitizeLine(refusals[0] ?? "", 200).replace(/\.$/, "")}`,
      detail: withEarlier(
        `None of that iteration's changes were kept. Make them again without these:\n${refusals.join("\n")}`,
        c.dossier.feedback[item.id],
      ),
      fingerprint: hashText(refusals.join()),
    });
  }

  if (!stillFits(c, flight, changes)) {
    addProgress(c, `Iteration ${flight.iteration} (not kept: the same files changed meanwhile)`, result.notes);
    return redo(c, flight, "Redone: the same files changed meanwhile");
  }
  const treeOf = mergeWith ?? c.tip;
  return c.act({
    kind: "publish",
    why: `Iteration ${flight.iteration} changed ${changes.length} file${changes.length === 1 ? "" : "s"}.`,
    publication: {
      branch: c.ledger.branch,
      expected: c.ledger.head?.sha,
      parents: mergeWith ? [c.tip, mergeWith] : [c.tip],
      treeOf,
      changes: withBoxes(c, treeOf, changes),
      message: iterationMessage(
        flight,
        mergeWith ? `Merge ${c.branch.base.name}` : result.title || specOf(c, item.id).title,
      ),
      signoff: c.settings.pr.signoff,
    },
  });
}

/** Of a merge's changes, those that the branch did not already have: people may touch what an agent may not. */
function resolutions(c: Case, flight: Run, base: string, changes: Change[]): Change[] {
  const blobs = c.fact("blobs", flight.nonce);
  const { files } = c.fact("compare", base, flight.commit);
  const kept = new Map(files.map((file) => [file.path, file.blob]));
  const gone = new Set(files.map((file) => (file.status === "removed" ? file.path : file.oldPath)));
  return changes.filter(({ path, mode }) => (mode === "deleted" ? !gone.has(path) : kept.get(path) !== blobs[path]));
}

/** In a merge, either side may have held the file, and under the name that it has on that side. */
function secretsBefore(c: Case, { commit, mergeWith }: Run, path: string): string[] | undefined {
  const own = c.fact("secrets", commit, path);
  if (!mergeWith) return own;
  const renamed = c.fact("compare", commit, mergeWith).files.find((file) => file.path === path)?.oldPath;
  const former = c.fact("compare", mergeWith, commit).files.find((file) => file.path === path)?.oldPath;
  const sides = [own ?? c.fact("secrets", commit, renamed ?? path), c.fact("secrets", mergeWith, former ?? path)];
  return sides.some(Boolean) ? sides.flatMap((side) => side ?? []) : undefined;
}

/** Whether the changes can go on top of whatever was pushed since the order. */
function stillFits(c: Case, flight: Run, changes: Change[]): boolean {
  if (c.tip === flight.commit) return true;
  if (flight.mergeWith) return false;
  const { mergeBase, files, truncated } = c.fact("compare", flight.commit, c.tip);
  const touched = files.flatMap((file) => (file.oldPath ? [file.path, file.oldPath] : [file.path]));
  const overlaps = changes.some((change) => touched.some((path) => clash(path, change.path)));
  return mergeBase === flight.commit && !truncated && !overlaps;
}
