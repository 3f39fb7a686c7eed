import { absentOn, explained, lagging, outcomeUnknown, says } from "../http/errors.ts";
import { headWrites, type Repository } from "../repository.ts";

const PERMISSION = "Contents: write";
const DELETIONS_AT_ONCE = 100;
const ABSENT = "0".repeat(40);
const UPDATE_REFS = "mutation ($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }";

interface Swap {
  ref: string;
  from: string;
  /** Undefined deletes the ref. */
  to: string | undefined;
}

/** All or none. REST checks only ancestry, so it would restore commits that a person has just removed. */
export async function swapRefs(repository: Repository, swaps: Swap[]): Promise<void> {
  const refUpdates = swaps.map(({ ref, from, to }) => ({ name: ref, beforeOid: from, afterOid: to ?? ABSENT }));
  const repositoryId = (await repository.info()).nodeId;
  await repository.client.graphql(UPDATE_REFS, { input: { repositoryId, refUpdates } });
}

/** Ralph's own refs. One mutation does for many; where GraphQL will not touch such refs, REST does. */
export async function deleteRefs(repository: Repository, refs: { ref: string; sha: string }[]): Promise<void> {
  const { rest, at } = repository;
  for (let from = 0; from < refs.length; from += DELETIONS_AT_ONCE) {
    const swaps = refs.slice(from, from + DELETIONS_AT_ONCE).map(({ ref, sha }) => ({ ref, from: sha, to: undefined }));
    await swapRefs(repository, swaps).catch(async () => {
      for (const { ref } of swaps) {
        await rest.git.deleteRef({ ...at, ref: ref.slice("refs/".length) }).catch(absentOn(403, 404, 422));
      }
    });
  }
}

interface Claim {
  ref: string;
  sha: string;
  /** What Ralph was doing, for an error message. */
  action: string;
  /** Where the ref points, or undefined if it does not show. Asked only after a failure. */
  read: () => Promise<string | undefined>;
  /** Saves that read when GitHub says that the ref exists, for a caller with no use for the other writer's commit. */
  trustConflict?: boolean;
}

/** Creates a ref, which only one writer can do. False when another writer has it. */
export async function claimRef(repository: Repository, claim: Claim, isRetry = false): Promise<boolean> {
  const { rest, at } = repository;
  const { ref, sha } = claim;
  try {
    await rest.git.createRef({ ...at, ref, sha });
    return true;
  } catch (error) {
    const exists = says(error, /already exists/i);
    if (exists && claim.trustConflict && !isRetry) return false;
    // A lost race and a lost reply can both come as vague errors. The ref's commit tells them apart.
    const actual = await claim.read();
    if (actual) return actual === sha;
    if (!isRetry && outcomeUnknown(error)) return claimRef(repository, claim, true);
    throw exists ? lagging(ref) : explained(error, claim.action, PERMISSION);
  }
}

/** Where a ref points, or undefined if it does not show. */
export async function readRef({ rest, at }: Repository, ref: string): Promise<string | undefined> {
  const reply = await rest.git.getRef({ ...at, ref: ref.slice("refs/".length) }).catch(absentOn(404));
  return reply?.data.object.sha;
}

/** Creates, moves or deletes a branch by compare-and-swap. False when it was not at `from`. */
export async function moveBranch(
  repository: Repository,
  branch: string,
  { from, to }: { from: string; to: string | undefined } | { from: undefined; to: string },
): Promise<boolean> {
  const [ref, action] = [`refs/heads/${branch}`, `update the branch ${branch}`];
  function read() {
    headWrites.delete(repository.caches, branch);
    return repository.head(branch);
  }
  async function movedAnyway(error: unknown) {
    const head = await read();
    if (head === from) throw explained(error, action, PERMISSION);
    return head === to;
  }
  const moved = await (from === undefined
    ? claimRef(repository, { ref, sha: to, action, read })
    : swapRefs(repository, [{ ref, from, to }]).then(() => true, movedAnyway));
  if (moved) headWrites.record(repository.caches, branch, { was: from, now: to });
  return moved;
}
