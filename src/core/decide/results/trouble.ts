import type { Run } from "../../formats/ledger.ts";
import type { Failure } from "../../formats/result.ts";
import { DAY, HOUR, MINUTE } from "../../time.ts";
import { because } from "../../messages/reasons.ts";
import type { Case, Step } from "../context.ts";
import { redo } from "../runs/runs.ts";
import { block, hold } from "../speak.ts";

const MAX_RETRIES = 5;
/** A usage limit that names a later reset than this is not believed. */
const LONGEST_LIMIT = 8 * DAY;

/** Tries again, the delay doubling from a minute, after trouble that is nobody's fault. */
export function retryLater(c: Case, flight: Run, cause: string): Step {
  const trouble = flight.cutOffAt === undefined ? cause : because.runLost("it outlived every time-out");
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
export function providerTrouble(c: Case, flight: Run, failure: Failure | undefined): Step | undefined {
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
