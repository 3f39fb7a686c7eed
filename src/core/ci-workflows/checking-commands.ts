import { kindOfCommand } from "./command-kinds.ts";
import { ciJobs } from "./jobs.ts";
import { commandsOf } from "./script.ts";
import type { CiStep } from "./steps.ts";
import { parseWorkflow, type ReadFile } from "./workflow.ts";

const CHECKS = ["lint", "build", "test"];

/** The commands with which these workflows lint, build and test, each as it would be typed at the repository's root. */
export function checkingCommands(files: string[], read: ReadFile): string[] {
  const workflows = files.map((file) => parseWorkflow(file, read(file) ?? ""));
  const jobs = ciJobs(workflows, read).filter(({ mayFail }) => !mayFail);
  return [...new Set(jobs.flatMap(({ steps }) => steps.flatMap(commandsIn)))];
}

function commandsIn({ run = "", runs, mayFail, directory, inner }: CiStep): string[] {
  if (runs === false || mayFail) return [];
  const checks = commandsOf(run).filter(({ text }) => CHECKS.includes(kindOfCommand(text)));
  const start = directory ? [`cd ${directory}`] : [];
  return inner?.flatMap(commandsIn) ?? checks.map(({ text, after }) => [...start, ...after, text].join(" && "));
}
