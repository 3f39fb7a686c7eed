import type { Workflow } from "../core/ci-workflows/workflow.ts";
import { parseSettings } from "../core/settings/parse.ts";
import { SETTINGS_FILE, type Settings } from "../core/settings/settings.ts";
import { chooseSettings, chooseWorkflows, type Prompts, type SetupOptions } from "./choose.ts";
import type { Finding } from "./doctor/finding.ts";
import { checkReadiness } from "./doctor/readiness.ts";
import { actionFiles, COPIED_ACTION, type Hosting, workflowFiles } from "./files/generate.ts";
import { installedIn } from "./files/installed.ts";
import { editedSettingsFile } from "./files/settings-file.ts";
import { wantedWorkflows } from "./files/wanted.ts";
import { type Outcome, writeFiles } from "./files/write.ts";
import { Folder } from "./folder.ts";
import { detectProject, type Project } from "./project.ts";
import { type Upgrade, upgradeOf } from "./upgrade/upgrade.ts";
import type { CloudName } from "./workflows/cloud.ts";
import { ACTION_FOLDER, CONTROL_FILE } from "./workflows/common.ts";
import { type FindCommit, pinStep } from "./workflows/pin-steps.ts";
import { readWorkflows, workerEnv } from "./workflows/read.ts";

export interface SetupResult {
  project: Project;
  mode: Hosting;
  settings: Settings;
  cloud?: CloudName;
  /** The variables that Ralph's step gets. */
  workerEnv: Record<string, string>;
  control?: Workflow;
  files: { name: string; outcome: Outcome }[];
  /** What the worker still lacks. */
  findings: Finding[];
  /** An App is to be the controller, yet the control workflow is still there. */
  hasUnusedControlWorkflow: boolean;
}

/** Writes the settings and the workflows. At a conflict with the user's edits, it throws before it writes anything. */
export async function setUp(
  { dir, packageRoot, findCommit }: { dir: string; packageRoot: string; findCommit?: FindCommit },
  options: SetupOptions,
  prompts: Prompts,
): Promise<SetupResult> {
  const root = new Folder(dir);
  const present = readWorkflows(root);
  const installed = installedIn(present);
  const project = detectProject(dir);
  if (!installed.worker)
    project.toolchain = await Promise.all(project.toolchain.map((step) => pinStep(step, findCommit)));
  const inputs = { project, installed, options, prompts };
  const choices = await chooseWorkflows(inputs);
  const existing = root.read(SETTINGS_FILE);
  if (existing !== undefined) validSettings(existing);
  // An existing settings file changes only in the keys that the user named.
  const text =
    existing === undefined ? await chooseSettings(inputs, choices.mode) : editedSettingsFile(existing, options);
  const settings = validSettings(text);
  const wanted = wantedWorkflows({ choices, installed, installedEnv: workerEnv(present.worker), project, settings });
  const action = wanted.worker.action === COPIED_ACTION && actionFiles(packageRoot);

  const upgrades: Upgrade[] = [];
  for (const [file, ralphs] of Object.entries(workflowFiles(wanted)))
    upgrades.push(await upgradeOf({ file, yours: root.read(file), ralphs }, installed, project.environment));
  const conflicts = upgrades.flatMap(({ conflict }) => conflict ?? []);
  if (options.force && conflicts.length > 0) throw new Error(`Nothing was changed.\n\n${conflicts.join("\n\n")}`);

  const files: SetupResult["files"] = [];
  const agrees = (question: string) => options.force ?? prompts.confirm(question, false);
  files.push({ name: SETTINGS_FILE, outcome: await writeFiles(dir, { [SETTINGS_FILE]: text }, () => true) });
  for (const { file, text, isUnedited } of upgrades) {
    const mayReplace = () => isUnedited ?? agrees(`Update ${file}? Your edits stay.`);
    files.push({
      name: file,
      outcome: text === undefined ? "kept" : await writeFiles(dir, { [file]: text }, mayReplace),
    });
  }
  if (action) {
    const outcome = await writeFiles(dir, action, () =>
      agrees("The copy of the Action differs from this Ralph's. Replace it?"),
    );
    files.push({ name: `${ACTION_FOLDER}/`, outcome });
  }
  const { worker, control } = readWorkflows(root);
  return {
    project,
    mode: choices.mode,
    settings,
    cloud: wanted.worker.cloud,
    workerEnv: workerEnv(worker),
    control,
    files,
    findings: [...checkReadiness({ root, worker, settings })],
    hasUnusedControlWorkflow: choices.mode === "app" && root.has(CONTROL_FILE),
  };
}

function validSettings(text: string): Settings {
  const { settings, problems } = parseSettings(text);
  if (problems.length > 0)
    throw new Error(`Nothing was written, because the settings need fixing first.\n${problems.join("\n")}`);
  return settings;
}
