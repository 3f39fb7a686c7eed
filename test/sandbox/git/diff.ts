import { treeOf } from "./commits.ts";
import type { GitStore } from "./store.ts";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const STATUS = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };
/** GitHub leaves out the patch of a file whose diff is large. */
const LARGEST_PATCH = 500_000;

export interface FileDiff {
  filename: string;
  previous_filename?: string;
  sha: string;
  status: string;
  additions: number;
  deletions: number;
  changes: number;
  patch?: string;
}

const trees = (git: GitStore, from: string | undefined, to: string) => [
  treeOf(git, from) ?? EMPTY_TREE,
  treeOf(git, to),
];

export const diffText = (git: GitStore, from: string | undefined, to: string) =>
  git.run(["diff-tree", "-p", "-M", ...trees(git, from, to)]);

export function diffFiles(git: GitStore, from: string | undefined, to: string): FileDiff[] {
  const pair = trees(git, from, to);
  return git.remember(`diff ${pair}`, () => {
    const output = git.run(["diff-tree", "-r", "-z", "--raw", "-p", "-M", ...pair]);
    const split = output.indexOf("\0\0");
    const fields = output.slice(0, split).split("\0").values();
    const sections = output
      .slice(split + 2)
      .split(/^diff --git /m)
      .slice(1)
      .values();
    const files = [];
    for (const field of split < 0 ? [] : fields) {
      const [, , before, after, [letter]] = field.split(" ");
      const previous = letter === "R" ? { previous_filename: fields.next().value } : {};
      // A change of type is printed as a removal and then an addition.
      if (letter === "T") sections.next();
      const section = sections.next().value;
      const patch = section.includes("\n@@") ? section.slice(section.indexOf("\n@@") + 1, -1) : "";
      const [additions, deletions] = [/^\+/gm, /^-/gm].map((mark) => patch.match(mark)?.length ?? 0);
      files.push({
        filename: fields.next().value,
        ...previous,
        sha: letter === "D" ? before : after,
        status: STATUS[letter],
        additions,
        deletions,
        changes: additions + deletions,
        ...(patch && patch.length <= LARGEST_PATCH && { patch }),
      });
    }
    return files;
  });
}
