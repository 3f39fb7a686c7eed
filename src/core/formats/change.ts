import * as z from "zod";

/** One file of a change set. `content` is base64; a link's content is its target. */
export const Change = z.union([
  z.object({ path: z.string(), mode: z.enum(["100644", "100755", "120000"]), content: z.string() }),
  z.object({ path: z.string(), mode: z.literal("deleted") }),
  // A submodule. Only a local worker sends one: a controller of the first release could not read the result.
  z.object({ path: z.string(), mode: z.literal("160000"), commit: z.string().regex(/^[0-9a-f]{40,64}$/) }),
]);
export type Change = z.infer<typeof Change>;

/** A file as one commit has it: not a link, and not a submodule. */
export interface FileVersion {
  path: string;
  mode: "100644" | "100755";
  /** In base64. */
  content: string;
}

export interface FileDiff {
  path: string;
  oldPath?: string;
  status: "added" | "modified" | "removed" | "renamed";
  /** Unified hunks. Absent for a binary file, one that is too large, or a plain rename. */
  patch?: string;
  /** How many lines were added and removed, where there is no patch and the host still says. */
  lines?: number;
  /** Git's id of the new content. */
  blob?: string;
}

/** What `to` has that `from` lacks, as in git's `from...to`. */
export interface Comparison {
  /** Equal to `from` when `to` descends from it. */
  mergeBase: string;
  /** Oldest first. */
  commits: { sha: string; message: string }[];
  files: FileDiff[];
  /** True when the host could not list every file. */
  truncated: boolean;
}

/** A commit to make, and the branch to move to it. */
export interface Publication {
  branch: string;
  /** The branch moves only from this commit; when undefined, only if it does not exist. */
  expected: string | undefined;
  parents: string[];
  /** The commit whose tree the changes are applied to. */
  treeOf: string;
  changes: Change[];
  message: string;
  /** Add a `Signed-off-by` trailer for the identity that makes the commit. */
  signoff: boolean;
}

export type CommitMessage = Pick<Publication, "message" | "signoff">;
