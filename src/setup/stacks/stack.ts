import type { CiSummary } from "../workflows/ci.ts";
import type { Folder } from "../folder.ts";

export interface ProposedGate {
  pathPrefix: string;
  command: string;
}

/** How one project is built. Its commands and prefixes are relative to its own folder. */
export interface Stack {
  name: string;
  /** Workflow steps, as YAML. */
  toolchain: string[];
  setup: string[];
  gates: ProposedGate[];
}

export type Detector = (folder: Folder, ci: CiSummary) => Stack | undefined;

export const gatesForAnyPath = (commands: (string | false | undefined)[]): ProposedGate[] =>
  commands.flatMap((command) => (command ? [{ pathPrefix: "", command }] : []));

export const usesStep = (action: string, inputs: Record<string, string | boolean>): string =>
  [
    `- uses: ${action}`,
    "  with:",
    ...Object.entries(inputs).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`),
  ].join("\n");

export const ciRuns = ({ commands }: CiSummary, words: string): boolean =>
  commands.some((line) => line.includes(words));

const RUNS_TESTS =
  /\b(?:pytest|unittest|nextest|vitest|jest|mocha|rspec|phpunit|ctest)\b|\b(?:npm|pnpm|yarn|bun|deno|node|go|cargo|make|mvnw?|gradlew?|dotnet|mix|swift|rake) (?:[^\s&;|]+ ){0,4}(?:--)?tests?\b/;

/** One command that runs the tests among these gates. Empty when none does. */
export function testCommandOf(gates: ProposedGate[]): string {
  const commands = [...new Set(gates.map(({ command }) => command))].filter((command) => RUNS_TESTS.test(command));
  return commands.map((command) => (commands.length > 1 ? `(${command})` : command)).join(" && ");
}
