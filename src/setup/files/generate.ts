import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../core/settings/settings.ts";
import { MINUTE } from "../../core/time.ts";
import { agentKeysOf } from "../agent-keys.ts";
import type { Hosting } from "./installed.ts";
import {
  ACTION_FOLDER,
  CONTROL_FILE,
  controlWorkflow,
  WORKER_FILE,
  WORKER_MINUTES,
  workerWorkflow,
} from "../workflows/generate.ts";

const ACTION_FILES = ["action.yml", "dist/action.js", "dist/control.js", "dist/package.json", "dist/licenses.txt"];
/** For the toolchain, `setup`, installing the agent and the upload. */
const OVERHEAD_MINUTES = 15;

export const COPIED_ACTION = `./${ACTION_FOLDER}`;

export interface WorkflowChoices {
  mode: Hosting;
  action: string;
  runner: string[];
  toolchain: string[];
  ciWorkflows: string[];
  enterprise: boolean;
}

/** Files that belong together: either all are replaced, or none. */
export interface FileGroup {
  name: string;
  files: Record<string, string>;
}

/** `packageRoot` holds the Action to copy. */
export function generateFiles(workflows: WorkflowChoices, settings: Settings, packageRoot: string): FileGroup[] {
  const { mode, action, toolchain, ciWorkflows, enterprise } = workflows;
  const runner = workflows.runner.length === 1 ? workflows.runner[0] : workflows.runner;
  const timeoutMinutes = Math.max(WORKER_MINUTES, minutesNeeded(settings));
  const keys = agentKeysOf(settings).flatMap((entry) => entry.keys);
  const worker = workerWorkflow({
    action,
    runner,
    toolchain,
    enterprise,
    timeoutMinutes,
    keys,
    secrets: settings.env,
  });
  const control = controlWorkflow({ action, ciWorkflows, repositories: settings.repos, ...(enterprise && { runner }) });
  return [
    { name: WORKER_FILE, files: { [WORKER_FILE]: worker } },
    ...(mode === "actions" ? [{ name: CONTROL_FILE, files: { [CONTROL_FILE]: control } }] : []),
    ...(action === COPIED_ACTION ? [actionCopy(packageRoot)] : []),
  ];
}

/** The longest that a job can take. On the first iteration the gates run twice. */
function minutesNeeded({ iterationTimeout, gates }: Settings): number {
  const gating = gates.reduce((sum, gate) => sum + 2 * gate.timeout, 0);
  return Math.ceil((iterationTimeout + Math.min(gating, 120 * MINUTE)) / MINUTE) + OVERHEAD_MINUTES;
}

function actionCopy(packageRoot: string): FileGroup {
  const files: [string, string][] = [
    ...ACTION_FILES.map((file): [string, string] => [file, readFileSync(join(packageRoot, file), "utf8")]),
    // Many repositories ignore every `dist`, which would leave the Action without its code.
    [".gitignore", "!dist/\n!dist/*\n"],
    [".gitattributes", "dist/** linguist-generated -diff -text\n"],
  ];
  const placed = files.map(([file, text]): [string, string] => [`${ACTION_FOLDER}/${file}`, text]);
  return { name: `${ACTION_FOLDER}/`, files: Object.fromEntries(placed) };
}
