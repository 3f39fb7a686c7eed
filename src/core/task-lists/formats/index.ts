import type { Entry, Problem } from "../entry.ts";
import { MAX_LIST_CHARACTERS } from "../limits.ts";
import { outlineOf } from "../markdown/outline.ts";
import { readChecklist } from "./checklist.ts";
import { readHeadings } from "./headings.ts";
import { readPrd } from "./prd.ts";

/** In each table the first format that recognises the text reads it. */
const DATA_FORMATS = [readPrd];
const MARKDOWN_FORMATS = [readHeadings, readChecklist];

export function readEntries(path: string, text: string): Entry[] | Problem {
  if (text.length > MAX_LIST_CHARACTERS) {
    return { problem: `It is longer than ${MAX_LIST_CHARACTERS} characters. Split it into several lists.` };
  }
  if (text.includes("\0")) return { problem: "It is not UTF-8 text. Save it as UTF-8." };
  const data = firstReading(DATA_FORMATS, { path, text });
  if (data) return data;
  const outline = outlineOf(text);
  return "problem" in outline ? outline : (firstReading(MARKDOWN_FORMATS, outline) ?? []);
}

function firstReading<Input, Reading>(
  formats: ((input: Input) => Reading | undefined)[],
  input: Input,
): Reading | undefined {
  return formats.reduce<Reading | undefined>((reading, format) => reading ?? format(input), undefined);
}
