import type { Immutable } from "immer";
import { Ledger, LEDGER_VERSION } from "./ledger.ts";
import { parseStored, readJson } from "./versions.ts";

const OPENING = "<!-- ralph:ledger ";

/**
 * One line of JSON that can neither end a comment, nor mention anyone, nor refer to an issue. Its keys are in the
 * schema's order, as they are once it has been read back: otherwise a body would look out of date, and be edited again.
 */
export const ledgerJson = (ledger: Immutable<Ledger>): string =>
  JSON.stringify(Ledger.safeParse(ledger).data ?? ledger).replace(
    /[<>@#\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Undefined for text that is no ledger. Throws `NewerFormat`. */
export const parseLedger = (json: string): Ledger | undefined => parseStored("ledger", Ledger, LEDGER_VERSION, json);

export const ledgerComment = (ledger: Immutable<Ledger>): string => `${OPENING}${ledgerJson(ledger)} -->`;

/** A report, less all that changes in its ledger when a record only ends the watch. */
export function apartFromWatchEnd(report: string): unknown {
  const [words, json = ""] = report.split(OPENING);
  const ledger = Object(readJson(json.replace(/ -->$/, ""))) as Partial<Ledger>;
  return [words, { ...ledger, seq: 0, writer: "", updatedAt: 0, watch: { ...ledger.watch, ended: true } }];
}

/** The ledger in a body or comment, if it holds a sound one. Throws `NewerFormat`. */
export function ledgerIn(body: string): Ledger | undefined {
  const start = body.lastIndexOf(OPENING);
  const end = body.indexOf("-->", start);
  return start < 0 || end < 0 ? undefined : parseLedger(body.slice(start + OPENING.length, end));
}
