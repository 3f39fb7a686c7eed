import { type Command, InvalidArgumentError, Option } from "commander";
import { type Choices, Workflow } from "../../local/state/input.ts";
import { Preset } from "../../core/agents/presets.ts";
import { AgentName } from "../../core/formats/order.ts";
import { MAX_BUDGET_USD } from "../../core/settings/settings.ts";
import { Iterations, Mode } from "../../core/task/names.ts";

export interface Flags extends Choices {
  directions?: string;
  force?: boolean;
  json?: boolean;
}

const SPELLINGS = new Map([
  ["inf", "infinite"],
  ["-1", "infinite"],
  ["comp", "until-complete"],
  ["0", "until-complete"],
]);

export function parseIterations(text: string): Iterations {
  const word = text.trim().toLowerCase();
  const iterations = Iterations.safeParse(SPELLINGS.get(word) ?? (/^\d+$/.test(word) ? Number(word) : word)).data;
  if (iterations) return iterations;
  throw new InvalidArgumentError("Give a number up to 100000, infinite (inf, -1) or until-complete (comp, 0).");
}

const upTo = (most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
};

function dollars(text: string): number {
  const amount = /^\$?(\d+|\d*\.\d+)$/.test(text) ? Number(text.replace("$", "")) : 0;
  if (amount > 0 && amount <= MAX_BUDGET_USD) return amount;
  throw new InvalidArgumentError(`Give an amount of dollars above 0 and up to ${MAX_BUDGET_USD}, such as 5 or 0.50.`);
}

export function filled(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("It must not be empty.");
}

const each = (text: string, earlier: string[] = []) => [...earlier, filled(text)];

const oneOf = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices);

/** No flag has a default here, so that one left out keeps what the task was started with. */
export const withFlags = (command: Command): Command =>
  command
    .addOption(oneOf("--agent <name>", "the coding agent", [...AgentName.options, "mixed"]).conflicts("agentCommand"))
    .option("--agent-command <command>", "a shell command to use as the agent", filled)
    .addOption(oneOf("--preset <name>", "which models play which role", Preset.options))
    .option("--model <name>", "the builder's one model", filled)
    .option("--verify <command>", "a command that must pass; repeat for more", each)
    .option("--proof <command>", "a test command to run with and without the change", filled)
    .option("--tasks <file>", "a task list or spec folder to work through", filled)
    .option("--plan", "plan first, and wait for your go-ahead")
    .addOption(oneOf("--mode <mode>", "write code, or only specs and tasks", Mode.options))
    .option("--iterations <count>", "a number, infinite or until-complete (the default)", parseIterations)
    .addOption(oneOf("--git <workflow>", "what becomes of the commits", Workflow.options))
    .option("--keep-context", "resume the agent's conversation in each iteration")
    .option("--no-keep-context", "start each iteration afresh (the default)")
    .option("--directions <text>", "words for the next iteration", filled)
    .option("--max-attempts <count>", "rejections that block an item", upTo(100))
    .option("--max-iterations <count>", "iterations that block the task", upTo(100_000))
    .option("--max-parallel <count>", "items to work on at once", upTo(5))
    .option("--budget <dollars>", "the most that the task may cost", dollars)
    .addOption(oneOf("--review <when>", "when a reviewer reads the work", ["each", "end", "never"]))
    .option("--also <folder>", "another repository that a plan may span; repeat for more", each)
    .option("--json", "print the outcome as JSON, and progress on standard error");
