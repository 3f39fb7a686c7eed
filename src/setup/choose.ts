import { AgentName } from "../core/formats/order.ts";
import { type Hosting, MODES, type WorkflowOptions } from "./files/generate.ts";
import { newSettingsFile, type SettingsChoices } from "./files/settings-file.ts";
import type { WorkflowChoices } from "./files/wanted.ts";
import { type Project, variablesOf } from "./project.ts";
import { type ProposedGate, testCommandOf } from "./stacks/stack.ts";

export const AGENT_CHOICES = [...AgentName.options, "mixed"];

/** What the user said on the command line. */
export interface SetupOptions extends Partial<SettingsChoices>, Partial<WorkflowChoices> {
  force?: boolean;
}

/** Asks the user. Without a terminal, each answer is the fallback. */
export interface Prompts {
  choose<T extends string>(question: string, choices: readonly T[], fallback: T): Promise<T>;
  text(question: string, fallback: string): Promise<string>;
  confirm(question: string, fallback: boolean): Promise<boolean>;
}

/** What `setUp` has learnt and been told, before it chooses. */
interface Inputs {
  project: Project;
  installed: WorkflowOptions;
  options: SetupOptions;
  prompts: Prompts;
}

/** Only the first run asks. */
export async function chooseWorkflows({ project, installed, options, prompts }: Inputs): Promise<WorkflowChoices> {
  const installedMode = installed.control ? "actions" : installed.worker && "app";
  const where = "Run the controller in Actions (no server), or as an App that you host?";
  const mode = options.mode ?? installedMode ?? (await prompts.choose(where, MODES, "actions"));
  if (options.runner ?? installed.worker) return { ...options, mode };
  const proposed = project.runner?.join(", ") ?? (options.enterprise ? "self-hosted" : "ubuntu-latest");
  return { ...options, mode, runner: runnerLabels(await prompts.text("Which runner?", proposed)) };
}

export function runnerLabels(text: string): string[] {
  const labels = text.split(",").map((label) => label.trim());
  if (labels.every((label) => /^[\w.=/-]{1,100}$/.test(label))) return labels;
  throw new Error("A runner is one label, or several with commas, such as ubuntu-latest or self-hosted,linux.");
}

/** The text of a first settings file. */
export async function chooseSettings({ project, options, prompts }: Inputs, mode: Hosting): Promise<string> {
  const agent = options.agent ?? (await prompts.choose("Which agent?", AGENT_CHOICES, "claude"));
  const setup = options.setup ?? (await prompts.text("Which command installs the dependencies?", project.setup));
  const gates: ProposedGate[] = [...(options.gates ?? [])];
  for (const gate of options.gates ? [] : project.gates) {
    if (gate.doubt ?? (await prompts.confirm(`Check each iteration with \`${gate.command}\`?`, true))) gates.push(gate);
  }
  const tests = testCommandOf(gates.filter(({ doubt }) => !doubt));
  const asComment = mode === "app";
  const question = `Prove each change by running \`${tests}\` with and without it?`;
  const isWanted = tests !== "" && (asComment || (await prompts.confirm(question, true)));
  return newSettingsFile(
    { agent, setup, gates, env: variablesOf(project) },
    { proofCommand: isWanted ? tests : "", asComment },
  );
}
