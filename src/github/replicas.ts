import type { Controller } from "../controller/controller.ts";
import type { WakeCause } from "../controller/queue.ts";
import type { Outcome } from "../controller/reconcile.ts";
import { hasRivals, isOthers } from "../controller/rivals.ts";
import { isDue } from "../core/schedule/due.ts";
import { SECOND } from "../core/time.ts";
import { Cache } from "./cache.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";

// Replicas learn of the same things at the same time, and all but one would then read and write for nothing. So the one
// that wrote a task's latest record goes first. This only saves calls: it is the records that keep replicas apart.

const HEAD_START_MS = SECOND;
/** So that the others do not all start together. */
const SPREAD_MS = 3 * SECOND;

/** By task: the number of its latest record, when this replica last looked at it or made way. */
const seenRecords = new Cache<string, number>();

/**
 * Runs a pass, unless the task is another replica's. After an event of CI's or a run's, that one gets a moment to act. A
 * timer is dropped once the task has moved on, since whoever moved it has timers of its own.
 */
export async function makingWay(
  controller: Controller,
  repository: Repository,
  { key, cause }: { key: string; cause: WakeCause },
  pass: () => Promise<Outcome>,
): Promise<Outcome> {
  const [index, { caches }] = [ledgerIndexOf(repository), repository];
  if (cause !== "request" && hasRivals(controller)) {
    const seq = (await index.refsOf(key)).at(-1)?.seq ?? 0;
    const known = index.get(key);
    const isOwn = known && known.seq >= seq && !isOthers(controller, known);
    if (!isOwn && cause === "event") {
      seenRecords.set(caches, key, seq);
      return { wakeAt: Date.now() + HEAD_START_MS + Math.random() * SPREAD_MS };
    }
    if (!isOwn && seq > (seenRecords.get(caches, key) ?? seq)) return {};
  }
  seenRecords.delete(caches, key);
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
