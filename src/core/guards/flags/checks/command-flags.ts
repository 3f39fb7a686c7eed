import type { FileDiff } from "../../../formats/change.ts";
import * as patterns from "./patterns.ts";
import { keeps, parseCommand } from "./command.ts";
import { discoveryLevel } from "../languages.ts";
import { hunksOf, type Line, unmatched } from "../../patch.ts";
import { isSuperseded } from "./tools.ts";
import { type Flag, quoted, sentence } from "../wording.ts";

/** A changed command is compared with this many new ones. */
const MAX_COMPARED_COMMANDS = 200;
const MAX_STEPS = 20;
const MAX_JOINED_CHARACTERS = 1_000;

/** Test and lint commands that are gone, narrowed or allowed to fail. A command may move to another script. */
export function commandFlags(diff: FileDiff[], newcomers: string[]): Flag[] {
  const files = diff.map(({ path, oldPath = path, status, patch = "" }) => {
    const manifest = /(?:^|\/)(?:package|deno|composer)\.json$/.test(oldPath);
    const lines = manifest || patterns.SCRIPTS.test(oldPath) ? hunksOf(patch).flatMap((hunk) => hunk.lines) : [];
    return { path, status, manifest, lines: joined(lines.filter(({ text }) => !/^\s*#/.test(text))) };
  });
  const added = files.flatMap(({ manifest, lines }) => (manifest ? [] : signed(lines, "+").flatMap(stepsOf)));
  const isKept = keeperOf([...new Set([...added.filter(isCheck), ...added])], newcomers);
  return files.flatMap(({ path, status, manifest, lines }) => {
    const texts = manifest
      ? scriptFindings(lines, newcomers)
      : status === "added"
        ? []
        : shellFindings(path, lines, isKept);
    return texts.map((text) => ({ path, text }));
  });
}

/** Makes one line of a command that is wrapped with backslashes, where the change replaces all of it. */
function joined(lines: Line[]): Line[] {
  const whole: Line[] = [];
  for (const { sign, text } of lines) {
    const last = whole.at(-1);
    if (last?.sign === sign && last.text.length < MAX_JOINED_CHARACTERS && last.text.endsWith("\\"))
      last.text = `${last.text.slice(0, -1)} ${text.trim()}`;
    else whole.push({ sign, text });
  }
  return whole;
}

const signed = (lines: Line[], sign: Line["sign"]) =>
  lines.filter((line) => line.sign === sign).map(({ text }) => text);
const stepsOf = (command: string): string[] => command.split("&&", MAX_STEPS).map((step) => step.trim());
const isCheck = (step: string): boolean =>
  patterns.CHECK_COMMAND.test(step) && !/\b(?:install|add|echo)\b|^(?:- )?(?:name: |\{|\[\w)/.test(step);
const ignoresFailure = (command: string): boolean => patterns.IGNORED_FAILURE.test(command);
const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** Whether one of these steps checks all that an old one did. */
type Keeper = (old: string) => boolean;

function keeperOf(steps: string[], newcomers: string[]): Keeper {
  const commands = steps.slice(0, MAX_COMPARED_COMMANDS).map(parseCommand);
  return (step) => {
    const old = parseCommand(step);
    return commands.some((now) => keeps(old, now, newcomers));
  };
}

function scriptFindings(lines: Line[], newcomers: string[]): string[] {
  const [before, after] = [scriptsOf(lines, "+"), scriptsOf(lines, "-")];
  const fresh = [...after].filter(([name]) => !before.has(name)).flatMap(([, command]) => stepsOf(command));
  const isRenamed = keeperOf(fresh, newcomers);
  return [...before].flatMap(([name, command]) => {
    const changed = after.get(name);
    if (!patterns.CHECK_SCRIPT.test(name) || changed === command) return [];
    // A dependency can have a script's name, and `npm init` writes a test script that only fails.
    if (/^[\^~<>=]*\d|no test specified/.test(command) && !/^(?:true|exit 0|echo\b)/.test(changed ?? "")) return [];
    if (changed === undefined) {
      const isGone =
        name === "test" || !stepsOf(command).every((step) => isRenamed(step) || isSuperseded(step, newcomers));
      return isGone ? [`The script ${quoted([name])} is removed`] : [];
    }
    const steps = stepsOf(changed).flatMap((step) => [step, ...calledBy(step, after)]);
    const isKept = keeperOf(steps, newcomers);
    const kept = stepsOf(command).every((old) => {
      const called = calledBy(old, before);
      return isKept(old) || (called.length > 0 && called.every(isKept));
    });
    const ignored = !ignoresFailure(command) && [changed, ...steps].some(ignoresFailure);
    if (kept && !ignored) return [];
    return [`The script ${quoted([name])} may check less: it was ${quoted([command])} and is now ${quoted([changed])}`];
  });
}

/** The entries of a manifest on one side of a change: those on all lines but the other side's. */
const scriptsOf = (lines: Line[], without: Line["sign"]): Map<string, string> =>
  new Map(
    lines
      .flatMap(({ sign, text }) => (sign === without ? [] : [...text.matchAll(patterns.SCRIPT)]))
      .map(([, name = "", command = ""]) => [name, command]),
  );

/** Follows `npm run other` and `run-s one other` one step, so that a script may be split up or put together. */
function calledBy(step: string, scripts: Map<string, string>): string[] {
  const { program, options, operands } = parseCommand(step);
  const isPlainCall = program === "npm" && operands.length === 1 && options.length === 0;
  if (!isPlainCall && !/^(?:run-[sp]|npm-run-all)$/.test(program)) return [];
  return operands.flatMap((name) => (scripts.has(name) ? stepsOf(scripts.get(name) ?? "") : [`npm ${name}`]));
}

function shellFindings(path: string, lines: Line[], isKept: Keeper): string[] {
  const [removed, added] = [signed(lines, "-"), signed(lines, "+")];
  const commands = new Set([...removed.flatMap(stepsOf).filter(isCheck), ...removedFromTargets(lines)]);
  const lost = [...commands].filter((old) => !isKept(old));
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
