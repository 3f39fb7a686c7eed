import { distance } from "fastest-levenshtein";
import type { ItemEdits } from "../../task/item.ts";
import { MAX_BUDGET_USD } from "../../settings/settings.ts";

export type Command =
  | { name: Exclude<(typeof BARE_COMMANDS)[number], "forget"> }
  | { name: "retry" | "directions"; text: string }
  | { name: "budget"; usd: number }
  | { name: "forget"; place?: number }
  | { name: "item"; edits: ItemEdits }
  | { name: "mistake"; advice: string };

const BARE_COMMANDS = ["stop", "go", "update", "status", "help", "lessons", "forget", "pause"] as const;
const LONE_COMMANDS = ["stop", "status", "retry", "update", "help"];
const BUDGET_ADVICE = `The budget must be an amount of dollars above 0 and up to ${MAX_BUDGET_USD}, as in \`/ralph budget 40\`.`;

/** The command that a comment starts with, if any. Words that are no command's name are directions. */
export function parseCommand(comment: string): Command | undefined {
  const text = afterPrefix(comment);
  if (text === undefined) return undefined;
  const [word, rest] = firstWord(text);
  // "stop using tabs" is directions; "stop", with anything on later lines, is not.
  const alone = firstWord(text.split("\n", 1)[0] ?? "")[1] === "";

  if (word === "") return { name: "help" };
  const bare = BARE_COMMANDS.find((name) => name === word);
  if (alone && bare) return { name: bare };
  if (word === "forget" && /^[1-9]\d{0,2}\.?$/.test(rest)) return { name: "forget", place: parseInt(rest) };
  if (word === "retry") return { name: "retry", text: rest };
  if (word === "budget" && !/\s/.test(rest.split("\n", 1)[0]?.trim() ?? "")) return budget(rest);
  const meant = rest === "" && LONE_COMMANDS.find((name) => isSlip(word, name));
  if (meant) return { name: "mistake", advice: `Nothing was done. Did you mean \`/ralph ${meant}\`?` };
  return (word === "item" && itemCommand(rest)) || { name: "directions", text };
}

export type DashboardCommand = { name: "pause" | "resume" | "help" } | { name: "run"; loop: string };

/** The dashboard has commands of its own. Any other gets its help. */
export function parseDashboardCommand(comment: string): DashboardCommand | undefined {
  const text = afterPrefix(comment);
  if (text === undefined) return undefined;
  const [word, rest] = firstWord(text.split("\n", 1)[0] ?? "");
  if (word === "run") return { name: word, loop: firstWord(rest.replace(/[`"']/g, ""))[0] };
  return { name: word === "pause" || word === "resume" ? word : "help" };
}

function afterPrefix(comment: string): string | undefined {
  const start = /^\s*\/ralph(?=$|[\s:,])[:,]?/i.exec(comment);
  return start ? comment.slice(start[0].length).trim() : undefined;
}

/** One letter off, or the right letters out of order. As directions, a slip would pay for a run. */
function isSlip(word: string, name: string): boolean {
  const letters = (text: string) => [...text].sort().join("");
  return word.length <= name.length + 1 && (distance(word, name) === 1 || letters(word) === letters(name));
}

function firstWord(text: string): [word: string, rest: string] {
  const word = /^\S*/.exec(text)?.[0] ?? "";
  return [word.toLowerCase().replace(/(?<=\w)[.!,:]$/, ""), text.slice(word.length).trim()];
}

function budget(text: string): Command {
  const usd = Number(/^\$?(\d{1,9}(?:\.\d{1,6})?)\$?(?:\s|$)/.exec(text)?.[1]);
  return usd > 0 && usd <= MAX_BUDGET_USD ? { name: "budget", usd } : { name: "mistake", advice: BUDGET_ADVICE };
}

function itemCommand(text: string): Command | undefined {
  const [verb, rest] = firstWord(text);
  if (verb !== "add" && verb !== "drop" && verb !== "first") return undefined;
  if (!rest) return { name: "mistake", advice: `Say which item, as in \`/ralph item ${verb} …\`.` };
  const [title = "", ...criteria] = rest.split("\n").filter((line) => line.trim());
  return { name: "item", edits: verb === "add" ? { add: [{ title, criteria }] } : { [verb]: rest.split(/[\s,]+/) } };
}
