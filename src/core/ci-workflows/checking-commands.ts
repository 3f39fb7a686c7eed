import { kindOfCommand } from "./command-kinds.ts";
import type { CiJob } from "./jobs.ts";
import { commandsOf } from "./script.ts";
import type { CiStep } from "./steps.ts";

const CHECKS = ["lint", "build", "test"];

/** The commands with which these jobs lint, build and test, each as it would be typed at the repository's root. */
export const checkingCommands = (jobs: CiJob[]): string[] => [
  ...new Set(jobs.filter(({ mayFail }) => !mayFail).flatMap(({ steps }) => steps.flatMap(commandsIn))),
];

function commandsIn({ run = "", runs, mayFail, directory, inner }: CiStep): string[] {
  if (runs === false || mayFail) return [];
  const checks = commandsOf(run).filter(({ text }) => CHECKS.includes(kindOfCommand(text)));
  const start = directory ? [`cd ${directory}`] : [];
  return inner?.flatMap(commandsIn) ?? checks.map(({ text, after }) => [...start, ...after, text].join(" && "));
}
