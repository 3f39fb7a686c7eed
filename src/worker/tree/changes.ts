import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../../core/formats/change.ts";
import { MAX_REFUSALS } from "../../core/guards/limits.ts";
import type { Config } from "../../git/config.ts";
import {
  ABSENT,
  contentsOf,
  diff,
  type Difference,
  indexEntries,
  pathsOf,
  setEntries,
  SUBMODULE,
  writeTree,
} from "../../git/entries.ts";
import type { Git } from "../../git/work-tree.ts";
import { IterationError } from "../errors.ts";
import type { Job } from "../job.ts";
import { STATE_ROOT } from "../state-files.ts";
import { readText, scratchOf, statOf, touchedSince } from "./files.ts";
import { holdsAttributes, refusedForFilters } from "./filters.ts";
import { ignoredSince } from "./ignored.ts";
import { checkMerge, type Merge } from "./merge.ts";
import { filtersIn, savedAttributes, savedGit, saveGit } from "./saved-git.ts";
import { overTheLimits } from "./size.ts";
import { indexOf, stageAll, stagedByAgent } from "./stage.ts";
import { editsInSubmodules, type Heads, headsOf, refusedMoves } from "./submodules.ts";

/** How things stood when the agent began. */
export interface Start {
  config: Config;
  merge?: Merge;
  /** The order's commit or, in a merge, what git made of it, with our side of each conflict. */
  tree: string;
  /** The same with what `setup`, the gates and the host left in the work tree. */
  found: string;
  submodules: Heads;
  /** Neither the commit nor the settings had any attributes. */
  plain?: boolean;
  /** By the file system's clock. */
  time: number;
}

const foundIndexOf = (dir: string): string => join(scratchOf(dir), "found-index");

export async function recordStart(job: Job, merge: Merge | undefined): Promise<Start> {
  const { commit } = job.order;
  const [entries, config] = await Promise.all([indexEntries(job.git), saveGit(job.git, job.host.env)]);
  const git = savedGit(job.git, config);
  // Of several entries for a path, the last one counts.
  const side = (stage: string) => merge?.sides.filter((one) => one.stage === stage) ?? [];
  await setEntries(git, [...side("1").map((one) => ({ ...one, mode: ABSENT })), ...side("3"), ...side("2")]);
  const tree = merge ? await writeTree(git) : commit;
  const paths = pathsOf(entries.filter(({ mode }) => mode === SUBMODULE));
  const isClean =
    (await stageAll(git, commit, paths)).paths.length === 0 &&
    readText(join(job.dir, ".git", "HEAD"), 100)?.trim() === tree;
  const found = isClean ? tree : await writeTree(git);
  const submodules = await headsOf(job.git, paths);
  copyFileSync(join(scratchOf(job.dir), "git", "index"), foundIndexOf(job.dir));
  const plain = !entries.some(holdsAttributes) && !savedAttributes(job.dir);
  return { config, merge, tree, found, submodules, plain, time: statSync(foundIndexOf(job.dir)).ctimeMs };
}

/**
 * What the agent left, committed or not, except in the `own` folders. `leftOut` names what did not fit the limits, each
 * path with its reason. Throws `IterationError` when the work is refused.
 */
export async function readWork(job: Job, start: Start, own: string[]) {
  const { merge, tree } = start;
  const git = savedGit(job.git, start.config);
  const isAgents = (path: string) => ![STATE_ROOT, ...own].some((folder) => `${path}/`.startsWith(`${folder}/`));
  const { submodules, hidden, status } = await stageWork(job, git, start);
  const sinceFound = await diff(git, "diff-index", "--cached", start.found);
  const touched = sinceFound.filter(({ path }) => isAgents(path) && !hidden.has(path));
  if (merge) await checkMerge(job.git, merge, touched, start.time);

  const sinceTree = start.found === tree ? sinceFound : await diff(git, "diff-index", "--cached", tree);
  const changed = new Set([...pathsOf(touched), ...(merge?.conflicts ?? [])]);
  const edits = sinceTree.filter(({ path }) => changed.has(path));
  // A merge is sent as its difference from the base, which includes the branch's own work.
  const all = merge ? await diff(await indexOf(git, tree, edits), "diff-index", "--cached", merge.base) : edits;
  const ofBranch = merge ? [...pathsOf(await diff(git, "diff-tree", merge.base, tree)), ...merge.conflicts] : [];
  const tooMuch = await overTheLimits(git, all, new Set(ofBranch));
  const leftOut = [...tooMuch].map(([path, why]) => `${path} (${why})`);
  const fits = ({ path }: Difference) => !tooMuch.has(path);
  const [kept, sent] = [edits.filter(fits), all.filter(fits)];

  // Only a local host can keep the files that Git LFS stores.
  const usable = filtersIn(start.config).filter((name) => name !== "lfs" || job.host.inherit);
  const index = start.found === tree ? git.with({ GIT_INDEX_FILE: foundIndexOf(job.dir) }) : await indexOf(git, tree);
  const known = { tree, index, usable, sides: merge?.sides ?? [] };
  const [contents, ignored, ...objections] = await Promise.all([
    contentsOf(git, sent),
    ignoredSince(git, start.time, status.ignored),
    !start.plain || kept.some(holdsAttributes) ? refusedForFilters(git, kept, known) : [],
    editsInSubmodules(job.git, submodules, start.time),
    refusedMoves(job.git, kept, job.host.inherit ?? false),
  ]);
  const refusals = [
    ...objections.flat(),
    ...ofBranch.flatMap((path) => (tooMuch.has(path) ? `The merge is too large: ${path} (${tooMuch.get(path)}).` : [])),
    ...pathsOf(sent).flatMap((path) => (path.includes("\ufffd") ? `The name of ${path} is not UTF-8. Rename it.` : [])),
    ...(await leaks(job, git, kept, contents)),
  ];
  if (refusals.length > 0) throw new IterationError("withheld", refusals.slice(0, MAX_REFUSALS).join("\n"));
  return { changes: sent.map((one) => changeOf(one, contents)), leftOut, ignored: ignored.filter(isAgents) };
}

/** Brings the worker's index up to date. `hidden` are the files that a sparse checkout of the agent's took away. */
async function stageWork({ git: own, order }: Job, git: Git, start: Start) {
  const usedGit = touchedSince(start.time, join(git.dir, ".git", "index"));
  const staged = usedGit ? await stagedByAgent(own, start.tree, order.commit) : [];
  const submodules = new Set(Object.keys(start.submodules));
  for (const { path, mode } of staged) submodules[mode === SUBMODULE ? "add" : "delete"](path);
  const heads = Object.entries(await headsOf(own, [...submodules]));
  await setEntries(git, [
    // A submodule that was never brought up to date is staged by `git add -A` at its old commit.
    ...staged.filter(({ path, id }) => id !== start.submodules[path]),
    ...heads.flatMap(([path, id]) => (id && id !== start.submodules[path] ? { path, mode: SUBMODULE, id } : [])),
  ]);
  const status = await stageAll(git, order.commit, [...submodules]);
  const tagged = usedGit ? await own.list(["ls-files", "-z", "-t"]).catch(() => []) : [];
  const skipped = tagged.flatMap((line) => (line.startsWith("S ") ? line.slice(2) : []));
  const hidden = new Set(skipped.filter((path) => !statOf(join(git.dir, path))));
  return { status, submodules: [...submodules], hidden };
}

/** Only added lines count: a test database's password may be in the repository already. */
async function leaks({ secrets }: Job, git: Git, edits: Difference[], contents: Map<string, Buffer>) {
  const suspects = edits.filter(({ path, id }) => secrets.foundIn(path) || secrets.foundIn(contents.get(id) ?? ""));
  if (suspects.length === 0) return [];
  const olds = edits.filter((one) => one.mode === ABSENT || suspects.includes(one)).map(({ old }) => old);
  const linesOf = (content?: Buffer) => content?.toString().split(/\r?\n/) ?? [];
  const known = new Set([...(await contentsOf(git, olds)).values()].flatMap(linesOf));
  const added = ({ path, id, old }: Difference) =>
    [old.mode === ABSENT ? path : "", ...linesOf(contents.get(id)).filter((line) => !known.has(line))].join("\n");
  return pathsOf(suspects.filter((one) => secrets.foundIn(added(one)))).map(
    (path) => `${path} holds one of this run's secrets, so the work was withheld. Keep keys out of files.`,
  );
}

function changeOf({ path, mode, id }: Difference, contents: Map<string, Buffer>): Change {
  if (mode === ABSENT) return { path, mode: "deleted" };
  if (mode === SUBMODULE) return { path, mode, commit: id };
  const content = contents.get(id)?.toString("base64") ?? "";
  return { path, mode: mode === "100755" || mode === "120000" ? mode : "100644", content };
}
