import type { Revert } from "../../core/decide/effects.ts";
import type { Merge } from "../../core/decide/world.ts";
import { PermanentError } from "../../core/errors.ts";
import { Cache } from "../cache.ts";
import { publish } from "../git/publish.ts";
import { explained, lagging, statusOf } from "../http/errors.ts";
import { revertBranchFor } from "../names.ts";
import type { Repository } from "../repository.ts";
import { ownMerges } from "./merge.ts";
import { createPull } from "./open-and-edit.ts";
import { findPull, type Pull } from "./pulls.ts";

const ownLogin = new Cache<void, string>();

/** REST and GraphQL spell a bot's login differently. */
const withoutBot = (login: string) => login.replace(/\[bot\]$/, "");

export async function mergeOf({ client, caches }: Repository, pull: Pull): Promise<Merge> {
  const own = ownMerges.get(caches, pull.number);
  if (own) return { commit: own, by: "ralph" };
  if (!pull.merged?.commit) throw lagging("the merge commit");
  const { commit, by } = pull.merged;
  const self = await ownLogin.fetch(caches, undefined, async () => {
    const { viewer } = await client.graphql<{ viewer: { login: string } }>("query { viewer { login } }", {});
    return withoutBot(viewer.login);
  });
  if (withoutBot(by.login) === self) return { commit, by: by.bot ? "ralph" : "unknown" };
  return { commit, by: by.login === "github-merge-queue[bot]" ? "unknown" : "other" };
}

export const findRevert = (repository: Repository, merged: Pull): Promise<Pull | undefined> =>
  findPull(repository, revertBranchFor(merged.number));

/**
 * The revert is a child of the merge commit with the tree from before the merge, so merging it undoes that change alone.
 * GitHub's own `revertPullRequest` is not safe to repeat. Here the branch has a fixed name, which only one writer can
 * create, and GitHub allows one open pull request from it.
 */
export async function openRevert(repository: Repository, merged: Pull, revert: Revert): Promise<void> {
  const { commit, before, title, message, signoff } = revert;
  const [branch, { base }] = [revertBranchFor(merged.number), merged];
  if (await findRevert(repository, merged)) return;
  if (!(await repository.head(branch))) {
    const contents = { parents: [commit], treeOf: before, changes: [] };
    await publish(repository, { branch, expected: undefined, ...contents, message, signoff });
  }
  const conflicts =
    (await repository.head(base)) !== commit && (await mergeBase(repository, branch, base)) === "conflict";
  const body = conflicts ? `${revert.conflictNote}\n\n${revert.body}` : revert.body;
  // GitHub would not refuse a second pull request if the first had been opened and closed in the meantime.
  if (!(await findRevert(repository, merged))) await createPull(repository, { branch, base, title, body }, false);
}

/** Brings the branch up to date. Where a rule or a permission forbids that, the revert is as good without it. */
async function mergeBase({ rest, at }: Repository, branch: string, base: string): Promise<"conflict" | undefined> {
  try {
    await rest.repos.merge({ ...at, base: branch, head: base });
  } catch (error) {
    if (explained(error, "update the revert", "Contents: write") instanceof PermanentError) return undefined;
    if (statusOf(error) === 409) return "conflict";
    if (statusOf(error) !== 422) throw error;
  }
  return undefined;
}
