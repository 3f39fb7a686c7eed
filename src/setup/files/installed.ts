import { AgentName } from "../../core/agents/clis/index.ts";
import type { Workflow } from "../../core/ci-workflows/workflow.ts";
import { CLOUD_NAMES } from "../workflows/cloud.ts";
import type { ControlOptions } from "../workflows/control.ts";
import { awaitedWorkflows, ralphStep, schedulesOf, wakesForBots, type Workflows } from "../workflows/read.ts";
import { DAILY } from "../workflows/schedules.ts";
import { TOOLCHAIN_END, TOOLCHAIN_START, type WorkerOptions } from "../workflows/worker.ts";
import type { WorkflowOptions } from "./generate.ts";

/** The options from which the workflows that are there would be written. What they do not explain is the user's edit. */
export function installedIn({ worker, control }: Workflows): WorkflowOptions {
  const installed = worker && workerOptions(worker);
  return { worker: installed, control: control && controlOptions(control, installed?.enterprise) };
}

function common(workflow: Workflow, command: "work" | "control") {
  const found = ralphStep(workflow, command);
  if (!found?.step.uses) return undefined;
  const { job, step } = found;
  const labels = job["runs-on"];
  // With the comment that names a pinned commit's version.
  const comment = /^ +#.*/.exec(workflow.text.split(`uses: ${step.uses}`)[1] ?? "")?.[0] ?? "";
  return { job, step, action: `${step.uses}${comment}`, runner: labels?.length === 1 ? labels[0] : labels };
}

function workerOptions(workflow: Workflow): WorkerOptions | undefined {
  const found = common(workflow, "work");
  if (!found) return undefined;
  const { job, step, action, runner } = found;
  const block = workflow.text.split(TOOLCHAIN_START)[1]?.split(TOOLCHAIN_END);
  const steps = block?.length === 2 ? block[0]?.replace(/^ {6}/gm, "").trim() : undefined;
  const hasStep = (id: string) => job.steps.some((one) => one.id === id);
  return {
    action,
    runner,
    toolchain: steps ? [steps] : [],
    timeoutMinutes: job["timeout-minutes"],
    enterprise: /actions\/upload-artifact@(?:\w+ # )?v3/.test(workflow.text),
    cloud: CLOUD_NAMES.find(hasStep),
    installs: AgentName.options.filter((agent) => hasStep(`install-${agent}`)),
    keys: [],
    env: step.env,
  };
}

function controlOptions(workflow: Workflow, enterprise = false): ControlOptions | undefined {
  const found = common(workflow, "control");
  if (!found) return undefined;
  const { job, action, runner } = found;
  const reach = job.steps.find((step) => step.with.repositories)?.with.repositories ?? "";
  const schedule = schedulesOf(workflow);
  return {
    action,
    runner,
    enterprise,
    ciWorkflows: awaitedWorkflows(workflow) ?? [],
    adopts: wakesForBots(workflow),
    // The workflow does not name their owner.
    repositories: reach
      .split(",")
      .slice(1)
      .map((name) => `/${name}`),
    // The first release had one hourly entry, and none for loops.
    loops: schedule[0]?.cron === DAILY ? schedule.slice(1) : [],
  };
}
