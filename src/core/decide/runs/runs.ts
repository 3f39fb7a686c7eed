import { book } from "../../budget/spend.ts";
import type { Run } from "../../formats/ledger.ts";
import type { RunState } from "../../formats/result.ts";
import { HOUR, MINUTE, SECOND } from "../../time.ts";
import { type Case, meanwhile, type Rule } from "../context.ts";
import { noteRow } from "../speak.ts";

const CANCEL_AGAIN_AFTER = 20 * SECOND;
/** For a run to wait for a runner. `setup` and the agent each have `iterationTimeout` beside this. */
const RUN_SLACK = 3 * HOUR;
/** For a run that was cut off to hand in its work and its cost. */
const WIND_DOWN = 10 * MINUTE;

function deadlineOf({ settings }: Case, flight: Run): number {
  const gates = settings.gates.reduce((total, gate) => total + 2 * gate.timeout, 0);
  return flight.at + 2 * settings.iterationTimeout + gates + RUN_SLACK;
}

/** How a run stands. One that goes on regardless is lost in the end, as is one that somebody re-ran for too long. */
export function runOf(c: Case, flight: Run): RunState {
  const run = c.fact("run", flight.nonce);
  const end = flight.settled ? deadlineOf(c, flight) : flight.cutOffAt && flight.cutOffAt + WIND_DOWN;
  if (run.state !== "running" || end === undefined) return run;
  c.lookAgainAt(end);
  return c.now < end ? run : { state: "lost", started: true, why: "it never ended" };
}

/** Books the cost of each run that has ended, whatever has become of the task. */
export const settle: Rule = (c) => {
  for (const flight of c.running) c.expect("run", flight.nonce);
  for (const flight of c.running) {
    const run = runOf(c, flight);
    if (run.state === "running") continue;
    const unpaid = run.state !== "finished" && !run.started;
    const { usage, seconds } = run.state === "finished" ? run.result : { usage: undefined, seconds: undefined };
    const costUsd = book(c.ledger, flight, unpaid ? { costUsd: 0 } : usage, c.now);
    const tokens = Math.max(0, (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)) || undefined;
    noteRow(c, flight.iteration, { costUsd, tokens, seconds, outcome: flight.cancelled ? "Cancelled" : "Finished" });
    flight.settled = true;
    return "again";
  }
  return undefined;
};

/** Cancels a run that has outlived every time-out. That is recorded only once it is done, so a crash repeats it. */
export const cutOff: Rule = (c) => {
  for (const flight of c.running.filter(({ cutOffAt }) => cutOffAt === undefined)) {
    const deadline = deadlineOf(c, flight);
    c.lookAgainAt(deadline);
    if (c.now < deadline) continue;
    const cancel = meanwhile(c.act({ kind: "cancel", flight, why: "It has outlived every time-out." }));
    if (cancel) return cancel;
    flight.cutOffAt = c.now;
    return "again";
  }
  return undefined;
};

/** Ends the runs whose work nobody wants any more. A builder's partial work is kept, for when the task goes on. */
export const cancelUnwanted: Rule = (c) => {
  if (c.ledger.status === "merged") c.ledger.inFlight = c.running;
  for (const flight of c.running) {
    const asked = flight.cancelled;
    if (c.hasEnded || isStaleReview(c, flight)) flight.cancelled = true;
    if (!flight.cancelled) continue;
    // A run takes a while to end, so it is asked again only when the request may have been lost.
    const due = !asked || c.now >= c.ledger.updatedAt + CANCEL_AGAIN_AFTER;
    const step = meanwhile(
      due ? c.act({ kind: "cancel", flight, why: "Its work is no longer wanted." }) : c.lookAgainSoon(),
    );
    if (step) return step;
  }
  return undefined;
};

export const isStaleReview = ({ ledger, tip }: Case, flight: Run): boolean =>
  flight.role === "reviewer" && (flight.commit !== tip || ledger.trial?.item !== flight.item);

export function retire(c: Case, flight: Run): void {
  c.ledger.inFlight = c.ledger.inFlight.filter((other) => other.nonce !== flight.nonce);
}

/** The order did not get its chance, so the next one carries the same directions. */
export function redo(c: Case, flight: Run, outcome: string): "again" {
  retire(c, flight);
  noteRow(c, flight.iteration, { outcome });
  if (flight.directed) c.ledger.directed = true;
  return "again";
}
