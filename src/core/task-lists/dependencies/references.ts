import { LABEL } from "../labels.ts";

const STATEMENT =
  /(?<![a-z\d])(?:depends?(?: up)?(?: ?on)?|dependenc(?:y|ies)|deps|blocked by|prerequisites?|(?<=\(|^[-*_ ]{0,6})(?:after|needs|requires))(?![a-z])[*_: \t]{1,9}/gim;
const NAMED = String.raw`([Tt]asks? |[Ii]tems? |[Ss]teps? )?[*_\x60]{0,2}(?:(?<=(?:ask|asks|tem|tems) |, | and )#)?(${LABEL})[*_\x60]{0,2}`;
const REFERENCE = new RegExp(
  String.raw`${NAMED}(?:(?: ?[-–] ?| to | through )${NAMED})?(?![a-zA-Z\d%]|[._]\w)(?: ?\([^()\n]{0,200}\))?(?<joint>,? and |[ \t]?[,&+/][ \t]?)?`,
  "y",
);

/** A label, or a range of them. */
export interface Reference {
  from: string;
  to?: string;
  /** It may be no label at all, as in "depends on UTF-8 input". */
  doubtful?: boolean;
}

export interface Needs {
  references: Reference[];
  /** It names labels, or says "Depends on: none". */
  stated: boolean;
  /** It answers "Depends on:" in words, as in "all of the above". */
  vague: boolean;
}

/** What a text says that it depends on. */
export function dependenciesIn(text: string): Needs {
  const needs: Needs = { references: [], stated: false, vague: false };
  for (const { 0: statement, index } of text.matchAll(STATEMENT)) {
    const start = index + statement.length;
    const references = referencesAt(text, start);
    const stated =
      references.some(({ doubtful }) => !doubtful) || /^(?:none|nothing|n\/a)\b/i.test(text.slice(start, start + 9));
    needs.references.push(...references);
    needs.stated ||= stated;
    needs.vague ||= !stated && statement.includes(":");
  }
  return needs;
}

function referencesAt(text: string, start: number): Reference[] {
  const references: Reference[] = [];
  const reader = new RegExp(REFERENCE);
  reader.lastIndex = start;
  for (let match = reader.exec(text); match; match = match.groups?.joint ? reader.exec(text) : null) {
    const [, word, from = "", , to] = match;
    const beforeWord = !match.groups?.joint && /^[ -]\w/.test(text.slice(reader.lastIndex, reader.lastIndex + 2));
    const doubtful = beforeWord && !word && !/^T\d/.test(from);
    // In "needs 2 replicas" the number counts something.
    if (doubtful && /^\d+$/.test(from))
      return references.every((earlier) => /^\d+$/.test(earlier.from)) ? [] : references;
    references.push({ from, to, doubtful });
  }
  return references;
}
