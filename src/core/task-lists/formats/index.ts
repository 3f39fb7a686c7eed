import type { Entry, Problem } from "../entry.ts";
import { MAX_LIST_CHARACTERS } from "../limits.ts";
import { outlineOf } from "../markdown/outline.ts";
import { refuseBeads } from "./beads.ts";
import { readChecklist } from "./checklist.ts";
import { readHeadings } from "./headings.ts";
import { readPrd } from "./prd.ts";

export function readEntries(path: string, text: string): Entry[] | Problem {
  const beads = refuseBeads(path, text.slice(0, MAX_LIST_CHARACTERS));
  if (beads) return beads;
  if (text.length > MAX_LIST_CHARACTERS) {
    return { problem: `It is longer than ${MAX_LIST_CHARACTERS} characters. Split it into several lists.` };
  }
  if (text.includes("\0")) return { problem: "It is not UTF-8 text. Save it as UTF-8." };
  // A reader answers undefined for a text that is not in its format, and the next one is tried.
  const prd = readPrd(path, text);
  if (prd) return prd;
  const outline = outlineOf(text);
  return "problem" in outline ? outline : (readHeadings(outline) ?? readChecklist(outline));
}
