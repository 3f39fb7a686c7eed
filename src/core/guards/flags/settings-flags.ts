import { groupBy } from "../../collections.ts";
import type { FileDiff } from "../../formats/change.ts";
import * as patterns from "./check-patterns.ts";
import { type Hunk, hunksOf, type Line, linesAfter, linesBefore, unmatched } from "../patch.ts";
import { type Flag, sentence } from "./wording.ts";

const KEY = /^[\s{-]*["'<]?([A-Za-z][\w.-]*)["']?\s*(?:[:=>]|(?=["'(]))/;
const INLINE_LIST = /([A-Za-z][\w-]{0,40})["']?\s?[:=]\s?\[([^\]]{0,1000})\]/g;
/** In a file that configures many things, `exclude` may as well be about packaging. */
const ABOUT_CHECKS = /test|spec|jest|lint|ruff|flake8|mypy|coverage|surefire|jacoco/i;

/** Settings of tests, linters and coverage that are deleted or loosened. */
export function settingsFlags(diff: FileDiff[]): Flag[] {
  const family = (path: string) => /([a-z]+?)(?:rc)?(?:\.[^/]*)?$/i.exec(path)?.[1];
  const created = new Set(diff.filter(({ status }) => status === "added").map(({ path }) => family(path)));
  return diff.flatMap((file) =>
    sentencesFor(file, created.has(family(file.path))).map((text) => ({ path: file.path, text })),
  );
}

/** `replaced` says that the change adds another settings file for the same tool. */
function sentencesFor({ path, oldPath = path, status, patch }: FileDiff, replaced: boolean): string[] {
  const own = patterns.CHECK_SETTINGS.test(oldPath);
  const gone = status === "removed" ? !replaced : !patterns.CHECK_SETTINGS.test(path);
  if (own && gone) return ["These settings of a test or lint tool are deleted"];
  if (patterns.IGNORE_LISTS.test(path)) {
    const lines = hunksOf(patch ?? "").flatMap((hunk) => hunk.lines);
    const entries = lines.flatMap(({ sign, text }) => (sign === "+" && /^[^#!]/.test(text) ? text : []));
    return sentence("The linter now ignores", entries);
  }
  if (status === "removed" || !(own || patterns.SHARED_SETTINGS.test(path))) return [];
  if (own && status === "modified" && patch === undefined) return ["These settings are too large to inspect"];
  return loosenings(hunksOf(patch ?? ""), own, status === "added");
}

function loosenings(hunks: Hunk[], own: boolean, isNew: boolean): string[] {
  const sides = (linesOf: (hunk: Hunk) => Line[]) =>
    hunks.map((hunk) =>
      linesOf(hunk)
        .map(({ text }) => text)
        .filter((text) => !/^\s*(?:#|\/\/|;|<!--)/.test(text)),
    );
  const [before, after] = [sides(linesBefore), sides(linesAfter)];
  const entries = (side: string[][], keys: RegExp) =>
    side
      .filter((lines) => own || lines.some((line) => ABOUT_CHECKS.test(line)))
      .flatMap((lines) => entriesOf(lines, keys));
  const excluding = own ? patterns.EXCLUDING : patterns.EXCLUDING_TESTS;
  const excluded = unmatched(entries(after, excluding), entries(before, excluding), String);
  // A new file has no earlier strictness to lose, but it can hide tests that ran without it.
  if (isNew) {
    const hidden = excluded.filter((entry) => /[._](?:test|spec)\.\w|\btest_\w/.test(entry) && !entry.includes("*."));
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

function gained(side: string[], other: string[], rows: RegExp[]): string[] {
  const found = (lines: string[]) => lines.flatMap((line) => rows.flatMap((row) => row.exec(line)?.[0] ?? []));
  return unmatched(found(side), found(other), (text) => text.replace(/[\s"']/g, ""));
}

/** The entries of the lists under `keys`, whether on one line or on many, in JSON, code, YAML, TOML, INI or XML. */
function entriesOf(lines: string[], keys: RegExp): string[] {
  let open: number | undefined;
  const lists = lines.flatMap((line) => {
    const inline = [...line.matchAll(INLINE_LIST)].filter(([, key = ""]) => keys.test(key));
    const [head = "", key = ""] = KEY.exec(line) ?? [];
    const indent = line.search(/\S/);
    if (open !== undefined && (indent > open || (indent === open && line.trimStart().startsWith("- ")))) return [line];
    open = inline.length === 0 && keys.test(key) ? indent : undefined;
    return open === undefined ? inline.map(([, , list = ""]) => list) : [line.slice(head.length)];
  });
  return lists
    .flatMap((list) => list.replace(/<\/?\w+>/g, " ").split(/[\s,"'[\]]+/))
    .filter((entry) => /[\w*]/.test(entry));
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
