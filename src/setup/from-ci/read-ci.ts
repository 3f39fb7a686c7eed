import { type CiJob, jobsOn } from "../../core/ci-workflows/jobs.ts";
import { isCopilotSetup } from "../../core/ci-workflows/triggers.ts";
import { actionOf, type Workflow } from "../../core/ci-workflows/workflow.ts";
import type { Folder } from "../folder.ts";
import { NOT_PROJECTS } from "../stacks/stack.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import { environmentOf } from "./environment.ts";
import type { LeftOut } from "./left-out.ts";
import { lintGates } from "./lint-jobs.ts";
import { gatesOfOtherEntries } from "./other-entries.ts";
import { emptyPlan, type Plan, planOf } from "./plan.ts";
import { type Candidate, rankJobs } from "./rank-jobs.ts";
import type { ToolchainStep } from "./toolchain-step.ts";

/** Of the folders that have a job of their own, and of the checks of other jobs. */
const MAX_OTHERS = 6;

/** How CI builds and checks the project, in the worker's terms. */
export interface FromCi extends Plan {
  /** The jobs that it was taken from. */
  sources: CiJob[];
  environment: JobEnvironment;
}

export function readCi(root: Folder, workflows: Workflow[], jobs: CiJob[]): FromCi {
  const read = (path: string) => root.read(path);
  const candidates = rankJobs(jobs, (path) => !path.startsWith("..") && root.names(path).length > 0);
  const [best] = candidates;
  // Copilot's steps are not written for a container.
  const [copilot] = best?.job.container
    ? []
    : workflows.filter(isCopilotSetup).flatMap((one) => jobsOn("push", one, read));
  const tested = best ? [best, ...otherFolders(best, candidates)] : [];
  const sources = [...tested.map(({ job }) => job), ...(copilot ? [copilot] : [])];

  const { environment, leftOut } = environmentFor(sources);
  const all: FromCi = { sources, environment, ...emptyPlan() };
  if (copilot) add(all, planOf(copilot, environment));
  for (const { job, folder } of tested) {
    const plan = planOf(job, environment, leftOut.get(job));
    const pathPrefix = folder && tested.length > 1 ? `${folder}/` : "";
    add(all, plan);
    all.gates.push(...plan.gates.map((gate) => ({ ...gate, pathPrefix })));
  }
  all.gates.unshift(
    ...lintGates(
      all,
      environment,
      candidates.filter(({ job }) => !sources.includes(job)),
    ).slice(0, MAX_OTHERS),
  );
  const elsewhere = tested
    .flatMap(({ job }) => gatesOfOtherEntries(job, environment, jobs))
    .filter((gate) => !all.gates.some(({ command }) => command === gate.command))
    .slice(0, MAX_OTHERS);
  all.gates.push(...elsewhere);
  all.leftOut = all.leftOut.filter(({ what }) => !elsewhere.some(({ command }) => what === `\`${command}\``));
  return all;
}

/** In a repository of several projects, the best job of each other folder. One worker must be able to run them all. */
function otherFolders(best: Candidate, candidates: Candidate[]): Candidate[] {
  const chosen = [best];
  const servicesOf = ({ job }: Candidate) => JSON.stringify(job.services).replace("{}", "");
  for (const one of candidates) {
    const services = new Set([...chosen, one].map(servicesOf).filter(Boolean));
    const fits =
      !one.job.container && !best.job.container && services.size <= 1 && !/macos/i.test(one.job.runner.join());
    const isProject = one.hasTests && !one.isSpecial && !one.job.mayFail && !NOT_PROJECTS.test(one.folder);
    if (fits && isProject && !chosen.some(({ folder }) => folder === one.folder)) chosen.push(one);
  }
  return chosen.slice(1, 1 + MAX_OTHERS);
}

/** The first job's environment, with the services of the first that has any. */
function environmentFor(jobs: CiJob[]): { environment: JobEnvironment; leftOut: Map<CiJob, LeftOut[]> } {
  const each = jobs.map((job) => ({ job, ...environmentOf(job) }));
  const services = each.map(({ environment }) => environment.services).find((one) => Object.keys(one).length > 0) ?? {};
  return {
    environment: { env: {}, checkout: {}, ...each[0]?.environment, services },
    leftOut: new Map(each.map(({ job, leftOut }) => [job, leftOut])),
  };
}

/** An action is used once, as the first job that has it says. */
function add(all: FromCi, plan: Plan): void {
  const isThere = (step: ToolchainStep) =>
    step.uses
      ? all.actions.includes(actionOf(step))
      : all.toolchain.some((one) => one.run === step.run && one["working-directory"] === step["working-directory"]);
  const ids = all.toolchain.map(({ id }) => id);
  all.toolchain.push(
    ...plan.toolchain
      .filter((step) => !isThere(step))
      .map((step) => (ids.includes(step.id) ? { ...step, id: undefined } : step)),
  );
  all.actions.push(...plan.actions);
  all.setup = [...new Set([...all.setup, ...plan.setup])];
  all.stepEnv = { ...plan.stepEnv, ...all.stepEnv };
  all.leftOut.push(...plan.leftOut);
}
