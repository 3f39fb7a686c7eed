import type { GitStore } from "./store.ts";
import { changesBetween, editTree } from "./trees.ts";

export interface Signature {
  name: string;
  email: string;
  time: number;
}
export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

export function readCommit(git: GitStore, sha: string | undefined): Commit | undefined {
  const object = sha ? git.read(sha) : undefined;
  if (object?.type !== "commit") return undefined;
  return git.remember(`commit ${sha}`, () => {
    const text = object.data.toString();
    const split = text.indexOf("\n\n");
    const headers = text.slice(0, split).split("\n");
    const values = (name: string) =>
      headers.filter((line) => line.startsWith(`${name} `)).map((line) => line.slice(name.length + 1));
    const signature = (line: string) => {
      const [name, email, when] = line.split(/ ?<|> /);
      return { name, email, time: parseInt(when) * 1000 };
    };
    return {
      sha,
      tree: values("tree")[0],
      // A shallow copy names parents that it does not hold.
      parents: values("parent").filter((parent) => git.read(parent)),
      author: signature(values("author")[0]),
      committer: signature(values("committer")[0]),
      message: text.slice(split + 2).replace(/\n$/, ""),
    };
  });
}

export function writeCommit(git: GitStore, { tree, parents, author, committer, message }: Omit<Commit, "sha">) {
  const sign = ({ name, email, time }: Signature) => `${name} <${email}> ${Math.floor(time / 1000)} +0000`;
  const headers = [`tree ${tree}`, ...parents.map((sha) => `parent ${sha}`)];
  return git.write(
    "commit",
    [...headers, `author ${sign(author)}`, `committer ${sign(committer)}`, "", message].join("\n"),
  );
}

export const treeOf = (git: GitStore, sha: string | undefined) => readCommit(git, sha)?.tree;

/** The commit and all before it, children always ahead of their parents. */
export function history(git: GitStore, sha: string | undefined) {
  const seen = new Set<string>();
  const oldestFirst = [];
  for (const stack = sha ? [sha] : []; stack.length > 0;) {
    seen.add(stack.at(-1));
    const next = readCommit(git, stack.at(-1))?.parents.find((parent) => !seen.has(parent));
    if (next) stack.push(next);
    else oldestFirst.push(stack.pop());
  }
  return oldestFirst.reverse();
}

export const mergeBase = (git: GitStore, a: string, b: string) =>
  git.remember(`base ${a} ${b}`, () => {
    const known = new Set(history(git, a));
    return history(git, b).find((sha) => known.has(sha));
  });

export const isAncestor = (git: GitStore, older: string, newer: string) => mergeBase(git, older, newer) === older;

/** `git log base..head`, oldest first. */
export const commitsBetween = (git: GitStore, base: string | undefined, head: string) =>
  git.remember(`log ${base} ${head}`, () => {
    const known = new Set(history(git, base));
    return history(git, head)
      .filter((sha) => !known.has(sha))
      .reverse();
  });

/** The tree that merges two commits, or undefined when they conflict. */
export const mergedTree = (git: GitStore, ours: string, theirs: string) =>
  git.remember(`merge ${ours} ${theirs}`, () => {
    const base = treeOf(git, mergeBase(git, ours, theirs));
    const [mine, yours] = [ours, theirs].map((sha) => changesBetween(git, base, treeOf(git, sha)));
    const touches = (a: string, b: string) => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
    if (!mine.some((a) => yours.some((b) => touches(a.path, b.path)))) return editTree(git, treeOf(git, ours), yours);
    try {
      return git.run(["merge-tree", "--write-tree", ours, theirs]).slice(0, 40);
    } catch (error) {
      if (error.status === 1) return undefined;
      throw error;
    }
  });
