import { parseWorkflow, stepsOf, type Workflow, WORKFLOWS_FOLDER } from "../../core/ci-workflows/workflow.ts";
import type { Folder } from "../folder.ts";
import { CONTROL_FILE, WORKER_FILE } from "./common.ts";
import { FOR_A_LOOP } from "./schedules.ts";

export interface Workflows {
  worker?: Workflow;
  control?: Workflow;
  others: Workflow[];
}

export function readWorkflows(root: Folder): Workflows {
  const files = root.names(WORKFLOWS_FOLDER).filter((name) => /\.ya?ml$/.test(name));
  const all = files
    .map((name) => `${WORKFLOWS_FOLDER}/${name}`)
    .map((file) => parseWorkflow(file, root.read(file) ?? ""));
  const [worker, control] = [WORKER_FILE, CONTROL_FILE].map((own) => all.find(({ file }) => file === own));
  return { worker, control, others: all.filter((workflow) => workflow !== worker && workflow !== control) };
}

/** The step that runs Ralph's Action, and its job. */
export function ralphStep(workflow: Workflow | undefined, command: "work" | "control") {
  return workflow && stepsOf(workflow).find(({ step }) => step.uses && step.with.command === command);
}

/** The variables that Ralph's step sees in the worker. */
export function workerEnv(worker: Workflow | undefined): Record<string, string> {
  const work = ralphStep(worker, "work");
  return { ...work?.job.container?.env, ...worker?.env, ...work?.job.env, ...work?.step.env };
}

/** The names of the workflows whose end starts this one. GitHub reads them as patterns, so they are stored escaped. */
export const awaitedWorkflows = (workflow: Workflow | undefined): string[] | undefined =>
  workflow?.on.workflow_run?.workflows?.map((name) => name.replace(/\\(.)/g, "$1"));

const CRON = /^ +- cron: ["']([\w,*/ -]+)["'](.*)(?:\n +timezone: ["']?([\w/+-]+))?/gm;

/** The entries of `on.schedule`. */
export const schedulesOf = ({ text }: Workflow) =>
  [...text.matchAll(CRON)].map(([, cron = "", comment = "", timezone = "UTC"]) => ({
    cron,
    timezone,
    isUsers: !comment.includes(FOR_A_LOOP),
  }));

export const wakesForBots = ({ text }: Workflow): boolean => text.includes("workflow_run.actor.type == 'Bot'");
