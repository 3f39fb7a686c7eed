import { AgentName } from "../core/formats/order.ts";
import { SETTINGS_FILE, type Settings } from "../core/settings/settings.ts";
import { parseSettings } from "../core/settings/parse.ts";
import { COPIED_ACTION, generateFiles, type WorkflowChoices } from "./files/generate.ts";
import { Folder } from "./folder.ts";
import { installedIn, type Hosting, type Installed } from "./files/installed.ts";
import { editedSettingsFile, newSettingsFile, type SettingsChoices } from "./files/settings-file.ts";
import { detectProject, type Project } from "./stacks/detect.ts";
import { ACTION_FOLDER, CONTROL_FILE } from "./workflows/generate.ts";
import { writeGroup, type Outcome } from "./files/write.ts";

/** What the user said on the command line. */
export interface SetupOptions extends Partial<SettingsChoices>, Partial<Omit<WorkflowChoices, "toolchain">> {
  force?: boolean;
}

/** Someone to ask. Without a terminal, each answer is the fallback. */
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

/** Writes the settings and the workflows. A wish wins over an earlier set-up's choice, and that over a proposal. */
export async function setUp(
  place: { dir: string; packageRoot: string },
  options: SetupOptions,
  prompts: Prompts,
): Promise<SetupResult> {
  const root = new Folder(place.dir);
  const project = detectProject(place.dir);
  const workflows = await chooseWorkflows(root, project, options, prompts);
  const existing = root.read(SETTINGS_FILE);
  const text = await settingsText(existing, project, options, prompts);
  const settings = validSettings(text);
  const groups = generateFiles(workflows, settings, place.packageRoot);
  const unedited = uneditedFiles(root, project, validSettings(existing ?? text), place.packageRoot);

  // An existing settings file changes only in the keys that the user named.
  const own = { name: SETTINGS_FILE, files: { [SETTINGS_FILE]: text } };
  const files = [{ name: own.name, outcome: await writeGroup(place.dir, own, () => Promise.resolve(true)) }];
  for (const group of groups) {
    const question = `${group.name} differs from what Ralph would write. Replace it?`;
    const mayReplace = async () => options.force || unedited.includes(group.name) || prompts.confirm(question, false);
    files.push({ name: group.name, outcome: await writeGroup(place.dir, group, mayReplace) });
  }
  return {
    project,
    workflows,
    settings,
    files,
    hasUnusedControlWorkflow: workflows.mode === "app" && root.has(CONTROL_FILE),
  };
}

/** The parts that stand exactly as a run without flags would write them, so that replacing them loses no edit. */
function uneditedFiles(root: Folder, project: Project, settings: Settings, packageRoot: string): string[] {
  const groups = generateFiles(currentChoices(installedIn(root), project), settings, packageRoot);
  const same = ([file, text]: [string, string]) => root.read(file) === text;
  // No flag changes the Action's copy, and its bundle is larger than a Folder reads.
  const workflows = groups.filter(({ name }) => !name.startsWith(ACTION_FOLDER));
  return workflows.filter(({ files }) => Object.entries(files).every(same)).map(({ name }) => name);
}

function currentChoices(before: Installed, project: Project, enterprise = before.enterprise ?? false): WorkflowChoices {
  return {
    mode: before.mode ?? "actions",
    action: before.action ?? COPIED_ACTION,
    runner: before.runner ?? project.runner ?? [enterprise ? "self-hosted" : "ubuntu-latest"],
    toolchain: before.toolchain ?? project.toolchain,
    ciWorkflows: [...(before.ciWorkflows ?? []), ...project.ciWorkflows],
    enterprise,
  };
}

async function chooseWorkflows(
  root: Folder,
  project: Project,
  options: SetupOptions,
  prompts: Prompts,
): Promise<WorkflowChoices> {
  const before = installedIn(root);
  const current = currentChoices(before, project, options.enterprise);
  const where = "Run the controller in Actions (no server), or as an App that you host?";
  return {
    ...current,
    mode: options.mode ?? before.mode ?? (await prompts.choose<Hosting>(where, ["actions", "app"], current.mode)),
    action: options.action ?? current.action,
    runner:
      options.runner ?? before.runner ?? runnerLabels(await prompts.text("Which runner?", current.runner.join(", "))),
    ciWorkflows: options.ciWorkflows ?? current.ciWorkflows,
  };
}

export function runnerLabels(text: string): string[] {
  const labels = text.split(",").map((label) => label.trim());
  if (labels.every((label) => /^[\w.=/-]{1,100}$/.test(label))) return labels;
  throw new Error("A runner is one label, or several with commas, such as ubuntu-latest or self-hosted,linux.");
}

async function settingsText(
  existing: string | undefined,
  project: Project,
  options: SetupOptions,
  prompts: Prompts,
): Promise<string> {
  if (existing !== undefined) {
    validSettings(existing);
    return [options.agent, options.setup, options.gates].some((option) => option !== undefined)
      ? editedSettingsFile(existing, options)
      : existing;
  }
  const agent = options.agent ?? (await prompts.choose("Which agent?", [...AgentName.options, "mixed"], "claude"));
  const setup = options.setup ?? (await prompts.text("Which command installs the dependencies?", project.setup));
  const gates = [...(options.gates ?? [])];
  for (const gate of options.gates ? [] : project.gates) {
    if (await prompts.confirm(`Check each iteration with \`${gate.command}\`?`, true)) gates.push(gate);
  }
  return newSettingsFile({ agent, setup, gates });
}

function validSettings(text: string): Settings {
  const { settings, problems } = parseSettings(text);
  if (problems.length > 0)
    throw new Error(`Nothing was written, because the settings need fixing first.\n${problems.join("\n")}`);
  return settings;
}
