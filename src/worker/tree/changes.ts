import { createHash } from "node:crypto";
import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { MAX_CHANGE_BYTES, MAX_FILE_BYTES, MAX_FILES } from "../../core/guards/limits.ts";
import type { Change } from "../../core/formats/change.ts";
import { IterationError } from "../errors.ts";
import { statOf } from "./files.ts";
import { git } from "./git.ts";
import { forcedPaths, indexStamp, observerOf, survey, type Survey } from "./survey.ts";

/** The tree as the agent found it. */
export interface Outset {
  /** The fingerprint of each path that already differed from the starting commit. */
  found: [path: string, fingerprint: string][];
  /** What a merge made of those paths. The rest is the work of `setup`. */
  merged: Change[];
  /** Folders that the worker filled. */
  copied: string[];
  indexStamp: string;
}

const MB = 2 ** 20;
const HINT = "Make a smaller change, and list generated files in .gitignore.";

const differing = (states: Survey): string[] => [...states.keys()].filter((path) => states.get(path) !== "same");

export async function fingerprints(dir: string, more: string[]): Promise<Outset["found"]> {
  const paths = new Set([...differing(await survey(dir)), ...more]);
  return [...paths].map((path) => [path, fingerprintOf(join(dir, path))]);
}

/** The change to these paths alone. */
export async function changesTo(dir: string, paths: string[]): Promise<Change[]> {
  return readChanges(dir, paths, await survey(dir));
}

/** Whatever the agent left, committed or not. Throws `IterationError` when that is too large. */
export async function changesSince(dir: string, outset: Outset): Promise<Change[]> {
  const [states, forced] = await Promise.all([
    survey(dir),
    indexStamp(dir) === outset.indexStamp ? [] : forcedPaths(dir),
  ]);
  const found = new Map(outset.found);
  const isUntouched = (path: string) => found.has(path) && found.get(path) === fingerprintOf(join(dir, path));
  const isLent = (path: string) => outset.copied.some((folder) => `${path}/`.startsWith(`${folder}/`));
  const paths = new Set([...differing(states), ...forced, ...outset.merged.map(({ path }) => path)]);
  const touched = new Set([...paths].filter((path) => !isLent(path) && !isUntouched(path)));
  const kept = outset.merged.filter(({ path }) => !touched.has(path));
  return readChanges(dir, [...touched], states, kept);
}

async function readChanges(dir: string, paths: string[], states: Survey, kept: Change[] = []): Promise<Change[]> {
  const wanted = paths.filter((path) => states.get(path) !== "same");
  const count = wanted.length + kept.length;
  if (count > MAX_FILES) {
    const example = wanted[wanted.length >> 1];
    throw new IterationError(
      "withheld",
      `The change has ${count} files, such as ${example}; the limit is ${MAX_FILES}. ${HINT}`,
    );
  }
  const hasAttributes = [...states.keys()].some((path) => path.endsWith(".gitattributes"));
  const changes = [...kept];
  let total = kept.reduce((sum, one) => sum + ("content" in one ? Buffer.byteLength(one.content, "base64") : 0), 0);
  for (const path of wanted) {
    const state = states.get(path);
    const stats = state === "deleted" ? undefined : statOf(join(dir, path));
    if (stats?.isFile() || stats?.isSymbolicLink()) {
      refuseOversize(path, stats.size, (total += stats.size));
      const content = contentOf(join(dir, path), stats);
      const stored = hasAttributes && stats.isFile() && content.includes("\r") ? await asStored(dir, path) : content;
      changes.push({ path, mode: modeOf(stats), content: stored.toString("base64") });
    } else if (path.includes("\ufffd")) {
      throw new IterationError("withheld", `The name of ${path} is not UTF-8, so it cannot be committed. Rename it.`);
    } else if (state === "deleted" || state === "changed") {
      changes.push({ path, mode: "deleted" });
    }
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function refuseOversize(path: string, size: number, total: number): void {
  if (size > MAX_FILE_BYTES) throw new IterationError("withheld", `${path} is over ${MAX_FILE_BYTES / MB} MB. ${HINT}`);
  if (total > MAX_CHANGE_BYTES)
    throw new IterationError("withheld", `The change is over ${MAX_CHANGE_BYTES / MB} MB. ${HINT}`);
}

/** A file with the line endings that `.gitattributes` asks git to store. */
async function asStored(dir: string, path: string): Promise<Buffer> {
  const id = await git(observerOf(dir), "hash-object", "-w", "--", path);
  return git(observerOf(dir), "cat-file", "blob", id.toString().trim());
}

const contentOf = (file: string, stats: Stats): Buffer =>
  stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);

function modeOf(stats: Stats): "100644" | "100755" | "120000" {
  if (stats.isSymbolicLink()) return "120000";
  return stats.mode & 0o100 ? "100755" : "100644";
}

function fingerprintOf(file: string): string {
  const stats = statOf(file);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return "";
  if (stats.size > MAX_FILE_BYTES) return `${stats.size} ${stats.mtimeMs}`;
  return createHash("sha1").update(modeOf(stats)).update(contentOf(file, stats)).digest("base64");
}
