import { holds, incomplete, resolve, resolveStructure, type Scope, scopeFor } from "./expressions.ts";
import { combinationsOf } from "./matrix.ts";
import { type CiStep, inputValues, MAX_DEPTH, resolveSteps } from "./steps.ts";
import { type CiEvent, eventsOf } from "./triggers.ts";
import { Container, type Job, parseWorkflow, type ReadFile, type Workflow } from "./workflow.ts";

/** Of one matrix, this many combinations are read, and fewer of one that calls a workflow. */
const MAX_COMBINATIONS = { steps: 12, call: 3 };
const MAX_CALLED_TEXT = 500_000;

/** One run of a job on Linux or macOS, with each expression that is known replaced by its value. */
export interface CiJob {
  /** The workflow that the event starts. */
  workflow: Workflow;
  /** After the ids of the jobs that call it, as in `ci / test`. */
  id: string;
  /** Empty when only a run can tell. */
  runner: string[];
  mayFail: boolean;
  container?: Container;
  services: Record<string, Container>;
  env: Record<string, string>;
  steps: CiStep[];
  /** A workflow of another repository, which this job calls in place of steps. */
  calls?: string;
}

interface Place {
  started: Workflow;
  scope: Scope;
  read: ReadFile;
  callers: string[];
}

/** The jobs that a commit on one of Ralph's pull requests starts, through matrices and reusable workflows. */
export function ciJobs(workflows: Workflow[], read: ReadFile): CiJob[] {
  return workflows.flatMap((workflow) => {
    const [first = [], second = []] = eventsOf(workflow).map((event) => jobsOn(event, workflow, read));
    // Many workflows skip one of the two events, so as not to run twice.
    return [...first, ...second.filter(({ id }) => !first.some((job) => job.id === id))];
  });
}

export const jobsOn = (event: CiEvent, workflow: Workflow, read: ReadFile): CiJob[] =>
  jobsIn(workflow, { started: workflow, scope: { ...scopeFor(event), inputs: {} }, read: limited(read), callers: [] });

/** Files that call each other multiply, so for one workflow only so much is read. The rest counts as another repository's. */
function limited(read: ReadFile): ReadFile {
  let left = MAX_CALLED_TEXT;
  return (path) => {
    const text = left > 0 ? read(path) : undefined;
    left -= text?.length ?? 0;
    return text;
  };
}

function jobsIn(workflow: Workflow, place: Place): CiJob[] {
  return Object.entries(workflow.jobs).flatMap(([id, job]) => {
    if (holds(job.if, place.scope) === false) return [];
    const scopes = combinationsOf(job.strategy?.matrix, place.scope).map((matrix) => ({ ...place.scope, matrix }));
    const callers = [...place.callers, id];
    const systemOf = (scope: Scope) => system(JSON.stringify(job.uses ? scope.matrix : runnerOf(job, scope)));
    const usable = ["Linux", "macOS"].flatMap((os) =>
      scopes.filter((scope) => systemOf(scope) === os).map((scope) => ({ ...scope, runner: runnerContext(os) })),
    );
    return usable
      .slice(0, job.uses ? MAX_COMBINATIONS.call : MAX_COMBINATIONS.steps)
      .flatMap((scope) => runsOf(workflow, job, { ...place, scope, callers }));
  });
}

const runnerContext = (os: string) => incomplete({ os, arch: "X64", workspace: "${{ github.workspace }}/.." });

export const system = (labels: string): string =>
  /windows/i.test(labels) ? "Windows" : /macos/i.test(labels) ? "macOS" : "Linux";

function runnerOf(job: Job, scope: Scope): string[] {
  const labels = (job["runs-on"] ?? []).flatMap((label) => resolveStructure(label, scope));
  return labels.every((label) => typeof label === "string" && /^[\w.=/-]+$/.test(label)) ? (labels as string[]) : [];
}

function runsOf(workflow: Workflow, job: Job, place: Place): CiJob[] {
  const { started, read, callers } = place;
  const calledText = job.uses?.startsWith("./") && callers.length <= MAX_DEPTH ? read(job.uses) : undefined;
  if (job.uses && calledText !== undefined) {
    const called = parseWorkflow(job.uses, calledText);
    const inputs = inputValues(called.on.workflow_call?.inputs, resolve(job.with, place.scope), place.scope);
    return jobsIn(called, { ...place, scope: { github: place.scope.github, inputs } });
  }
  const env = resolve({ ...workflow.env, ...job.env }, place.scope);
  const scope = { ...place.scope, env: incomplete(env) };
  const defaults = { ...workflow.defaults?.run, ...job.defaults?.run };
  const container = containerOf(job.container, scope);
  const services = Object.entries(job.services).flatMap(([name, service]) => {
    const resolved = containerOf(service, scope);
    return resolved ? [[name, resolved] as const] : [];
  });
  return [
    {
      workflow: started,
      id: callers.join(" / "),
      runner: runnerOf(job, scope),
      mayFail: holds(job["continue-on-error"] ?? "false", scope) === true,
      container,
      services: Object.fromEntries(services),
      env,
      steps: resolveSteps(job.steps, { scope, read, defaults }),
      calls: job.uses,
    },
  ];
}

/** An empty image is how a matrix says "none". */
function containerOf(container: Container | undefined, scope: Scope): Container | undefined {
  if (!container) return undefined;
  const whole = Container.safeParse(resolveStructure(container.image, scope)).data;
  return whole?.image ? { ...resolve(container, scope), ...whole } : undefined;
}
