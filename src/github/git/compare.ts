import type { Comparison, FileDiff } from "../../core/formats/change.ts";
import type { Repository } from "../repository.ts";
import { Cache } from "../cache.ts";

/** GitHub lists no more than this, and does not say when it stopped. */
const MAX_LISTED_FILES = 300;

const STATUS: Record<string, FileDiff["status"]> = {
  added: "added",
  copied: "added",
  removed: "removed",
  renamed: "renamed",
};

const comparisons = new Cache<[from: string, to: string], Comparison>();
export const parents = new Cache<string, string | undefined>();

export const firstParent = ({ rest, at, caches }: Repository, sha: string): Promise<string | undefined> =>
  parents.fetch(caches, sha, async () => (await rest.git.getCommit({ ...at, commit_sha: sha })).data.parents[0]?.sha);

/** Of two commits. Past 250 commits, GitHub lists the latest. */
export const compare = ({ rest, at, caches }: Repository, from: string, to: string): Promise<Comparison> =>
  comparisons.fetch(caches, [from, to], async () => {
    if (from === to) return { mergeBase: from, commits: [], files: [], truncated: false };
    const { data } = await rest.repos.compareCommitsWithBasehead({ ...at, basehead: `${from}...${to}` });
    const files = data.files ?? [];
    return {
      mergeBase: data.merge_base_commit.sha,
      commits: data.commits.map(({ sha, commit }) => ({ sha, message: commit.message })),
      files: files.map((file) => ({
        path: file.filename,
        oldPath: file.status === "renamed" ? file.previous_filename : undefined,
        status: STATUS[file.status] ?? "modified",
        patch: file.patch,
        lines: file.patch === undefined && file.changes > 0 ? file.changes : undefined,
        blob: file.status === "removed" ? undefined : (file.sha ?? undefined),
      })),
      truncated: files.length >= MAX_LISTED_FILES,
    };
  });
