import { COMMITS_READ } from "../../controller/commit-style.ts";
import { Cache } from "../cache.ts";
import { lagging } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { treesByCommit } from "./publish.ts";

const HISTORY = `query ($owner: String!, $repo: String!, $sha: GitObjectID!) {
  repository(owner: $owner, name: $repo) {
    commit: object(oid: $sha) {
      ... on Commit { tree { oid entries { name } } history(first: ${COMMITS_READ}) { nodes { message } } }
    }
  }
}`;

interface CommitNode {
  tree: { oid: string; entries: { name: string }[] | null };
  history: { nodes: { message: string }[] };
}

const histories = new Cache<string, { messages: string[]; rootFiles: string[] }>();

/** The latest messages at a commit, and the names at the top of its tree. */
export const readHistory = ({ client, at, caches }: Repository, sha: string) =>
  histories.fetch(caches, sha, async () => {
    const { commit } = (await client.graphql<{ repository: { commit: CommitNode | null } }>(HISTORY, { ...at, sha }))
      .repository;
    if (!commit) throw lagging(`commit ${sha}`);
    treesByCommit.set(caches, sha, commit.tree.oid);
    return {
      messages: commit.history.nodes.map(({ message }) => message),
      rootFiles: commit.tree.entries?.map(({ name }) => name) ?? [],
    };
  });
