import { ledgerIn } from "../../core/formats/ledger-text.ts";
import type { Ledger } from "../../core/formats/ledger.ts";

export const MAX_BODY_CHARACTERS = 65_536;

const BEGIN = "<!-- ralph:begin -->";
const END = "<!-- ralph:end -->";
const LEDGER = "<!-- ralph:ledger ";
const NO_ROOM = "Ralph's report does not fit here. Shorten the text around it to see it.";

/** Ralph's section, and people's text on either side of it. */
function split(body: string): { before: string; inside?: string; after: string } {
  const end = body.lastIndexOf(END);
  const paired = end < 0 ? -1 : body.lastIndexOf(BEGIN, end);
  if (paired >= 0) {
    // The last `END` may be a stray one, below text that a person added.
    const close = body.indexOf(END, paired);
    const inside = body.slice(paired + BEGIN.length, close);
    return { before: body.slice(0, paired), inside, after: body.slice(close + END.length) };
  }
  // With its last marker gone the section still ends at its ledger. Failing that, its text cannot be told from people's.
  const begin = body.lastIndexOf(BEGIN);
  const ledger = begin < 0 ? undefined : nextLedger(body, begin);
  return ledger ? { before: body.slice(0, begin), after: body.slice(ledger.end) } : { before: body, after: "" };
}

/** A ledger is one line, so one that has lost its closing ends with that line. */
function nextLedger(text: string, from: number): { start: number; end: number } | undefined {
  const start = text.indexOf(LEDGER, from);
  if (start < 0) return undefined;
  const state = /-->|(?=[\r\n])|$/g;
  state.lastIndex = start + LEDGER.length;
  state.exec(text);
  return { start, end: state.lastIndex };
}

function withoutMarkers(text: string): string {
  let kept = "";
  let from = 0;
  for (let ledger; (ledger = nextLedger(text, from)); from = ledger.end) kept += text.slice(from, ledger.start);
  const rest = (kept + text.slice(from)).replaceAll(BEGIN, "").replaceAll(END, "");
  // Taking one marker out may have joined the halves of another.
  return rest.replace(/<!-- ralph:(?=ledger |begin |end )/g, "<!-- ralph ");
}

const hasMarkers = (text: string) => [LEDGER, BEGIN, END].some((marker) => text.includes(marker));

/** What the section says. Undefined when it is gone or damaged, or has stray copies that a rewrite would clear. */
export function sectionIn(body: string): string | undefined {
  const { before, inside, after } = split(body);
  if (inside === undefined || hasMarkers(before) || hasMarkers(after)) return undefined;
  return inside.replaceAll("\r\n", "\n").replace(/^\n|\n$/g, "");
}

/** Only a marker at the start of a line counts, so a quote of the section is not the section. */
export const holdsSection = (body: string): boolean =>
  `\n${body}`.includes(`\n${BEGIN}`) || `\n${body}`.includes(`\n${LEDGER}`);

/** Throws `NewerFormat`. */
export const ledgerShownIn = (body: string): Ledger | undefined => ledgerIn(split(body).inside ?? body);

export function withoutSection(body: string): string {
  const { before, after } = split(body);
  return withoutMarkers(before + after).trim();
}

/** Where people's text leaves too little room the report is dropped first, and then the ledger. */
export function withSection(body: string, report: string): string {
  const parts = split(body);
  const [before, after] = [withoutMarkers(parts.before), withoutMarkers(parts.after)];
  const gap = before === "" || /\n\r?\n$/.test(before.slice(-3)) ? "" : "\n\n";
  const ledger = report.includes(LEDGER) ? report.slice(report.lastIndexOf(LEDGER)) : "";
  const bodies = [report, `${NO_ROOM}\n\n${ledger}`, NO_ROOM].map(
    (text) => `${before}${gap}${BEGIN}\n${text}\n${END}${after}`,
  );
  return bodies.find((text) => text.length <= MAX_BODY_CHARACTERS) ?? before + after;
}

/** Replaces Ralph's own description, wherever people's text has put it, unless someone has changed it. */
export function reworded(body: string, was: string, now: string): string {
  const { before } = split(body);
  const found = (text: string) => [text, text.replaceAll("\n", "\r\n")].find((form) => before.includes(form));
  const old = found(was);
  if (old === undefined || (now.includes(was) && found(now) !== undefined)) return body;
  const changed = body.replace(old, () => (old ? now : `${now}\n\n`));
  return changed.length <= MAX_BODY_CHARACTERS ? changed : body;
}
