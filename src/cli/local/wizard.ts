import { createInterface, type Interface } from "node:readline/promises";
import type { Workflow } from "../../local/state/input.ts";
import type { Mode } from "../../core/task/names.ts";
import { type Flags, parseIterations } from "./flags.ts";

type Choice<T> = [value: T, name: string, meaning: string];

const MODES: Choice<Mode>[] = [
  ["implement", "implement", "write the code"],
  ["research", "research", "write specs and tasks, and no code"],
];
const WORKFLOWS: Choice<Workflow>[] = [
  ["commit", "commit", "commit on this branch"],
  ["push", "push", "and push what passes"],
  ["pr", "pr", "open a pull request, and let its CI judge"],
  ["pr-merge", "pr-merge", "and merge it"],
];
const CONTEXTS: Choice<boolean>[] = [
  [false, "fresh", "each iteration starts from the notes"],
  [true, "keep", "each iteration resumes the conversation"],
];
const DIRECTIONS: Choice<string>[] = [
  ["", "none", ""],
  ["Write a failing test before each change.", "tests", "write a failing test before each change"],
  ["Make the smallest change that does the input.", "small", "make the smallest change that does the input"],
  ["Update the docs along with the code.", "docs", "update the docs along with the code"],
];

/** Asks for the task, and for each choice that no flag has made. */
export async function interview(given: Flags): Promise<{ words: string; flags: Flags }> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    const words = await ask(terminal, "What should Ralph do?\n> ", (text) => text || refuse("Describe the task."));
    const flags = { ...given };
    flags.mode ??= await pick(terminal, "Mode", MODES);
    flags.git ??= await pick(terminal, "Git workflow", WORKFLOWS);
    flags.keepContext ??= await pick(terminal, "Context", CONTEXTS);
    flags.directions ??= (await pick(terminal, "Directions (or type your own)", DIRECTIONS, String)) || undefined;
    const howMany = "\nIterations: a number, infinite or until-complete\n[until-complete] > ";
    flags.iterations ??= await ask(terminal, howMany, (text) => parseIterations(text || "until-complete"));
    process.stderr.write("\n");
    return { words, flags };
  } finally {
    terminal.close();
  }
}

function refuse(why: string): never {
  throw new Error(why);
}

async function ask<T>(terminal: Interface, question: string, parse: (text: string) => T): Promise<T> {
  for (let prompt = question; ; prompt = "> ") {
    const answer = await terminal.question(prompt).catch(() => refuse("Nothing was started."));
    try {
      return parse(answer.trim());
    } catch (error) {
      process.stderr.write(`${(error as Error).message}\n`);
    }
  }
}

/** The first choice is the default. An answer is a number or a name, or with `own` any words. */
function pick<T>(terminal: Interface, title: string, choices: Choice<T>[], own?: (text: string) => T): Promise<T> {
  const menu = choices.map(([, name, meaning], index) => `  ${index + 1}  ${name.padEnd(10)} ${meaning}`.trimEnd());
  return ask(terminal, `\n${title}\n${menu.join("\n")}\n[1] > `, (text) => {
    const chosen = choices.find(([, name], index) => [name, String(index + 1)].includes(text.toLowerCase() || "1"));
    if (chosen) return chosen[0];
    return own && !/^\d+$/.test(text) ? own(text) : refuse(`Type a number from 1 to ${choices.length}.`);
  });
}
