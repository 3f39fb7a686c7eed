import { groupBy } from "../../../collections.ts";
import type { FileDiff } from "../../../formats/change.ts";
import * as patterns from "./patterns.ts";
import { type Hunk, hunksOf, type Line, linesAfter, linesBefore, unmatched } from "../../patch.ts";
import { areRivals, isSuperseded, toolsIn } from "./tools.ts";
import { type Flag, sentence } from "../wording.ts";

const KEY = /^[\s{-]*["'<]?([A-Za-z][\w.-]*)["']?\s*(?:[:=>]|(?=["'(]))/;
const INLINE_LIST = /([A-Za-z][\w-]{0,40})["']?\s?[:=]\s?\[([^\]]{0,1000})\]/g;
const SECTION = /^\[{1,2}([\w.:-]{1,80})\]/;
/** A package may be called `ignore`, and its version is no path or rule. */
const VERSION = /^[\^~<>=]*\d+\.[\dx.]*$/;
const NAMES_TEST = /[._](?:test|spec)\.\w|\btest_\w|\wTests?(?:\*|\.\w)/;

/** Settings of tests, linters and coverage that are deleted or loosened. */
export function settingsFlags(diff: FileDiff[], newcomers: string[]): Flag[] {
  const family = (path: string) => /([a-z\d]+?)(?:rc)?(?:\.[^/]*)?$/i.exec(path)?.[1];
  const created = diff.flatMap(({ path, status, patch = "" }) => [
    ...(status === "added" ? [family(path)] : []),
    ...(patterns.SHARED_SETTINGS.test(path)
      ? [...patch.matchAll(/^\+\[(?:tool[.:])?(\w+)/gm)].map(([, tool]) => tool)
      : []),
  ]);
  const families = new Set(created);
  const deleted = diff.filter(({ path, status }) => status === "removed" && patterns.CHECK_SETTINGS.test(path));
  const moved = new Set(deleted.map(({ path }) => family(path)));
  const leaving = diff.flatMap(({ path, status, patch = "" }) =>
    toolsIn(status === "removed" ? path : (patch.match(/^-.*/gm)?.join("\n") ?? "")),
  );
  const successors = newcomers.filter((tool) => leaving.some((old) => areRivals(old, tool)));
  // The section of a tool that comes or goes has nothing to be compared with.
  const isMoving = (section: string) =>
    isSuperseded(section, newcomers) ||
    section.split(/[.:]/).some((word) => successors.includes(word) || moved.has(word));
  return diff.flatMap((file) => {
    const { path, oldPath = path } = file;
    const replaced = families.has(family(oldPath)) || isSuperseded(oldPath, newcomers);
    return sentencesFor(file, replaced, isMoving).map((text) => ({ path, text }));
  });
}

type IsMoving = (section: string) => boolean;

/** `replaced` says that the change adds other settings for the same tool, or brings in a rival. */
function sentencesFor(
  { path, oldPath = path, status, patch }: FileDiff,
  replaced: boolean,
  isMoving: IsMoving,
): string[] {
  const own = patterns.CHECK_SETTINGS.test(oldPath);
  const gone = !replaced && (status === "removed" || !patterns.CHECK_SETTINGS.test(path));
  if (own && gone) return ["These settings of a test or lint tool are deleted"];
  if (patterns.IGNORE_LISTS.test(path)) {
    const lines = hunksOf(patch ?? "").flatMap((hunk) => hunk.lines);
    const entries = lines.flatMap(({ sign, text }) => (sign === "+" && /^[^#!]/.test(text) ? text : []));
    return sentence("The linter now ignores", entries);
  }
  if (status === "removed" || !(own || patterns.SHARED_SETTINGS.test(path))) return [];
  if (own && status === "modified" && patch === undefined) return ["These settings are too large to inspect"];
  return loosenings(path, hunksOf(patch ?? ""), status === "added", isMoving);
}

function loosenings(path: string, hunks: Hunk[], isNew: boolean, isMoving: IsMoving): string[] {
  const own = patterns.CHECK_SETTINGS.test(path) && !patterns.BUILD_SETTINGS.test(path);
  const sides = (linesOf: (hunk: Hunk) => Line[]) =>
    hunks
      .flatMap((hunk) => sectionsOf(linesOf(hunk)))
      .filter(([first = ""]) => !isMoving(SECTION.exec(first)?.[1] ?? ""));
  const [before, after] = [sides(linesBefore), sides(linesAfter)];
  const entries = (side: string[][], keys: RegExp) =>
    side.flatMap((lines) =>
      own
        ? entriesOf(lines, (key) => keys.test(key))
        : patterns.BUILD_SETTINGS.test(path)
          ? []
          : sharedEntries(lines, keys),
    );
  const excluding = own ? patterns.EXCLUDING : patterns.EXCLUDING_TESTS;
  const excluded = unmatched(entries(after, excluding), entries(before, excluding), String);
  // A new file has no earlier strictness to lose, but it can hide tests that ran without it.
  if (isNew) {
    const hidden = excluded.filter((entry) => NAMES_TEST.test(entry) && !entry.includes("*."));
    return sentence("The checks now leave out", [...hidden, ...gained(after.flat(), [], patterns.DESELECTING)]);
  }

  const loosened = gained(after.flat(), before.flat(), [...patterns.LOOSENING, ...patterns.DESELECTING]);
  const [covered, covering] = [entries(before, patterns.INCLUDING), entries(after, patterns.INCLUDING)];
  return [
    ...sentence("A check is loosened by", loosened),
    ...sentence("A check is loosened by removing", gained(before.flat(), after.flat(), patterns.TIGHTENING)),
    ...sentence("The checks now leave out", excluded),
    ...sentence("The checks no longer cover", unmatched(covered, covering, String)),
    ...sentence("The checks now cover only", covered.length === 0 ? covering : []),
    ...thresholds(before.flat().join("\n"), after.flat().join("\n")),
  ];
}

/** One side of a hunk without its comments, cut before each `[section]`. */
function sectionsOf(lines: Line[]): string[][] {
  const sections: string[][] = [[]];
  for (const { text } of lines) {
    if (SECTION.test(text)) sections.push([]);
    if (!/^\s*(?:#|\/\/|;|<!--)/.test(text)) sections.at(-1)?.push(text);
  }
  return sections;
}

/** In a file that configures many things, the section and the keys around a list tell what it is for. Its entries do not. */
function sharedEntries(lines: string[], keys: RegExp): string[] {
  const section = SECTION.exec(lines[0] ?? "")?.[1];
  const around =
    section ??
    lines.map((line) => /^\s*(?:<artifactId>.*|[^=:]{0,80}[{(]$|["<]?[\w.-]+(?="? ?[=:>]))/.exec(line)?.[0]).join("\n");
  const [isCheck, isPackaging] = [patterns.ABOUT_CHECKS.test(around), patterns.ABOUT_PACKAGING.test(around)];
  if (isCheck && !(section && isPackaging)) return entriesOf(lines, (key) => keys.test(key));
  if (section || isPackaging) return [];
  const unsure = entriesOf(lines, (key) => keys.test(key) && patterns.AMBIGUOUS_KEY.test(key));
  return [
    ...entriesOf(lines, (key) => keys.test(key) && !patterns.AMBIGUOUS_KEY.test(key)),
    ...unsure.filter((entry) => NAMES_TEST.test(entry)),
  ];
}

function gained(side: string[], other: string[], rows: RegExp[]): string[] {
  const found = (lines: string[]) => lines.flatMap((line) => rows.flatMap((row) => row.exec(line)?.[0] ?? []));
  return unmatched(found(side), found(other), (text) => text.replace(/[\s"']/g, ""));
}

/** The entries of the lists under `keys`, whether on one line or on many, in JSON, code, YAML, TOML, INI or XML. */
function entriesOf(lines: string[], isWanted: (key: string) => boolean): string[] {
  let open: number | undefined;
  const lists = lines.flatMap((line) => {
    const inline = [...line.matchAll(INLINE_LIST)].filter(([, key = ""]) => isWanted(key));
    const [head = "", key = ""] = KEY.exec(line) ?? [];
    const indent = line.search(/\S/);
    if (open !== undefined && (indent > open || (indent === open && line.trimStart().startsWith("- ")))) return [line];
    open = inline.length === 0 && isWanted(key) ? indent : undefined;
    return open === undefined ? inline.map(([, , list = ""]) => list) : [line.slice(head.length)];
  });
  return lists
    .flatMap((list) => list.replace(/<\/?\w+>| # .*/g, " ").split(/[\s,"'[\]]+/))
    .filter((entry) => /[\w*]/.test(entry) && !VERSION.test(entry));
}

function thresholds(before: string, after: string): string[] {
  const moved = (pattern: RegExp, worse: (old: number, now: number | undefined) => boolean) => {
    const now = groupBy([...after.matchAll(pattern)].reverse(), ([, name = ""]) => name);
    return [...before.matchAll(pattern)].flatMap(([, name = "", old]) => {
      const match = now.get(name)?.pop();
      const value = match && Number(match[2]);
      const change = value === undefined ? "is removed" : `goes from ${old} to ${value}`;
      return worse(Number(old), value) ? [`The threshold \`${name}\` ${change}`] : [];
    });
  };
  return [
    ...moved(patterns.FLOOR, (old, now = 0) => now < old),
    ...moved(patterns.CEILING, (old, now = 0) => now > old),
  ];
}
