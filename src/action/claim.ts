import { setTimeout as delay } from "node:timers/promises";
import { type Order, parseOrder, RECORD_FILES, recordRef, type Ticket } from "../core/formats/order.ts";
import { allRuns } from "../core/task/queries.ts";
import type { Task } from "../core/task/task.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { Git } from "../git/work-tree.ts";
import type { Fetch } from "./remote.ts";

/** The controller dispatches first and writes the record next, so a run can be ahead of it. */
const RECORD_WAIT_MS = 2 * MINUTE;
const [FIRST_POLL_MS, LAST_POLL_MS] = [50, 5 * SECOND];

interface Claimant {
  ticket: Ticket;
  runId: string;
  fetch: Fetch;
  /** An empty folder for the records. */
  dir: string;
  signal: AbortSignal;
}

/** The order that this run is to carry out, or the reason why it is not. */
export async function claim(claimant: Claimant): Promise<Order | string> {
  const { ticket, runId, dir } = claimant;
  const git = new Git(dir);
  await git.bytes(["init", "--quiet", "--template="]);
  const task = await latestTask(git, claimant);
  if (!task) return "No record names this run's order.";

  const run = allRuns(task).find(({ nonce, seq }) => nonce === ticket.nonce && seq === ticket.seq);
  if (!run || run.settled) return "This run's order is over, or another took its place.";
  if (run.cancelled) return "This run's order was cancelled.";
  if (run.location.id && run.location.id !== runId) return `The order belongs to run ${run.location.id}.`;
  const file = `${recordRef(ticket.key, ticket.seq)}:${RECORD_FILES.order}`;
  const order = parseOrder(await git.text(["cat-file", "blob", file]));
  return order.nonce === ticket.nonce ? order : "The record holds another run's order.";
}

/** Undefined while the ticket's record has not come. Throws when the records could not be read to the very end. */
async function latestTask(git: Git, { ticket, fetch, signal }: Claimant): Promise<Task | undefined> {
  const records = recordRef(ticket.key, 0).replace(/0$/, "*");
  const deadline = Date.now() + RECORD_WAIT_MS;
  for (let pause = FIRST_POLL_MS; !signal.aborted; pause = Math.min(pause * 1.5, LAST_POLL_MS)) {
    const isLast = Date.now() >= deadline;
    const fetching = fetch(git, [], [`+${records}:${records}`]).catch((error: unknown) => {
      if (isLast) throw error;
    });
    // The ledger's schemas are built while git fetches.
    const [{ parseLedger }, { decodeTask }] = await Promise.all([
      import("../core/formats/ledger-text.ts"),
      import("../core/formats/codec.ts"),
      fetching,
    ]);
    const latest = await git.text(["for-each-ref", "--sort=-version:refname", "--count=1", "--format=%(contents)"]);
    const ledger = parseLedger(latest);
    if (ledger && ledger.seq >= ticket.seq) return decodeTask(ledger);
    if (isLast) break;
    await delay(pause, undefined, { signal }).catch(() => undefined);
  }
  return undefined;
}
