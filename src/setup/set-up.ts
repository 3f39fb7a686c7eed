import { AgentName } from "../core/formats/order.ts";
import { SETTINGS_FILE, type Settings } from "../core/settings/settings.ts";
import { parseSettings } from "../core/settings/parse.ts";
import { actionFiles, COPIED_ACTION, MODES, workflowFiles, type WorkflowChoices } from "./files/generate.ts";
import { Folder } from "./folder.ts";
import { installedIn } from "./files/installed.ts";
import { editedSettingsFile, newSettingsFile, type SettingsChoices } from "./files/settings-file.ts";
import { detectProject, type Project } from "./stacks/detect.ts";
import { ACTION_FOLDER, CONTROL_FILE } from "./workflows/common.ts";
import { testCommandOf } from "./stacks/stack.ts";
import { writeFiles, type Outcome } from "./files/write.ts";

export const AGENT_CHOICES = [...AgentName.options, "mixed"];

/** What the user said on the command line. */
export interface SetupOptions extends Partial<SettingsChoices>, Partial<Omit<WorkflowChoices, "toolchain">> {
  force?: boolean;
}

/** Asks the user. Without a terminal, each answer is the fallback. */
export interface Prompts {
  choose<T extends string>(question: string, choices: readonly T[], fallback: T): Promise<T>;
  text(question: string, fallback: string): Promise<string>;
  confirm(question: string, fallback: boolean): Promise<boolean>;
}

export interface SetupResult {
  project: Project;
  workflows: WorkflowChoices;
  settings: Settings;
  files: { name: string; outcome: Outcome }[];
  /** An App is to be the controller, yet the control workflow is still there. */
  hasUnusedControlWorkflow: boolean;
}

/** What `setUp` has learnt and been told, before it chooses. */
interface Inputs {
  project: Project;
  installed: Partial<WorkflowChoices>;
  options: SetupOptions;
  prompts: Prompts;
}

/** Writes the settings and the workflows. A flag wins over an earlier setup's choice, and that over what is detected. */
export async function setUp(
  { dir, packageRoot }: { dir: string; packageRoot: string },
  options: SetupOptions,
  prompts: Prompts,
): Promise<SetupResult> {
  const root = new Folder(dir);
  const project = detectProject(dir);
  const inputs = { project, installed: installedIn(root), options, prompts };
  const workflows = await chooseWorkflows(inputs);
  const existing = root.read(SETTINGS_FILE);
  const earlierSettings = existing === undefined ? undefined : validSettings(existing);
  const text = existing === undefined ? await chooseSettings(inputs, workflows) : editedSettingsFile(existing, options);
  const settings = validSettings(text);
  const action = workflows.action === COPIED_ACTION && actionFiles(packageRoot);
  // A workflow that still reads as a run without flags would write it has no edit of the user's to lose.
  const unedited = workflowFiles(currentChoices(inputs), earlierSettings ?? settings);

  const files: SetupResult["files"] = [];
  async function write(name: string, texts: Record<string, string>, losesNothing: boolean): Promise<void> {
    const question = `${name} differs from what Ralph would write. Replace it?`;
    const mayReplace = () => losesNothing || options.force || prompts.confirm(question, false);
    files.push({ name, outcome: await writeFiles(dir, texts, mayReplace) });
  }
  // An existing settings file changes only in the keys that the user named.
  await write(SETTINGS_FILE, { [SETTINGS_FILE]: text }, true);
  for (const [file, workflow] of Object.entries(workflowFiles(workflows, settings)))
    await write(file, { [file]: workflow }, root.read(file) === unedited[file]);
  if (action) await write(`${ACTION_FOLDER}/`, action, false);
  const hasUnusedControlWorkflow = workflows.mode === "app" && root.has(CONTROL_FILE);
  return { project, workflows, settings, files, hasUnusedControlWorkflow };
}

function currentChoices({ installed, project }: Inputs, enterprise = installed.enterprise ?? false): WorkflowChoices {
  return {
    mode: installed.mode ?? "actions",
    action: installed.action ?? COPIED_ACTION,
    runner: installed.runner ?? project.runner ?? [enterprise ? "self-hosted" : "ubuntu-latest"],
    toolchain: installed.toolchain ?? project.toolchain,
    ciWorkflows: [...(installed.ciWorkflows ?? []), ...project.ciWorkflows],
    enterprise,
  };
}

async function chooseWorkflows(inputs: Inputs): Promise<WorkflowChoices> {
  const { installed, options, prompts } = inputs;
  const current = currentChoices(inputs, options.enterprise);
  const where = "Run the controller in Actions (no server), or as an App that you host?";
  const askRunner = async () => runnerLabels(await prompts.text("Which runner?", current.runner.join(", ")));
  return {
    ...current,
    mode: options.mode ?? installed.mode ?? (await prompts.choose(where, MODES, current.mode)),
    action: options.action ?? current.action,
    runner: options.runner ?? installed.runner ?? (await askRunner()),
    ciWorkflows: options.ciWorkflows ?? current.ciWorkflows,
  };
}

export function runnerLabels(text: string): string[] {
  const labels = text.split(",").map((label) => label.trim());
  if (labels.every((label) => /^[\w.=/-]{1,100}$/.test(label))) return labels;
  throw new Error("A runner is one label, or several with commas, such as ubuntu-latest or self-hosted,linux.");
}

async function chooseSettings({ project, options, prompts }: Inputs, { mode }: WorkflowChoices): Promise<string> {
  const agent = options.agent ?? (await prompts.choose("Which agent?", AGENT_CHOICES, "claude"));
  const setup = options.setup ?? (await prompts.text("Which command installs the dependencies?", project.setup));
  const gates = [...(options.gates ?? [])];
  for (const gate of options.gates ? [] : project.gates) {
    if (await prompts.confirm(`Check each iteration with \`${gate.command}\`?`, true)) gates.push(gate);
  }
  const tests = testCommandOf(gates);
  const asComment = mode === "app";
  const question = `Prove each change by running \`${tests}\` with and without it?`;
  const isWanted = tests !== "" && (asComment || (await prompts.confirm(question, true)));
  return newSettingsFile({ agent, setup, gates }, { command: isWanted ? tests : "", asComment });
}

function validSettings(text: string): Settings {
  const { settings, problems } = parseSettings(text);
  if (problems.length > 0)
    throw new Error(`Nothing was written, because the settings need fixing first.\n${problems.join("\n")}`);
  return settings;
}
