import { topRung } from "../../agents/agent-choice.ts";
import type { Item } from "../../task/item.ts";
import { clip } from "../../text/sanitize.ts";
import type { Case } from "../context.ts";
import { closeItem } from "./items.ts";
import { noteRow } from "../speak.ts";

const MAX_FEEDBACK = 12_000;

export interface Rejection {
  /** Absent when no builder's result is to blame, so that no attempt is spent. */
  iteration: number | undefined;
  /** A few words, for the report. */
  outcome: string;
  /** What the next builder is told beside them. */
  detail: string;
  fingerprint: string;
}

/** Sends an item back to a builder, with the reasons, or blocks it at its last attempt. */
export function reject(c: Case, item: Item, { iteration, outcome, detail, fingerprint }: Rejection): "again" {
  if (c.ledger.trial?.item === item.id) c.ledger.trial = undefined;
  tellBuilder(c, item.id, `${outcome}.\n\n${detail}`);
  noteRow(c, iteration, { outcome });
  if (iteration === undefined) return "again";

  if (item.attempt >= c.settings.maxAttempts) {
    closeItem(c, item, "blocked", { since: item.since, unanswered: item.unanswered });
    return "again";
  }
  const plateau = item.fingerprint === fingerprint;
  const climbs = plateau && (item.rung ?? 0) < topRung(c.settings);
  if (climbs) item.rung = (item.rung ?? 0) + 1;
  item.stuck = (plateau && !climbs) || undefined;
  item.fingerprint = fingerprint;
  item.attempt++;
  return "again";
}

export function tellBuilder(c: Case, id: string, text: string): void {
  c.dossier.feedback[id] = clip(text.trim(), MAX_FEEDBACK);
}

/** Gives fresh attempts and iterations, and never money. */
export function renew(c: Case): void {
  const { ledger } = c;
  for (const item of ledger.items) {
    if (item.status === "blocked") item.status = "open";
    // A writer may overrule a finding, and the reviewer then judges the same work with those words.
    if (item.status === "open") Object.assign(item, { attempt: 1, unanswered: undefined });
  }
  ledger.renewedAt = ledger.iteration;
  ledger.streaks = { lost: 0, malformed: 0, idle: 0 };
  if (ledger.status === "blocked") ledger.builds = 0;
}
