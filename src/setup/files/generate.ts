import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../core/settings/settings.ts";
import { MINUTE } from "../../core/time.ts";
import { ACTION_FOLDER, CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../workflows/common.ts";
import { type ControlOptions, controlWorkflow } from "../workflows/control.ts";
import { TIMER_WORKFLOW } from "../workflows/timer.ts";
import { type WorkerOptions, workerWorkflow } from "../workflows/worker.ts";

const ACTION_FILES = ["action.yml", "dist/action.js", "dist/control.js", "dist/package.json", "dist/licenses.txt"];
/** For the toolchain, `setup`, installing the agent and the upload. */
const OVERHEAD_MINUTES = 15;

export const COPIED_ACTION = `./${ACTION_FOLDER}`;

export const MODES = ["actions", "app"] as const;
/** Where the controller runs. */
export type Hosting = (typeof MODES)[number];

/** What the workflows are written from. With an App there is no control workflow. */
export interface WorkflowOptions {
  worker?: WorkerOptions;
  control?: ControlOptions;
}

/** The text of each workflow, by its path. */
export const workflowFiles = ({ worker, control }: WorkflowOptions): Record<string, string> => ({
  ...(worker && { [WORKER_FILE]: workerWorkflow(worker) }),
  ...(control && { [CONTROL_FILE]: controlWorkflow(control), [TIMER_FILE]: TIMER_WORKFLOW }),
});

/** The longest that a job can take. On the first iteration the gates run twice. */
export function minutesNeeded({ iterationTimeout, gates }: Settings): number {
  const gating = gates.reduce((sum, gate) => sum + 2 * gate.timeout, 0);
  return Math.ceil((iterationTimeout + Math.min(gating, 120 * MINUTE)) / MINUTE) + OVERHEAD_MINUTES;
}

/** The Action's files from Ralph's own package, by their paths in the user's repository. */
export function actionFiles(packageRoot: string): Record<string, string> {
  const copies = ACTION_FILES.map(
    (file) => [`${ACTION_FOLDER}/${file}`, readFileSync(join(packageRoot, file), "utf8")] as const,
  );
  return {
    ...Object.fromEntries(copies),
    // Many repositories ignore every `dist`, which would leave the Action without its code.
    [`${ACTION_FOLDER}/.gitignore`]: "!dist/\n!dist/*\n",
    [`${ACTION_FOLDER}/.gitattributes`]: "dist/** linguist-generated -diff -text\n",
  };
}
