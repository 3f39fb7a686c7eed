import { createHash } from "node:crypto";
import type { Comparison, FileDiff } from "../../../src/core/formats/change.ts";

export type Tree = Readonly<Record<string, string>>;
/** New content by path; null deletes. */
export type Edits = Record<string, string | null>;

export interface Commit {
  sha: string;
  parents: string[];
  tree: Tree;
  message: string;
  author: string;
  /** Commits are numbered as they are made, so an ancestor's number is always lower. */
  number: number;
}

export function edited(tree: Tree, edits: Edits): Tree {
  const result = { ...tree };
  for (const [path, text] of Object.entries(edits)) {
    if (text === null) delete result[path];
    else result[path] = text;
  }
  return result;
}

export function editsBetween(from: Tree, to: Tree): Edits {
  const edits: Edits = {};
  for (const path in from) if (!(path in to)) edits[path] = null;
  for (const path in to) if (from[path] !== to[path]) edits[path] = to[path]!;
  return edits;
}

/** A commit graph of text files, which merges whole files and not lines. */
export class Git {
  readonly commits = new Map<string, Commit>();

  commit(parents: string[], tree: Tree, message: string, author: string): string {
    const number = this.commits.size + 1;
    const sha = (Math.imul(number, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0").repeat(5);
    this.commits.set(sha, { sha, parents, tree, message, author, number });
    return sha;
  }

  get(sha: string): Commit {
    const commit = this.commits.get(sha);
    if (!commit) throw new Error(`No commit ${sha}`);
    return commit;
  }

  /** The commit itself included. */
  ancestors(sha: string): Set<string> {
    const found = new Set([sha]);
    for (const each of found) for (const parent of this.get(each).parents) found.add(parent);
    return found;
  }

  /** What `to` has that `from` lacks, oldest first. */
  between(from: string, to: string): Commit[] {
    const known = this.ancestors(from);
    const commits = [...this.ancestors(to)].filter((sha) => !known.has(sha)).map((sha) => this.get(sha));
    return commits.sort((a, b) => a.number - b.number);
  }

  mergeBase(a: string, b: string): string {
    const ofA = this.ancestors(a);
    const common = [...this.ancestors(b)].filter((sha) => ofA.has(sha));
    return common.reduce((best, sha) => (this.get(sha).number > this.get(best).number ? sha : best));
  }

  /** A conflicted file holds both sides between markers. */
  merge(ours: string, theirs: string): { tree: Tree; conflicts: string[] } {
    const base = this.get(this.mergeBase(ours, theirs)).tree;
    const mine = this.get(ours).tree;
    const edits = editsBetween(base, this.get(theirs).tree);
    const conflicts = Object.keys(edits).filter(
      (path) => mine[path] !== base[path] && (mine[path] ?? null) !== edits[path],
    );
    for (const path of conflicts) edits[path] = `<<<<<<<\n${mine[path] ?? ""}=======\n${edits[path] ?? ""}>>>>>>>\n`;
    return { tree: edited(mine, edits), conflicts };
  }

  /** As GitHub does it: every commit is a new one, and merges and empty commits are dropped. */
  rebase(head: string, onto: string): string {
    return this.between(onto, head).reduce((parent, { parents, tree, message, author }) => {
      const edits = editsBetween(this.get(parents[0]!).tree, tree);
      if (parents.length > 1 || Object.keys(edits).length === 0) return parent;
      return this.commit([parent], edited(this.get(parent).tree, edits), message, author);
    }, onto);
  }

  compare(from: string, to: string): Comparison {
    const mergeBase = this.mergeBase(from, to);
    const commits = this.between(from, to).map(({ sha, message }) => ({ sha, message }));
    return { mergeBase, commits, files: diff(this.get(mergeBase).tree, this.get(to).tree), truncated: false };
  }
}

function diff(from: Tree, to: Tree): FileDiff[] {
  const edits = Object.entries(editsBetween(from, to));
  const removed = new Set(edits.filter(([, text]) => text === null).map(([path]) => path));
  const files: FileDiff[] = [];
  for (const [path, text] of edits) {
    if (text === null) continue;
    const [before, blob] = [from[path], blobId(text)];
    const oldPath = before === undefined ? [...removed].find((old) => from[old] === text) : undefined;
    if (oldPath && removed.delete(oldPath)) files.push({ path, oldPath, status: "renamed", blob });
    else files.push({ path, status: before === undefined ? "added" : "modified", patch: patch(before, text), blob });
  }
  for (const path of removed) files.push({ path, status: "removed", patch: patch(from[path]) });
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

const blobId = (text: string) =>
  createHash("sha1")
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest("hex");

/** One hunk, from the first line that differs to the last, with three lines of context. */
function patch(before = "", after = ""): string {
  const linesOf = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);
  const [a, b] = [linesOf(before), linesOf(after)];
  const shared = Math.min(a.length, b.length);
  let [top, bottom] = [0, 0];
  while (top < shared && a[top] === b[top]) top++;
  while (top + bottom < shared && a.at(-1 - bottom) === b.at(-1 - bottom)) bottom++;
  const [start, cut] = [Math.max(0, top - 3), Math.max(0, bottom - 3)];
  const range = (lines: string[]) => `${lines.length ? start + 1 : 0},${lines.length - cut - start}`;
  return [
    `@@ -${range(a)} +${range(b)} @@`,
    ...a.slice(start, top).map((line) => ` ${line}`),
    ...a.slice(top, a.length - bottom).map((line) => `-${line}`),
    ...b.slice(top, b.length - bottom).map((line) => `+${line}`),
    ...a.slice(a.length - bottom, a.length - cut).map((line) => ` ${line}`),
  ].join("\n");
}
