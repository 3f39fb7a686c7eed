import type { Ledger } from "../formats/ledger.ts";
import type { TaskId } from "../task/names.ts";

/** The tasks that may have something to do although nobody has touched them: what a sweep looks at. */
export function dueTasks(ledgers: Ledger[], maxRunning: number, now: number): TaskId[] {
  const due = ledgers.filter((ledger) => isDue(ledger, now));
  return [...new Set([...due, ...nextInQueue(ledgers, maxRunning)])].map((ledger) => ledger.task);
}

function isDue({ status, hold, inFlight, enlisting, trial }: Ledger, now: number): boolean {
  if (enlisting || inFlight.some((flight) => !flight.settled)) return true;
  // CI, approvals, the base and linked tasks all change without a trace on the issue.
  if (status === "running" || status === "ready") return true;
  if (status !== "waiting") return false;
  if (!hold || hold.kind === "base" || hold.kind === "flags") return true;
  return hold.until === undefined ? trial !== undefined && hold.kind !== "slot" : hold.until <= now;
}

/** The queued tasks for which there is a slot, first come first. */
export function nextInQueue(ledgers: Ledger[], maxRunning: number): Ledger[] {
  const free = maxRunning - ledgers.filter((ledger) => ledger.status === "running").length;
  return ledgers
    .flatMap((ledger) =>
      ledger.status === "waiting" && ledger.hold?.kind === "slot" ? [{ ledger, ...ledger.hold }] : [],
    )
    .sort((a, b) => a.since - b.since || Number(a.ledger.task.key) - Number(b.ledger.task.key))
    .slice(0, Math.max(0, free))
    .map(({ ledger }) => ledger);
}
