import { AgentName } from "../core/formats/order.ts";
import { SETTINGS_FILE, type Settings } from "../core/settings/settings.ts";
import { parseSettings } from "../core/settings/parse.ts";
import { COPIED_ACTION, partsOf, type Layout } from "./files.ts";
import { Folder } from "./folder.ts";
import { installedIn, type Hosting, type Installed } from "./installed.ts";
import { editedSettingsFile, newSettingsFile, type Chosen } from "./settings-file.ts";
import { survey, type Survey } from "./survey.ts";
import { ACTION_FOLDER, CONTROL_FILE } from "./workflows/generate.ts";
import { writePart, type Outcome } from "./write.ts";

/** What the user said on the command line. */
export interface Wishes extends Partial<Chosen>, Partial<Omit<Layout, "toolchain">> {
  force?: boolean;
}

/** Someone to ask. Without a terminal, each answer is the fallback. */
export interface Interview {
  choose<T extends string>(question: string, choices: readonly T[], fallback: T): Promise<T>;
  text(question: string, fallback: string): Promise<string>;
  confirm(question: string, fallback: boolean): Promise<boolean>;
}

export interface Done {
  found: Survey;
  layout: Layout;
  settings: Settings;
  files: { name: string; outcome: Outcome }[];
  /** An App is to be the controller, yet the control workflow is still there. */
  leftover: boolean;
}

/** Writes the settings and the workflows. A wish wins over an earlier set-up's choice, and that over a proposal. */
export async function setUp(
  place: { dir: string; packageRoot: string },
  wishes: Wishes,
  interview: Interview,
): Promise<Done> {
  const root = new Folder(place.dir);
  const found = survey(place.dir);
  const layout = await chooseLayout(root, found, wishes, interview);
  const existing = root.read(SETTINGS_FILE);
  const text = await settingsText(existing, found, wishes, interview);
  const settings = sound(text);
  const parts = partsOf(layout, settings, place.packageRoot);
  const unedited = uneditedParts(root, found, sound(existing ?? text), place.packageRoot);

  // An existing settings file changes only in the keys that the user named.
  const own = { name: SETTINGS_FILE, files: { [SETTINGS_FILE]: text } };
  const files = [{ name: own.name, outcome: await writePart(place.dir, own, () => Promise.resolve(true)) }];
  for (const part of parts) {
    const question = `${part.name} differs from what Ralph would write. Replace it?`;
    const mayReplace = async () => wishes.force || unedited.includes(part.name) || interview.confirm(question, false);
    files.push({ name: part.name, outcome: await writePart(place.dir, part, mayReplace) });
  }
  return { found, layout, settings, files, leftover: layout.mode === "app" && root.has(CONTROL_FILE) };
}

/** The parts that stand exactly as a run without flags would write them, so that replacing them loses no edit. */
function uneditedParts(root: Folder, found: Survey, settings: Settings, packageRoot: string): string[] {
  const parts = partsOf(standingLayout(installedIn(root), found), settings, packageRoot);
  const same = ([file, text]: [string, string]) => root.read(file) === text;
  // No flag changes the Action's copy, and its bundle is larger than a Folder reads.
  const workflows = parts.filter(({ name }) => !name.startsWith(ACTION_FOLDER));
  return workflows.filter(({ files }) => Object.entries(files).every(same)).map(({ name }) => name);
}

function standingLayout(before: Installed, found: Survey, enterprise = before.enterprise ?? false): Layout {
  return {
    mode: before.mode ?? "actions",
    action: before.action ?? COPIED_ACTION,
    runner: before.runner ?? found.runner ?? [enterprise ? "self-hosted" : "ubuntu-latest"],
    toolchain: before.toolchain ?? found.toolchain,
    ciWorkflows: [...(before.ciWorkflows ?? []), ...found.ciWorkflows],
    enterprise,
  };
}

async function chooseLayout(root: Folder, found: Survey, wishes: Wishes, interview: Interview): Promise<Layout> {
  const before = installedIn(root);
  const standing = standingLayout(before, found, wishes.enterprise);
  const where = "Run the controller in Actions (no server), or as an App that you host?";
  return {
    ...standing,
    mode: wishes.mode ?? before.mode ?? (await interview.choose<Hosting>(where, ["actions", "app"], standing.mode)),
    action: wishes.action ?? standing.action,
    runner:
      wishes.runner ?? before.runner ?? runnerLabels(await interview.text("Which runner?", standing.runner.join(", "))),
    ciWorkflows: wishes.ciWorkflows ?? standing.ciWorkflows,
  };
}

export function runnerLabels(text: string): string[] {
  const labels = text.split(",").map((label) => label.trim());
  if (labels.every((label) => /^[\w.=/-]{1,100}$/.test(label))) return labels;
  throw new Error("A runner is one label, or several with commas, such as ubuntu-latest or self-hosted,linux.");
}

async function settingsText(
  existing: string | undefined,
  found: Survey,
  wishes: Wishes,
  interview: Interview,
): Promise<string> {
  if (existing !== undefined) {
    sound(existing);
    return [wishes.agent, wishes.setup, wishes.gates].some((wish) => wish !== undefined)
      ? editedSettingsFile(existing, wishes)
      : existing;
  }
  const agent = wishes.agent ?? (await interview.choose("Which agent?", [...AgentName.options, "mixed"], "claude"));
  const setup = wishes.setup ?? (await interview.text("Which command installs the dependencies?", found.setup));
  const gates = [...(wishes.gates ?? [])];
  for (const gate of wishes.gates ? [] : found.gates) {
    if (await interview.confirm(`Check each iteration with \`${gate.command}\`?`, true)) gates.push(gate);
  }
  return newSettingsFile({ agent, setup, gates });
}

function sound(text: string): Settings {
  const { settings, problems } = parseSettings(text);
  if (problems.length > 0)
    throw new Error(`Nothing was written, because the settings need fixing first.\n${problems.join("\n")}`);
  return settings;
}
