import type { CiJob } from "../../core/ci-workflows/jobs.ts";
import { type Part, partsOf } from "../../core/ci-workflows/parts.ts";
import { actionOf } from "../../core/ci-workflows/workflow.ts";
import type { ProposedGate } from "../stacks/stack.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import { shellCommand, type Surroundings } from "./command.ts";
import { mayPassOn } from "./environment.ts";
import { type LeftOut, nameOf, whyLeftOut, whyUnfit } from "./left-out.ts";
import { isCarriedWhole, placeParts } from "./places.ts";
import { pickValues, whyNotPortable } from "./portable.ts";
import { installedBy, isToolchainAction, type ToolchainStep, toolchainStep, variablesSetBy } from "./toolchain-step.ts";

/** How the worker does what a job does. */
export interface Plan {
  toolchain: ToolchainStep[];
  /** The actions that the toolchain uses, those within its composite actions too. */
  actions: string[];
  setup: string[];
  gates: ProposedGate[];
  /** For Ralph's step: variables whose values only a workflow can give. */
  stepEnv: Record<string, string>;
  leftOut: LeftOut[];
}

export const emptyPlan = (): Plan => ({ toolchain: [], actions: [], setup: [], gates: [], stepEnv: {}, leftOut: [] });

/** Divides a job's steps among the toolchain, `setup` and the gates, for a worker with this environment. */
export function planOf(job: CiJob, environment: JobEnvironment, leftOut: LeftOut[] = []): Plan {
  const plan = { ...emptyPlan(), leftOut: [...leftOut] };
  const worker: Surroundings = {
    variables: Object.keys({ ...environment.container?.env, ...job.env }),
    missing: pickValues(job.env, (name, value) => value && value !== environment.env[name]),
    stepIds: [],
  };
  const parts = partsOf(job.steps, isToolchainAction);
  const needsWorkflow = ({ step, command, kind }: Part) =>
    kind !== "install" && command !== undefined && !shellCommand(step, command, worker).isRunnable;

  for (const { part, prepares, isGate, isLate } of placeParts(parts, needsWorkflow)) {
    const reason = isLate ? { why: "comes after the tests", isNeeded: part.kind !== "other" } : whyLeftOut(part);
    if (reason) plan.leftOut.push({ what: nameOf(part), ...reason });
    if (prepares === "toolchain") {
      addTool(part, parts, plan, worker);
      addInstalls(part, plan, worker);
    }
    if (prepares === "setup") addSetup(part, plan, worker);
    if (isGate) addGate(part, plan, worker);
  }
  return plan;
}

function addTool(part: Part, parts: Part[], plan: Plan, worker: Surroundings): void {
  const { step, command } = part;
  const isWhole = isCarriedWhole(part, parts);
  if (isWhole && part !== parts.find((other) => other.step === step)) return;
  const run = command && ((isWhole && step.run) || [...command.after, command.text].join("\n"));
  const why = whyNotPortable([run, step.directory], worker.stepIds);
  if (why) return void plan.leftOut.push({ what: nameOf(part), why, isNeeded: true });
  const { carried, leftOut } = toolchainStep(step, run, worker.stepIds);
  plan.leftOut.push(
    ...leftOut.map(([name, why]) => ({
      what: `\`${name}\` of ${nameOf(part)}`,
      why,
      isVersion: /version|toolchain/.test(name),
    })),
  );
  plan.toolchain.push(carried);
  plan.actions.push(...[part, ...partsOf(step.inner ?? [])].map((one) => actionOf(one.step)).filter(Boolean));
  if (carried.id) worker.stepIds.push(carried.id);
  for (const name of variablesSetBy(step).filter((name) => mayPassOn(name))) {
    worker.variables.push(name);
    plan.stepEnv[name] = `\${{ env.${name} }}`;
  }
}

/** The toolchain runs on the default branch, so the project's dependencies are installed again for the agent's commit. */
function addInstalls(part: Part, plan: Plan, worker: Surroundings): void {
  for (const one of part.step.inner ? partsOf(part.step.inner) : [part]) {
    const install = one.kind === "install" ? one : installedBy(one.step);
    if (install && one.step.runs !== false) addSetup(install, plan, worker);
  }
}

/** A `setup` that fails stops every task, so nothing goes there that is likely to, but for the install itself. */
function addSetup(part: Part, plan: Plan, worker: Surroundings): void {
  if (!part.command) return;
  const what = nameOf(part);
  const { command, env, doubt = "", isRunnable } = shellCommand(part.step, part.command, worker);
  const lacking = plan.leftOut.find(({ isNeeded }) => isNeeded);
  if (!isRunnable) return void plan.leftOut.push({ what, why: doubt, isNeeded: true });
  if (lacking && part.kind !== "install") return void plan.leftOut.push({ what, why: `may need ${lacking.what}` });
  if (doubt) plan.leftOut.push({ what: `a variable of ${what}`, why: doubt });
  // It also runs in a folder that it has prepared before.
  const repeatable = command.replace(/\bmkdir (?!-)/, "mkdir -p ");
  plan.setup.push(part.step.mayFail ? `${repeatable} || true` : repeatable);
  Object.assign(plan.stepEnv, pickValues(env, mayPassOn));
}

function addGate(part: Part, plan: Plan, worker: Surroundings): void {
  if (!part.command) return;
  const { command, env, doubt } = shellCommand(part.step, part.command, worker);
  const unbuilt = plan.gates.find(({ kind, doubt }) => kind === "build" && doubt);
  const needs = plan.leftOut.find(({ isNeeded }) => isNeeded)?.what ?? (unbuilt && "the build before it");
  const why = whyUnfit(part) ?? doubt ?? (needs && `may need ${needs}, which was left out`);
  plan.gates.push({ pathPrefix: "", command, kind: part.kind, doubt: why });
  Object.assign(plan.stepEnv, pickValues(env, mayPassOn));
}
