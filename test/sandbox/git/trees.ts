import type { GitStore } from "./store.ts";

export const FOLDER = "040000";
export const SUBMODULE = "160000";

export interface Entry {
  path: string;
  mode: string;
  sha: string;
}
/** An entry to put in a tree or, with a null `sha`, to take out. */
export interface Edit {
  path: string;
  mode?: string;
  sha: string | null;
}
/** Text or bytes by path; null deletes. */
export type Files = Record<string, string | Buffer | null | { content: string | Buffer; mode: string }>;

export const typeOf = (mode: string) => (mode === FOLDER ? "tree" : mode === SUBMODULE ? "commit" : "blob");

export function readTree(git: GitStore, sha: string | undefined): Entry[] {
  const data = sha && git.read(sha)?.data;
  const entries = [];
  for (let at = 0; data && at < data.length;) {
    const space = data.indexOf(" ", at);
    const end = data.indexOf(0, space);
    const mode = data.toString("latin1", at, space).padStart(6, "0");
    entries.push({ mode, path: data.toString("utf8", space + 1, end), sha: data.toString("hex", end + 1, end + 21) });
    at = end + 21;
  }
  return entries;
}

function writeTree(git: GitStore, entries: Entry[]) {
  const key = ({ path, mode }: Entry) => Buffer.from(mode === FOLDER ? `${path}/` : path);
  const parts = entries
    .sort((a, b) => Buffer.compare(key(a), key(b)))
    .flatMap(({ mode, path, sha }) => [Buffer.from(`${Number(mode)} ${path}\0`), Buffer.from(sha, "hex")]);
  return git.write("tree", Buffer.concat(parts));
}

export function entryAt(git: GitStore, tree: string | undefined, path: string) {
  let entry = tree ? { path: "", mode: FOLDER, sha: tree } : undefined;
  for (const name of path.split("/").filter(Boolean)) {
    entry = entry?.mode === FOLDER ? readTree(git, entry.sha).find((child) => child.path === name) : undefined;
  }
  return entry && { ...entry, path };
}

export function walkTree(git: GitStore, tree: string, prefix = ""): Entry[] {
  return readTree(git, tree).flatMap((entry) => [
    { ...entry, path: prefix + entry.path },
    ...(entry.mode === FOLDER ? walkTree(git, entry.sha, `${prefix}${entry.path}/`) : []),
  ]);
}

export function editTree(git: GitStore, base: string | undefined, edits: Edit[]): string {
  const entries = new Map(readTree(git, base).map((entry) => [entry.path, entry]));
  const nested = new Map<string, Edit[]>();
  for (const edit of edits) {
    const [name, ...rest] = edit.path.split("/");
    if (rest.length > 0) (nested.get(name) ?? nested.set(name, []).get(name)).push({ ...edit, path: rest.join("/") });
    else if (edit.sha) entries.set(name, { path: name, mode: edit.mode, sha: edit.sha });
    else entries.delete(name);
  }
  for (const [name, inside] of nested) {
    const folder = entries.get(name)?.mode === FOLDER ? entries.get(name).sha : undefined;
    const sha = editTree(git, folder, inside);
    if (git.read(sha).data.length > 0) entries.set(name, { path: name, mode: FOLDER, sha });
    else if (folder) entries.delete(name);
  }
  return writeTree(git, [...entries.values()]);
}

export function editFiles(git: GitStore, base: string | undefined, files: Files) {
  const edits = Object.entries(files).map(([path, file]) => {
    if (file === null) return { path, sha: null };
    const plain = typeof file === "string" || Buffer.isBuffer(file);
    const mode = plain ? (entryAt(git, base, path)?.mode ?? "100644") : file.mode;
    return { path, mode, sha: git.write("blob", plain ? file : file.content) };
  });
  return editTree(git, base, edits);
}

/** The edits that turn one tree into another. */
export function changesBetween(git: GitStore, from: string | undefined, to: string | undefined, prefix = ""): Edit[] {
  if (from === to) return [];
  const [before, after] = [from, to].map((sha) => new Map(readTree(git, sha).map((entry) => [entry.path, entry])));
  const folder = (entry?: Entry) => (entry?.mode === FOLDER ? entry.sha : undefined);
  const file = (entry?: Entry) => (entry?.mode === FOLDER ? undefined : entry);
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const [old, now] = [file(before.get(name)), file(after.get(name))];
    const same = old?.sha === now?.sha && old?.mode === now?.mode;
    return [
      ...(same ? [] : [{ path: prefix + name, mode: now?.mode, sha: now?.sha ?? null }]),
      ...changesBetween(git, folder(before.get(name)), folder(after.get(name)), `${prefix}${name}/`),
    ];
  });
}
