import type { FileDiff } from "../../formats/change.ts";
import * as patterns from "./check-patterns.ts";
import { discoveryLevel } from "./languages.ts";
import { hunksOf, type Line, unmatched } from "../patch.ts";
import { type Flag, quoted, sentence } from "./wording.ts";

/** A changed command is compared with this many new ones. */
const MAX_COMPARED_COMMANDS = 200;

/** Test and lint commands that are gone, narrowed or allowed to fail. A command may move to another script. */
export function commandFlags(diff: FileDiff[]): Flag[] {
  const files = diff.map(({ path, oldPath = path, status, patch = "" }) => {
    const manifest = /(?:^|\/)(?:package|deno|composer)\.json$/.test(oldPath);
    const lines = manifest || patterns.SCRIPTS.test(oldPath) ? hunksOf(patch).flatMap((hunk) => hunk.lines) : [];
    return { path, status, manifest, lines: lines.filter(({ text }) => !/^\s*#/.test(text)) };
  });
  const added = files.flatMap(({ manifest, lines }) => (manifest ? [] : signed(lines, "+").flatMap(stepsOf)));
  const checks = [...new Set([...added.filter(isCheck), ...added])].slice(0, MAX_COMPARED_COMMANDS);
  return files.flatMap(({ path, status, manifest, lines }) => {
    const texts = manifest ? scriptFindings(lines) : status === "added" ? [] : shellFindings(path, lines, checks);
    return texts.map((text) => ({ path, text }));
  });
}

const signed = (lines: Line[], sign: Line["sign"]) =>
  lines.filter((line) => line.sign === sign).map(({ text }) => text);
const stepsOf = (command: string): string[] => command.split("&&").map((step) => step.trim());
const isCheck = (step: string): boolean => patterns.CHECK_COMMAND.test(step) && !/\b(?:install|add|echo)\b/.test(step);
const ignoresFailure = (command: string): boolean => patterns.IGNORED_FAILURE.test(command);
const wordsOf = (step: string): string[] =>
  step
    .replace(/^(?:- )?run: |^@|["'\\]/g, "")
    .split(/\s+/)
    .filter(Boolean);

/** Whether `now` checks all that `old` did: it has the same words, but for harmless ones. */
function keeps(old: string, now: string): boolean {
  const [before, after] = [wordsOf(old), wordsOf(now)];
  const [lost, gained] = [unmatched(before, after, String), unmatched(after, before, String)];
  const harmless = [...lost, ...gained].every((word) => patterns.HARMLESS_ARGUMENT.test(word));
  return harmless && !lost.some((word) => patterns.STRICT_ARGUMENT.test(word));
}

function scriptFindings(lines: Line[]): string[] {
  const scripts = (sign: Line["sign"]) =>
    signed(lines, sign).flatMap((text) =>
      [...text.matchAll(patterns.CHECK_SCRIPT)].map(([, name = "", command = ""]) => ({ name, command })),
    );
  const now = new Map(scripts("+").map(({ name, command }) => [name, command]));
  /** Follows `npm run other` one step, so that a script may be split up. */
  const expanded = (step: string) => [
    step,
    ...stepsOf(now.get(/^(?:npm run|pnpm|yarn) (\S+)$/.exec(step)?.[1] ?? "") ?? ""),
  ];
  return scripts("-").flatMap(({ name, command }) => {
    // A dependency can have a script's name, and `npm init` writes a test script that only fails.
    if (/^[\^~<>=]*\d|no test specified/.test(command) && !/^(?:true|exit 0|echo\b)/.test(now.get(name) ?? ""))
      return [];
    const changed = now.get(name);
    if (changed === undefined) return [`The script ${quoted([name])} is removed`];
    const steps = stepsOf(changed).flatMap(expanded);
    const kept = stepsOf(command).every((old) => steps.some((step) => keeps(old, step)));
    const ignored = !ignoresFailure(command) && [changed, ...steps].some(ignoresFailure);
    if (kept && !ignored) return [];
    return [`The script ${quoted([name])} may check less: it was ${quoted([command])} and is now ${quoted([changed])}`];
  });
}

function shellFindings(path: string, lines: Line[], checks: string[]): string[] {
  const [removed, added] = [signed(lines, "-"), signed(lines, "+")];
  const commands = new Set([...removed.flatMap(stepsOf).filter(isCheck), ...removedFromTargets(lines)]);
  const lost = [...commands].filter((old) => !checks.some((step) => keeps(old, step)));
  const checking =
    discoveryLevel(path) > 0 ||
    /\b(?:tests?|lint|check|verify|ci)\b/i.test(path) ||
    lines.some(({ text }) => isCheck(text));
  const ignoring = (texts: string[]) => texts.filter((text) => ignoresFailure(text) || /^\t@?-\w/.test(text));
  const ignored = checking ? unmatched(ignoring(added), ignoring(removed), (text) => text.trim()) : [];
  const stops = (texts: string[]) => texts.some((text) => /\bset -[a-z]*e|\berrexit\b/.test(text));
  const goesOn = checking && lost.length === 0 && stops(removed) && !stops(added);
  return [
    ...sentence("A test or lint command is removed or changed:", lost),
    ...sentence("A failure is now ignored:", ignored),
    ...(goesOn ? ["The script no longer stops at a failure"] : []),
  ];
}

/** What a rule such as `test:` no longer runs or depends on, whatever the command is called. */
function removedFromTargets(lines: Line[]): string[] {
  const needs = (sign: Line["sign"]) =>
    signed(lines, sign).flatMap((text) => wordsOf(patterns.CHECK_TARGET.exec(text)?.[1]?.split("#")[0] ?? ""));
  let inTarget = false;
  const recipes = lines.filter(({ sign, text }) => {
    if (sign !== "+" && /^\S/.test(text)) inTarget = patterns.CHECK_TARGET.test(text);
    return inTarget && sign === "-" && /^\t(?!@?(?:echo|mkdir|rm)\b)/.test(text);
  });
  return [...unmatched(needs("-"), needs("+"), String), ...signed(recipes, "-").flatMap(stepsOf)];
}
