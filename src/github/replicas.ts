import type { Controller } from "../controller/controller.ts";
import type { WakeCause } from "../controller/queue.ts";
import type { Outcome } from "../controller/reconcile.ts";
import { hasRivals, isOthers } from "../controller/rivals.ts";
import { isDue } from "../core/schedule/due.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { Cache } from "./cache.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";

// Replicas learn of the same things at the same time, and all but one would then read and write for nothing. So the one
// that wrote a task's latest record goes first. This only changes when a replica looks: it is the records that keep them apart.

const HEAD_START_MS = SECOND;
/** So that the others do not all start together. */
const SPREAD_MS = 3 * SECOND;
/** How long a task that another replica has moved on must then be still, before this one looks. */
const STILL_MS = 2 * MINUTE;

/** By task: the number of its latest record, when this replica last looked at it or made way. */
const seenRecords = new Cache<string, number>();

/**
 * Runs a pass, or puts it off while the task is another replica's. After a run or a check, that one gets a moment to act. For as
 * long as it keeps moving the task on, it sees for itself what this one was woken for. The pass is never dropped: the
 * other may have read too early, or died before it showed its last record.
 */
export async function makingWay(
  controller: Controller,
  repository: Repository,
  { key, cause }: { key: string; cause: WakeCause },
  pass: () => Promise<Outcome>,
): Promise<Outcome> {
  const [index, { caches }] = [ledgerIndexOf(repository), repository];
  const seen = seenRecords.get(caches, key);
  // After a failure nothing is remembered, so the retry is not put off.
  seenRecords.delete(caches, key);
  if (cause !== "request" && hasRivals(controller)) {
    const seq = (await index.refsOf(key)).at(-1)?.seq ?? 0;
    const known = index.get(key);
    const isOwn = known && known.seq >= seq && !isOthers(controller, known);
    if (!isOwn && (cause === "event" || seq > (seen ?? seq))) {
      seenRecords.set(caches, key, seq);
      return { wakeAt: Date.now() + (cause === "event" ? HEAD_START_MS + Math.random() * SPREAD_MS : STILL_MS) };
    }
  }
  const outcome = await pass();
  seenRecords.set(caches, key, index.get(key)?.seq ?? 0);
  return outcome;
}

/** Whether another replica's sweep will find the task. Should that one be gone, this one's next sweep does. */
export function isSweptElsewhere(
  controller: Controller,
  repository: Repository,
  key: string,
  sweepMs: number,
): boolean {
  const [task, now] = [ledgerIndexOf(repository).get(key), Date.now()];
  if (!task || !hasRivals(controller)) return false;
  return isOthers(controller, task) && now < task.updatedAt + sweepMs && isDue(task, now);
}
