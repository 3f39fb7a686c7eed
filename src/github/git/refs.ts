import { explained } from "../http/errors.ts";
import { headWrites, type Repository } from "../repository.ts";

const ABSENT = "0".repeat(40);

interface Swap {
  ref: string;
  from: string;
  /** Undefined deletes the ref. */
  to: string | undefined;
}

/** All or none. REST checks only ancestry, so it would restore commits that a person has just removed. */
export async function swapRefs(repository: Repository, swaps: Swap[]): Promise<void> {
  await repository.client.graphql(
    "mutation ($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }",
    {
      input: {
        repositoryId: (await repository.info()).nodeId,
        refUpdates: swaps.map(({ ref, from, to }) => ({ name: ref, beforeOid: from, afterOid: to ?? ABSENT })),
      },
    },
  );
}

/** Creates, moves or deletes a branch by compare-and-swap. False when it was not at `from`. */
export async function moveBranch(
  repository: Repository,
  branch: string,
  { from, to }: { from: string; to: string | undefined } | { from: undefined; to: string },
): Promise<boolean> {
  const { rest, at, caches } = repository;
  const ref = `refs/heads/${branch}`;
  try {
    if (from === undefined) await rest.git.createRef({ ...at, ref, sha: to });
    else await swapRefs(repository, [{ ref, from, to }]);
  } catch (error) {
    // A lost race and a lost reply both come as vague errors. The branch tells them apart.
    headWrites.delete(caches, branch);
    const head = await repository.head(branch);
    if (head === from) throw explained(error, `update the branch ${branch}`, "Contents: write");
    if (head !== to) return false;
  }
  headWrites.record(caches, branch, { was: from, now: to });
  return true;
}
