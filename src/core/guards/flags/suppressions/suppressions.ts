import { groupBy } from "../../../collections.ts";
import type { FileDiff } from "../../../formats/change.ts";
import { hunksOf, type Line, linesAfter, linesBefore, onlyIn, unmatched } from "../../patch.ts";
import { type Language, languageOf, LANGUAGES } from "../languages.ts";
import { sourceOf } from "../source.ts";
import { END_OF_REGION, NOT_WRITTEN_HERE, OTHER_SOURCE, SUPPRESSION } from "./patterns.ts";
import { type Flag, quoted } from "../wording.ts";

interface Suppression {
  path: string;
  found: string;
  /** The words of the first line that it covers. */
  target: string;
  onOldCode: boolean;
}

/** How far from a suppression the code that it covers is looked for. */
const MAX_LINES_AWAY = 100;
const ANNOTATION = /^\s*(?:@|#\[|\[[A-Z])/;

export const hasSuppression = ({ path, patch = "" }: FileDiff): boolean =>
  (languageOf(path) !== undefined || OTHER_SOURCE.test(path)) &&
  !NOT_WRITTEN_HERE.test(path) &&
  patch.replace(/^./gm, "").search(SUPPRESSION) >= 0;

/** The suppressions that a change adds, on code that was there or on new code. One that only moved is not added. */
export function addedSuppressions(diff: FileDiff[], on: "old" | "new"): Flag[] {
  const sides = diff.map(sidesOf);
  const [before, after] = [sides.flatMap((side) => side.before), sides.flatMap((side) => side.after)];
  const exactly = ({ found, target }: Suppression) => `${spelling(found)}\n${target}`;
  const [lost, gained] = [onlyIn(before, after, exactly), onlyIn(after, before, exactly)];
  const replaced = groupBy(lost, ({ path, target }) => `${path}\n${target}`);
  const added = gained.filter((one) => {
    const [old] = replaced.get(`${one.path}\n${one.target}`) ?? [];
    return !old || coversMore(one.found, old.found);
  });
  // The code under a suppression may be edited, and the suppression is then still the old one.
  const fresh = on === "old" ? added : unmatched(added, lost, ({ found }) => spelling(found));
  const wanted = fresh.filter(({ onOldCode }) => onOldCode === (on === "old"));
  return [...groupBy(wanted, ({ path }) => path)].map(([path, all]) => ({
    path,
    text: `A check is suppressed on ${on === "old" ? "code that was already there" : "new code"}: ${quoted([...new Set(all.map(({ found }) => found))])}`,
  }));
}

/** The words of a suppression: its tool's, then its rules. The reason that follows them is left out. */
const wordsOf = (found: string): string[] => found.split(/ -- | - |.\/\/|, reason/)[0]?.match(/\w+/g) ?? [];
const spelling = (found: string): string => wordsOf(found).join(" ");

/** Whether it names another rule of the same tool, or names none any longer. Another tool's spelling is a move. */
function coversMore(now: string, old: string): boolean {
  const [after, before] = [wordsOf(now), wordsOf(old)];
  const onlyLosesComment = old.split(/\s+(?=#)/).includes(now);
  if (after[0] !== before[0] || now.includes("@ts-") || onlyLosesComment) return false;
  const namesNoRule = (words: string[]) => words.slice(1).every((word) => /^(?:disable|ignore|next|line)$/.test(word));
  if (namesNoRule(before)) return (now.match(/#/g)?.length ?? 0) > 1;
  return namesNoRule(after) || after.some((word) => !before.includes(word));
}

function sidesOf({ path, status, patch = "" }: FileDiff): Record<"before" | "after", Suppression[]> {
  const language: Language = LANGUAGES[languageOf(path) ?? "javascript"];
  const hunks = hunksOf(patch);
  const before = hunks.map((hunk) => read(linesBefore(hunk), language, hunk.top));
  const after = hunks.map((hunk) => read(linesAfter(hunk), language, hunk.top));
  const removed = new Set(before.flat().flatMap(({ sign, words }) => (sign === "-" ? words : [])));
  const isOld = ({ sign, words }: CodeLine) => words !== "" && (sign === " " || removed.has(words));

  const suppressionsIn = (lines: CodeLine[]) =>
    lines.flatMap(({ suppressions, text: own }, at) =>
      suppressions.map(({ 0: found, groups }): Suppression => {
        const below = lines.slice(at, at + MAX_LINES_AWAY);
        // After a closing bracket, it is about the statement that ends there.
        const near = /^\s*[)\]}]/.test(own) ? lines.slice(Math.max(0, at - MAX_LINES_AWAY), at + 1).reverse() : below;
        const first = near.find(({ words, text }, step) => words && (step === 0 || !ANNOTATION.test(text)));
        const end = groups?.region ? below.findIndex(({ text }, step) => step > 0 && END_OF_REGION.test(text)) : -1;
        const toTheEnd = Boolean(groups?.file ?? groups?.region) && end < 0;
        // A line such as `try {` is in many places, so one that the change rewrote says little in a region.
        const inRegion = below.slice(0, Math.max(0, end)).some(({ sign, words }) => words && sign === " ");
        const onOldCode = toTheEnd
          ? status !== "added"
          : inRegion || (first ? isOld(first) : lines.at(-1)?.sign === " ");
        return { path, found: found.trim(), target: toTheEnd ? "" : (first?.words ?? ""), onOldCode };
      }),
    );
  return { before: before.flatMap(suppressionsIn), after: after.flatMap(suppressionsIn) };
}

interface CodeLine extends Line {
  /** Its code without comments, suppressions and punctuation, so that it reads the same with and without them. */
  words: string;
  suppressions: RegExpExecArray[];
}

function read(lines: Line[], language: Language, top: boolean): CodeLine[] {
  const piece = lines.map(({ text }) => text).join("\n");
  const { text, code } = sourceOf(piece, language, top);
  // In a string it is only text, and in a comment only the forms that are comments count.
  const found = [...piece.matchAll(SUPPRESSION)].filter(
    ({ 0: match, index }) => code[index] !== "_" && (code[index] !== " " || /^(?:[\s/*]|#(?!!?\[))/.test(match)),
  );
  let [kept, at] = ["", 0];
  for (const { 0: match, index } of found) {
    kept += text.slice(at, index) + match.replace(/[^\n]/g, " ");
    at = index + match.length;
  }
  let [end, next] = [0, 0];
  return (kept + text.slice(at)).split("\n").map((line, number) => {
    const first = next;
    end += line.length + 1;
    while ((found[next]?.index ?? end) < end) next++;
    const words = /^\s*\*(?: |\/|$)/.test(line) ? "" : (line.match(/\w+/g)?.join(" ") ?? "");
    return { sign: " ", text: "", ...lines[number], words, suppressions: found.slice(first, next) };
  });
}
