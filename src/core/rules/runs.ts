import { book } from "../budget/spend.ts";
import type { Flight } from "../model/ledger.ts";
import type { Failure, RunState } from "../model/result.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../model/time.ts";
import { because } from "../report/reasons.ts";
import { type Case, meanwhile, type Rule, type Step } from "./case.ts";
import { block, hold, noteRow } from "./speak.ts";

const MAX_RETRIES = 5;
const CANCEL_AGAIN_AFTER = 20 * SECOND;
/** For a run to wait for a runner. `setup` and the agent each have `iterationTimeout` beside this. */
const RUN_SLACK = 3 * HOUR;
/** A usage limit that names a later reset than this is not believed. */
const LONGEST_LIMIT = 8 * DAY;

/** How a run stands. One that outlives every time-out is lost. */
export function runOf(c: Case, flight: Flight): RunState {
  const run = c.fact("run", flight.nonce);
  if (run.state !== "running") return run;
  const gates = c.settings.gates.reduce((total, gate) => total + 2 * gate.timeout, 0);
  const deadline = flight.at + 2 * c.settings.iterationTimeout + gates + RUN_SLACK;
  c.lookAgainAt(deadline);
  return c.now < deadline ? run : { state: "lost", started: true, why: "it never ended" };
}

/** Books the cost of each run that has ended, whatever has become of the task. */
export const settle: Rule = (c) => {
  const running = c.ledger.inFlight.filter((flight) => !flight.settled);
  for (const flight of running) c.expect("run", flight.nonce);
  for (const flight of running) {
    const run = runOf(c, flight);
    if (run.state === "running") continue;
    const hangs = c.fact("run", flight.nonce).state === "running";
    const cancel = hangs && meanwhile(c.act({ kind: "cancel", flight, why: "It has outlived every time-out." }));
    if (cancel) return cancel;
    const unpaid = run.state === "refused" || (run.state === "lost" && !run.started);
    const { usage, seconds } = run.state === "finished" ? run.result : { usage: undefined, seconds: undefined };
    const costUsd = book(c.ledger, flight, unpaid ? { costUsd: 0 } : usage, c.now);
    const tokens = Math.max(0, (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)) || undefined;
    noteRow(c, flight.iteration, { costUsd, tokens, seconds, outcome: flight.cancelled ? "Cancelled" : "Finished" });
    flight.settled = true;
    return "again";
  }
  return undefined;
};

/** Ends the runs whose work nobody wants any more. A builder's partial work is kept, for when the task goes on. */
export const cancelUnwanted: Rule = (c) => {
  const { status, inFlight } = c.ledger;
  if (status === "merged") c.ledger.inFlight = inFlight.filter(({ settled }) => !settled);
  for (const flight of inFlight.filter(({ settled }) => !settled)) {
    const asked = flight.cancelled;
    if (status === "stopped" || status === "merged" || isStaleReview(c, flight)) flight.cancelled = true;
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

export const isStaleReview = ({ ledger, tip }: Case, flight: Flight): boolean =>
  flight.role === "reviewer" && (flight.commit !== tip || ledger.trial?.item !== flight.item);

export function retire(c: Case, flight: Flight): void {
  c.ledger.inFlight = c.ledger.inFlight.filter((other) => other.nonce !== flight.nonce);
}

/** The order did not get its chance, so the next one carries the same directions. */
export function redo(c: Case, flight: Flight, outcome: string): "again" {
  retire(c, flight);
  noteRow(c, flight.iteration, { outcome });
  if (flight.directed) c.ledger.directed = true;
  return "again";
}

/** Tries again, the delay doubling from a minute, after trouble that is nobody's fault. */
export function retryLater(c: Case, flight: Flight, trouble: string): Step {
  redo(c, flight, flight.cancelled ? "Cancelled" : trouble);
  // Runs that were out together, such as a panel's, met the same trouble, and it counts once.
  const { hold: held } = c.ledger;
  if (flight.cancelled || (held?.kind === "retry" && flight.at <= held.since)) return "again";
  const tries = ++c.ledger.streaks.lost;
  if (tries > MAX_RETRIES) return block(c, because.keepsFailing(trouble, tries));
  pause(c, "retry", c.now + MINUTE * 2 ** (tries - 1));
  return "again";
}

/** Another item's question holds back every order anyway, and must not be forgotten. */
function pause(c: Case, kind: "retry" | "provider", until: number): void {
  if (c.ledger.hold?.kind !== "question") hold(c, kind, until);
}

/** The failures that spend no attempt, in any role. Undefined for those that are the agent's own. */
export function providerTrouble(c: Case, flight: Flight, failure: Failure | undefined): Step | undefined {
  const { streaks } = c.ledger;
  switch (failure?.kind) {
    case "setup":
    case "auth":
    case "credit":
      redo(c, flight, { setup: "Setup failed", auth: "The key was refused", credit: "No credit" }[failure.kind]);
      return block(c, because.needsMending(failure.kind, failure.message), failure.message);
    case "usage-limit": {
      redo(c, flight, "The provider's usage limit was reached");
      const { resetAt = 0 } = failure;
      const stated = resetAt > c.now && resetAt < c.now + LONGEST_LIMIT;
      streaks.limitedSince ??= c.now;
      if (c.now - streaks.limitedSince >= (stated ? LONGEST_LIMIT : DAY)) return block(c, because.limitStays);
      const until = stated ? resetAt : c.now + HOUR;
      // Tries that are an hour apart are bounded by time, and must not use up the work's iterations.
      if (until >= c.now + HOUR) c.ledger.renewedAt++;
      pause(c, "provider", until);
      return "again";
    }
    case "rate-limit":
      return retryLater(c, flight, "The provider's rate limit was reached");
    case "outage":
      return retryLater(c, flight, "The provider was unavailable");
    case "cancelled":
      return c.host.local ? redo(c, flight, "Interrupted") : retryLater(c, flight, "The run was cancelled");
    default:
      Object.assign(streaks, { lost: 0, limitedSince: undefined });
      return undefined;
  }
}
