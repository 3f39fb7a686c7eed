import { Cache } from "../cache.ts";
import type { Repository } from "../repository.ts";
import { treesByCommit } from "./publish.ts";

const messagesByCommit = new Cache<[commit: string, count: number], string[]>();
const namesByCommit = new Cache<string, string[]>();

export const latestMessages = ({ rest, at, caches }: Repository, sha: string, count: number): Promise<string[]> =>
  messagesByCommit.fetch(caches, [sha, count], async () => {
    const { data } = await rest.repos.listCommits({ ...at, sha, per_page: count });
    for (const { sha, commit } of data.slice(0, 1)) treesByCommit.set(caches, sha, commit.tree.sha);
    return data.map(({ commit }) => commit.message);
  });

export const rootFiles = ({ rest, at, caches }: Repository, sha: string): Promise<string[]> =>
  namesByCommit.fetch(caches, sha, async () => {
    const { data } = await rest.git.getTree({ ...at, tree_sha: sha });
    return data.tree.map(({ path }) => path);
  });
