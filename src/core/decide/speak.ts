import type { Hold, Row } from "../formats/ledger.ts";
import { blockedNote } from "../messages/comments.ts";
import { clip } from "../text/sanitize.ts";
import type { Case } from "./context.ts";

const MAX_REASON = 1000;
const MAX_OUTCOME = 140;

/** Queues something to say. It is said once, after the record that holds it. */
export function say(c: Case, kind: string, text: string, thread?: string): void {
  const id = `${kind}-${c.ledger.seq + 1}-${c.dossier.outbox.length}`;
  c.dossier.outbox.push({ id, text, thread, at: c.now });
}

export function become(c: Case, status: Case["ledger"]["status"], reason: string): void {
  c.ledger.status = status;
  c.ledger.reason = clip(reason, MAX_REASON);
}

/** Ends the work until a writer says to go on. `failure` is shown in full, as text. */
export function block(c: Case, reason: string, failure?: string): "again" {
  become(c, "blocked", reason);
  say(c, "blocked", blockedNote(c, failure));
  return "again";
}

/** Holds back new orders. A hold of the same kind keeps its place in time. */
export function hold(c: Case, kind: Hold["kind"], until?: number): void {
  c.ledger.hold = { kind, since: c.ledger.hold?.kind === kind ? c.ledger.hold.since : c.now, until };
}

export function release(c: Case, ...kinds: Hold["kind"][]): void {
  if (c.ledger.hold && kinds.includes(c.ledger.hold.kind)) c.ledger.hold = undefined;
}

/** Fills in an iteration's row of the report. */
export function noteRow(c: Case, iteration: number | undefined, facts: Partial<Row>): void {
  const row = c.ledger.history.find((other) => other.iteration === iteration);
  if (row) Object.assign(row, facts, { outcome: clip(facts.outcome ?? row.outcome, MAX_OUTCOME) });
}
