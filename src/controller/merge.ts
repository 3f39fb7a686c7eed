import type { Effect } from "../core/decide/effects.ts";
import { PermanentError } from "../core/errors.ts";
import { MINUTE } from "../core/time.ts";
import type { Repo } from "./ports.ts";

/** How long after the base was read a merge may still be sent. */
const SEND_WITHIN = 2 * MINUTE;
/** That, and time for a request that was sent to take effect and to show. */
const CLAIM_FOR = 8 * MINUTE;
const PERIOD = 20 * MINUTE;

/** One merge in eight deletes the claims that have ended. Its head decides, since no controller remembers the last. */
const prunes = (head: string) => /^[01]/.test(head);

const periodAt = (time: number) => Math.floor(time / PERIOD);

/**
 * GitHub's merge names the head but not the base, so two heads that each hold the same base could both merge. A merge
 * therefore first claims the base's commit, for each period of the clock in which it could take effect. A claim so ends
 * by itself, and belongs to a head rather than to a controller: any of them can finish a merge that another began.
 */
export async function merge(
  { head, method, onto: base }: Extract<Effect, { kind: "merge" }>,
  repo: Repo,
  { readAt, now }: { readAt: number; now: () => number },
): Promise<void> {
  if (base === undefined) return void (await repo.merge(head, method));
  const periods = new Set([periodAt(readAt), periodAt(readAt + CLAIM_FOR)]);
  const claims = [...periods].map((period) => ({ base, head, period }));
  for (const claim of claims) if (!(await repo.claimBase(claim))) return;

  const timeLeft = readAt + SEND_WITHIN - now();
  if (timeLeft <= 0) return;
  // After any other failure the merge may yet happen, so the claims stay.
  const merged = await repo.merge(head, method, timeLeft).catch(async (error: unknown) => {
    if (error instanceof PermanentError) await repo.releaseBase(claims);
    throw error;
  });
  if (!merged) await repo.releaseBase(claims);
  else if (prunes(head)) await repo.pruneClaims(periodAt(readAt - CLAIM_FOR));
}
