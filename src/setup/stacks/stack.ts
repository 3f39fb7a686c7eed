import { kindOfCommand } from "../../core/ci-workflows/command-kinds.ts";
import type { Part } from "../../core/ci-workflows/parts.ts";
import type { Folder } from "../folder.ts";

export const NOT_PROJECTS =
  /^(?:docs?|examples?|samples?|tests?|fixtures|vendor|third[-_]party|dist|build|target|venv)(?:\/|$)/;

export interface ProposedGate {
  pathPrefix: string;
  command: string;
  /** What the command is for in CI. A guess has none. */
  kind?: Part["kind"];
  /** Why it is only a comment: the rest of a sentence that starts with "It". */
  doubt?: string;
}

/** What CI does, for a guess to go by. */
export interface CiHints {
  commands: string[];
  /** The value that CI gives an action's input, such as a version. */
  input(action: string, name: string): string | undefined;
}

/** How one project is built. Its commands and prefixes are relative to its own folder. */
export interface Stack {
  name: string;
  /** Matches a command that uses it. */
  programs: RegExp;
  /** Workflow steps, as YAML. */
  toolchain: string[];
  setup: string[];
  gates: ProposedGate[];
}

export type Detector = (folder: Folder, ci: CiHints) => Stack | undefined;

export const gatesForAnyPath = (commands: (string | false | undefined)[]): ProposedGate[] =>
  commands.flatMap((command) => (command ? [{ pathPrefix: "", command }] : []));

export const usesStep = (action: string, inputs: Record<string, string | boolean>): string =>
  [
    `- uses: ${action}`,
    "  with:",
    ...Object.entries(inputs).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`),
  ].join("\n");

export const ciRuns = ({ commands }: CiHints, words: string): boolean => commands.some((line) => line.includes(words));

export const runsTests = ({ kind, command }: ProposedGate): boolean => (kind ?? kindOfCommand(command)) === "test";

/** One command that runs the tests among these gates, after the builds that come before them. Empty when none does. */
export function testCommandOf(gates: ProposedGate[]): string {
  const needed = gates
    .slice(0, gates.findLastIndex(runsTests) + 1)
    .filter((gate) => runsTests(gate) || gate.kind === "build");
  const commands = [...new Set(needed.map(({ command }) => command))];
  return commands.map((command) => (commands.length > 1 ? `(${command})` : command)).join(" && ");
}
