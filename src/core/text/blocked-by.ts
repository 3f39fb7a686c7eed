import { withoutQuotes } from "./quote.ts";
import { leadingReferences, withoutCode } from "./references.ts";

/** At the start of a line, a list item, a heading or a sentence. "It is not blocked by #12" is only prose. */
const BLOCKED_BY =
  /(?:^[ \t#*_+-]{0,9}|[.!?] {1,2}[*_]{0,2})(?:(?:this(?: issue| task)?|it) is )?blocked[ \t-]by\b_{0,2}/gim;
/** What follows a heading, or a colon: a list. */
const LIST = /^[ \t:*_]{0,9}\n{1,3}((?:[ \t]{0,3}(?:[-*+] |#\d).*\n?)+)/;
const BULLET = /^[ \t]*[-*+] (?:\[[ x]\] )?/i;
const MAX_SPAN = 10_000;
const MAX_PHRASES = 100;

/** The issues that a task's text says it is blocked by. One in another repository is 0. */
export function blockersIn(text: string, ownRepo: string): number[] {
  if (!/blocked/i.test(text)) return [];
  const prose = withoutCode(withoutQuotes(text));
  const lines = [...prose.matchAll(BLOCKED_BY)].slice(0, MAX_PHRASES).flatMap(({ 0: phrase, index }) => {
    const rest = prose.slice(index + phrase.length, index + MAX_SPAN);
    const list = LIST.exec(rest)?.[1];
    return list ? list.split("\n").map((line) => line.replace(BULLET, "")) : rest.split("\n", 1);
  });
  return [...new Set(lines.flatMap((line) => leadingReferences(line, ownRepo)))];
}
