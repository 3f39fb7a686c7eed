// Files that both an agent and a person changed, and what the three-way merge makes of them.
import { rebase } from "../../src/core/decide/results/rebase.ts";
import { times } from "./limits-readers.ts";

/** The agent rewrites the first `edits` lines of each file, and a person its last. */
export function bothChanged({ files = 1, lines = 9, edits = 1, width = 0 }) {
  const old = times(lines, (at) => `${at}\n`.padStart(width));
  const version = (text) => times(files, (at) => ({ path: `f${at}.js`, mode: "100644", content: btoa(text.join("")) }));
  return {
    base: version(old),
    ours: version(old.map((text, at) => (at < edits ? `a${text}` : text))),
    theirs: version(old.with(-1, "theirs\n")),
  };
}

/** Answers with something only when the work would be redone. */
export function merge({ base, ours, theirs }) {
  const facts = {
    compare: () => ({ mergeBase: "base", files: theirs }),
    files: (commit) => (commit === "base" ? base : theirs),
    file: () => undefined,
  };
  const context = { task: {}, prefetch() {}, fact: (name, ...args) => facts[name](...args) };
  return "conflict" in rebase(context, "base", "theirs", ours) ? "redone" : undefined;
}

/** For each limit, a change just within it and one just past it. */
export const MERGE_LIMITS = [
  ["Files that both sides changed, with their folders", { files: 100 }, { files: 101 }],
  ["Each version of those files", { lines: 2047, width: 1024 }, { lines: 2048, width: 1024 }],
  ["The three versions together", { lines: 166_665 }, { lines: 166_666 }],
  [
    "Those lines, times the lines that one side adds and removes in a file",
    { lines: 4999, edits: 1000 },
    { lines: 4999, edits: 1001 },
  ],
];
