import type { Change, FileDiff, FileVersion } from "../../formats/change.ts";
import { attributeMatcherOf } from "../../guards/lfs.ts";
import { isLockFile } from "../../guards/lock-files.ts";
import { parentsOf } from "../../guards/paths.ts";
import { changedSide, mergeLines } from "../../text/merge-lines.ts";
import type { DecisionContext } from "../context.ts";
import { overlap } from "../runs/next-item.ts";
import { withBoxes } from "./tick-boxes.ts";

/** Files that both sides changed, and their folders: on GitHub, each costs two reads. */
const MAX_PATHS = 100;
/** Of those files together, in each of the three versions. */
const MAX_BYTES = 2 * 1024 * 1024;
/** In all three versions together. */
const MAX_LINES = 500_000;
/** Those lines, times the lines that one side may add and remove in one file. */
const MAX_WORK = 30_000_000;

const MERGE_ATTRIBUTE = /^(?:binary$|[-!]?merge(?:=|$))/;
const NOT_BY_LINES = /^(?:binary|-merge|merge=(?!text$|union$).*)$/;

export type Rebased =
  /** `merged` are those of the changes that the agent did not write as they now are. */
  | { changes: Change[]; merged: Change[] }
  /** Without a path where the branch as a whole is the cause. */
  | { conflict: string | undefined };

/** A file that both sides changed: the agent's change to it, and its name now. */
interface Shared {
  change: Change;
  path: string;
}

/** Changes to one commit, as changes to a later one. What both have changed is merged three ways. */
export function rebase(context: DecisionContext, from: string, to: string, changes: Change[]): Rebased {
  if (from === to) return { changes, merged: [] };
  const { mergeBase, files, truncated } = context.fact("compare", from, to);
  // After a forced push, the work may rest on commits that a person has taken away.
  if (mergeBase !== from || truncated) return { conflict: undefined };

  const apart: Change[] = [];
  const shared: Shared[] = [];
  for (const change of changes) {
    const [file, another] = files.filter((one) => namesOf(one).some((name) => overlap(name, change.path)));
    if (!file) apart.push(change);
    else if (!another && namesOf(file).includes(change.path)) shared.push({ change, path: file.path });
    else return { conflict: change.path };
  }
  // A file that was renamed meanwhile can be changed under one of its names only.
  const twice = shared.find(({ change, path }) => path !== change.path && changes.some((one) => one.path === path));
  if (twice) return { conflict: twice.path };
  return shared.length ? mergeShared(context, from, to, shared, apart) : { changes: apart, merged: [] };
}

const namesOf = ({ path, oldPath }: FileDiff) => (oldPath ? [path, oldPath] : [path]);
const isFile = (change: Change): change is FileVersion => change.mode === "100644" || change.mode === "100755";

function mergeShared(context: DecisionContext, from: string, to: string, shared: Shared[], apart: Change[]): Rebased {
  const { fact, prefetch } = context;
  const [oldPaths, paths] = [shared.map(({ change }) => change.path), shared.map(({ path }) => path)];
  const own = shared.map(({ change }) => change).filter(isFile);
  const bytes = own.reduce((sum, { content }) => sum + Buffer.byteLength(content, "base64"), 0);
  if (bytes > MAX_BYTES || new Set([...paths, ...paths.flatMap(parentsOf)]).size > MAX_PATHS) {
    return { conflict: paths[0] };
  }
  prefetch("files", to, paths, MAX_BYTES);
  prefetch("file", to, ".gitattributes");
  const [before, now] = [fact("files", from, oldPaths, MAX_BYTES), fact("files", to, paths, MAX_BYTES)];
  const lines = [...before, ...now, ...own].reduce((sum, { content }) => sum + atob(content).split("\n").length, 0);
  if (lines > MAX_LINES) return { conflict: paths[0] };
  const isMarked = attributeMatcherOf(fact("file", to, ".gitattributes") ?? "", MERGE_ATTRIBUTE, NOT_BY_LINES);

  const merged: Change[] = [];
  for (const { change, path } of shared) {
    const [base, theirs] = [before.find((one) => one.path === change.path), now.find((one) => one.path === path)];
    // A deletion is a rename where the same content turns up under one other name. As in git, an empty file has none.
    const gone = change.mode === "deleted" && base?.content;
    const [moved, copy] = gone ? apart.filter((one) => isFile(one) && one.content === gone) : [];
    const ours = moved ?? change;
    // Even where both have deleted a file, the agent may have brought it back under another name.
    if (!theirs || !isFile(ours) || copy || (moved && path !== change.path)) return { conflict: change.path };

    // A lock file is only right as its tool wrote it, whichever lines differ.
    const maxEdits = isLockFile(path) || isMarked(path) ? 0 : MAX_WORK / lines;
    const file = mergeFile(context, { base, ours, theirs }, maxEdits);
    if (!file) return { conflict: change.path };
    if (moved) {
      apart = [...apart.filter((one) => one !== moved), change];
      merged.push({ ...file, path: moved.path });
    } else if (file.mode !== theirs.mode || file.content !== theirs.content) merged.push({ ...file, path });
  }
  return { changes: [...apart, ...merged], merged };
}

function mergeFile(
  context: DecisionContext,
  { base, ours, theirs }: { base?: FileVersion; ours: FileVersion; theirs: FileVersion },
  maxEdits: number,
): Omit<FileVersion, "path"> | undefined {
  const mode = changedSide(base?.mode, ours.mode, theirs.mode);
  const whole = changedSide(base?.content, ours.content, theirs.content);
  if (mode && whole !== undefined) return { mode, content: whole };
  if (!mode || !base || !maxEdits) return undefined;
  // Ralph sets the task file's boxes, so they are no change by either side.
  const ticked = (file: FileVersion) =>
    file.path === context.task.taskFile ? (withBoxes(context, context.tip, [file]) as FileVersion[]) : [file];
  // One character for each byte, so that any encoding comes through as it was.
  const [old = "", left = "", right = ""] = [base, ours, theirs].flatMap(ticked).map(({ content }) => atob(content));
  const text = (old + left + right).includes("\0") ? undefined : mergeLines(old, left, right, maxEdits);
  return text === undefined ? undefined : { mode, content: btoa(text) };
}
