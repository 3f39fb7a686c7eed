import * as patterns from "./patterns.ts";
import { areRivals, toolsIn } from "./tools.ts";

/** A command in one spelling, however it is started, ordered and quoted. */
export interface Command {
  program: string;
  /** Options with their values, and variables. */
  options: string[];
  /** Subcommands, paths and names of tests. */
  operands: string[];
}

const MAX_WORDS = 30;
/** Like the tools that have rivals, these look everywhere when they are given no path. */
const FINDS_FILES = /^(?:pytest|rspec|phpunit|mix|dotnet)$/;

export function parseCommand(step: string): Command {
  // A Makefile names its programs by variables such as `$(GO)`.
  const named = step.replace(/\$[({]([A-Z]+)[)}]/, (_, name: string) => name.toLowerCase());
  const plain = patterns.SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), named);
  const words = plain.split(/\s+/).filter(Boolean);
  const [options, names]: [string[], string[]] = [[], []];
  for (
    let word = words.shift();
    word !== undefined && options.length + names.length < MAX_WORDS;
    word = words.shift()
  ) {
    if (names.length === 0 && patterns.LAUNCHER.test(word)) continue;
    const takesNext = patterns.TAKES_VALUE.test(word) && /^[^-]/.test(words[0] ?? "");
    if (/^-|^\w+=/.test(word)) options.push(takesNext ? `${word}=${words.shift()}` : word);
    else names.push(word.replace(/^\.\/(?=.)|(?<=.)\/$/g, ""));
  }
  const [program = "", ...operands] = names;
  return {
    program: program.replace(/.*\//, ""),
    options,
    operands: words.length > 0 ? [...operands, words.join(" ")] : operands,
  };
}

/** Whether `now` checks all that `old` did. `newcomers` are the tools that may take over another's job. */
export function keeps(old: Command, now: Command, newcomers: string[]): boolean {
  const moved = old.program !== now.program;
  if (moved) {
    const [[from], [to]] = [toolsIn(old.program), toolsIn(now.program)];
    if (!from || !to || !newcomers.includes(to) || !areRivals(from, to)) return false;
  }
  const lost = old.options.filter((option) => !now.options.includes(option));
  const gained = now.options.filter((option) => !old.options.includes(option));
  return (
    covers(now, old) &&
    gained.every((option) => patterns.HARMLESS_ARGUMENT.test(option)) &&
    (moved || !lost.some((option) => patterns.STRICT_ARGUMENT.test(option)))
  );
}

/** A command with no path checks everything. One with paths may gain more, or their parent folders. */
function covers(now: Command, old: Command): boolean {
  if (patterns.RUNS_TASKS.test(old.program)) return old.operands.every((task) => now.operands.includes(task));
  const first = patterns.HAS_SUBCOMMANDS.test(old.program) ? 1 : 0;
  if (first && old.operands[0] !== now.operands[0]) return false;
  const [before, after] = [old.operands.slice(first), now.operands.slice(first)];
  // In Go, only `./...` is everything.
  if (before.includes("...") || after.includes("...")) return after.includes("...");
  if (after.includes(".")) return true;
  if (after.length === 0)
    return before.every((path) => path === ".") || FINDS_FILES.test(now.program) || toolsIn(now.program).length > 0;
  return before.length > 0 && before.every((path) => after.some((other) => `${path}/`.startsWith(`${other}/`)));
}
