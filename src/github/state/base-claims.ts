import type { BaseClaim } from "../../controller/ports.ts";
import { claimRef, deleteRefs, readRef, swapRefs } from "../git/refs.ts";
import type { Repository } from "../repository.ts";

const FOLDER = "ralph-merges/";
/** Twice what eight merges add, so that none pays for a whole busy hour. */
const MAX_PRUNED = 24;

const refOf = ({ period, base }: BaseClaim) => `refs/${FOLDER}${period}-${base}`;
/** A claim that stays ends with its period, so no failure to delete one matters. */
const ignore = () => undefined;

/** The three claim methods of `Repo`. A claim is a ref that points to the head, so it takes no commit of its own. */
export const baseClaimsIn = (repository: Repository) => ({
  claimBase(claim: BaseClaim): Promise<boolean> {
    const ref = refOf(claim);
    const read = () => readRef(repository, ref);
    return claimRef(repository, { ref, sha: claim.head, action: "claim the base for a merge", read });
  },

  async releaseBase(claims: BaseClaim[]): Promise<void> {
    const swaps = claims.map((claim) => ({ ref: refOf(claim), from: claim.head, to: undefined }));
    await swapRefs(repository, swaps).catch(ignore);
  },

  async pruneClaims(before: number): Promise<void> {
    const { client, rest, at } = repository;
    const claims = await client
      .get(rest.git.listMatchingRefs, { ...at, ref: FOLDER }, (refs) =>
        refs.map(({ ref, object }) => ({ ref, sha: object.sha })),
      )
      .catch(ignore);
    const ended = claims?.filter(({ ref }) => parseInt(ref.split("/")[2] ?? "") < before) ?? [];
    await deleteRefs(repository, ended.slice(0, MAX_PRUNED)).catch(ignore);
  },
});
