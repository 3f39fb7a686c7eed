import { parse } from "yaml";
import * as z from "zod";
import type { Folder } from "../folder.ts";
import { CONTROL_FILE, WORKER_FILE } from "./common.ts";

const WORKFLOWS = ".github/workflows";

/** People's workflows are read leniently: a part that has an unexpected form reads as absent. */
const maybe = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const words = maybe(z.union([z.array(word), word.transform((one) => [one])]));
const values = z.record(z.string(), word.catch("")).catch({});
const permissions = maybe(z.union([z.string(), z.record(z.string(), z.string())]));

const Step = z.object({ if: maybe(word), uses: maybe(word), run: maybe(word), with: values, env: values });
export type Step = z.infer<typeof Step>;

const Job = z.looseObject({
  name: maybe(word),
  if: maybe(word),
  "runs-on": words,
  "timeout-minutes": maybe(z.coerce.number()),
  permissions,
  env: values,
  strategy: maybe(z.object({ matrix: z.record(z.string(), words) })),
  steps: z.array(Step).catch([]),
});
export type Job = z.infer<typeof Job>;

const Trigger = z
  .object({
    types: words,
    branches: words,
    "branches-ignore": words,
    tags: words,
    "tags-ignore": words,
    paths: words,
    "paths-ignore": words,
    workflows: words,
    inputs: maybe(z.record(z.string(), maybe(z.object({ required: maybe(word), default: maybe(word) })))),
  })
  .catch({});
export type Trigger = z.infer<typeof Trigger>;

const asTriggers = (on: unknown) =>
  typeof on === "string" || Array.isArray(on)
    ? Object.fromEntries([on].flat().map((event) => [String(event), {}]))
    : on;

const Content = z.object({
  name: maybe(word),
  "run-name": maybe(word),
  on: z.preprocess(asTriggers, z.record(z.string(), Trigger)).catch({}),
  permissions,
  env: values,
  jobs: z.record(z.string(), Job).catch({}),
});

/** `parseError` says why the file is not a workflow. */
export type Workflow = z.infer<typeof Content> & { file: string; name: string; text: string; parseError?: string };

export interface Workflows {
  worker?: Workflow;
  control?: Workflow;
  others: Workflow[];
}

export function readWorkflows(root: Folder): Workflows {
  const files = root.names(WORKFLOWS).filter((name) => /\.ya?ml$/.test(name));
  const all = files.map((name) => `${WORKFLOWS}/${name}`).map((file) => readWorkflow(file, root.read(file) ?? ""));
  const [worker, control] = [WORKER_FILE, CONTROL_FILE].map((own) => all.find(({ file }) => file === own));
  return { worker, control, others: all.filter((workflow) => workflow !== worker && workflow !== control) };
}

export function readWorkflow(file: string, text: string): Workflow {
  try {
    // As text, so that a version such as 3.10 stays what it is.
    const content = Content.parse(parse(text, { schema: "failsafe", logLevel: "error" }) ?? {});
    // GitHub names a workflow that has no name after its file.
    return { ...content, name: content.name || file, file, text };
  } catch (error) {
    const parseError = error instanceof z.ZodError ? "it has no keys" : (error as Error).message.split(/:?\n/)[0];
    return { on: {}, env: {}, jobs: {}, name: file, file, text, parseError };
  }
}

export const jobsOf = (workflow: Workflow): Job[] => Object.values(workflow.jobs);
export const stepsOf = (workflow: Workflow) =>
  jobsOf(workflow).flatMap((job) => job.steps.map((step) => ({ job, step })));
export const usesAction = (step: Step, action: string): boolean =>
  step.uses?.toLowerCase().startsWith(`${action}@`) ?? false;

/** The step that runs Ralph's Action, and its job. */
export function ralphStep(workflow: Workflow | undefined, command: "work" | "control") {
  return workflow && stepsOf(workflow).find(({ step }) => step.uses && step.with.command === command);
}

/** The variables that Ralph's step sees in the worker. */
export function workerEnv(worker: Workflow | undefined): Record<string, string> {
  const work = ralphStep(worker, "work");
  return { ...worker?.env, ...work?.job.env, ...work?.step.env };
}

/** The names of the workflows whose end starts this one. GitHub reads them as patterns, so they are stored escaped. */
export const awaitedWorkflows = (workflow: Workflow | undefined): string[] | undefined =>
  workflow?.on.workflow_run?.workflows?.map((name) => name.replace(/\\(.)/g, "$1"));
