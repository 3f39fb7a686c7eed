import { createInterface } from "node:readline/promises";
import type { Prompts } from "../setup/choose.ts";

export const NO_PROMPTS: Prompts = {
  choose: (_question, _choices, fallback) => Promise.resolve(fallback),
  text: (_question, fallback) => Promise.resolve(fallback),
  confirm: (_question, fallback) => Promise.resolve(fallback),
};

async function ask(prompt: string): Promise<string> {
  const terminal = createInterface({
    input: process.stdin,
    output: process.stdout.isTTY ? process.stdout : process.stderr,
  });
  const closed = new AbortController();
  terminal.once("close", () => closed.abort());
  try {
    return (await terminal.question(prompt, { signal: closed.signal })).trim();
  } catch (cause) {
    throw new Error("Cancelled. Run it again to go on.", { cause });
  } finally {
    terminal.close();
  }
}

async function choose<T extends string>(question: string, choices: readonly T[], fallback: T): Promise<T> {
  for (;;) {
    const answer = (await ask(`${question} (${choices.join(", ")}) [${fallback}] `)).toLowerCase();
    const fitting = answer ? choices.filter((choice) => choice.startsWith(answer)) : [fallback];
    if (fitting[0] && fitting.length === 1) return fitting[0];
  }
}

/** Enter takes the default. */
export const TERMINAL_PROMPTS: Prompts = {
  choose,
  text: async (question, fallback) => (await ask(`${question} [${fallback || "none"}] `)) || fallback,
  confirm: async (question, fallback) => (await choose(question, ["yes", "no"], fallback ? "yes" : "no")) === "yes",
};
