import { type AgentName, AGENTS } from "../../core/agents/clis/index.ts";
import type { Schedule } from "../../core/schedule/slots.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { agentKeysOf, EVERY_MODEL_KEY } from "../agent-keys.ts";
import { pickValues } from "../from-ci/portable.ts";
import type { Project } from "../project.ts";
import { cloudEnv, type CloudName } from "../workflows/cloud.ts";
import { WORKER_FILE } from "../workflows/common.ts";
import type { ControlOptions } from "../workflows/control.ts";
import { triggerFor } from "../workflows/schedules.ts";
import { asSecrets, WORKER_MINUTES, type WorkerOptions } from "../workflows/worker.ts";
import { COPIED_ACTION, type Hosting, minutesNeeded, type WorkflowOptions } from "./generate.ts";

/** What the user said about the workflows. */
export interface WorkflowChoices {
  mode: Hosting;
  action?: string;
  runner?: string[];
  ciWorkflows?: string[];
  enterprise?: boolean;
  cloud?: CloudName;
}

export interface Sources {
  choices: WorkflowChoices;
  installed: WorkflowOptions;
  /** The variables that an installed worker gives Ralph's step, at any level. */
  installedEnv: Record<string, string>;
  project: Project;
  settings: Settings;
}

/** A flag wins over what is installed, and that over what CI says. */
export function wantedWorkflows(sources: Sources): Required<Pick<WorkflowOptions, "worker">> & WorkflowOptions {
  const worker = wantedWorker(sources);
  return { worker, control: sources.choices.mode === "actions" ? wantedControl(sources, worker) : undefined };
}

function wantedWorker(sources: Sources): WorkerOptions {
  const { choices, installed, project, settings } = sources;
  const enterprise = choices.enterprise ?? installed.worker?.enterprise ?? false;
  const labels = choices.runner ?? installed.worker?.runner;
  const { timeoutMinutes = WORKER_MINUTES } = installed.worker ?? {};
  const installsItself = (agent: AgentName) => installed.worker?.toolchain?.join().includes(agent);
  return {
    action: choices.action ?? installed.worker?.action ?? installed.control?.action ?? COPIED_ACTION,
    runner: labels?.length === 1 ? labels[0] : labels,
    enterprise,
    toolchain: installed.worker?.toolchain ?? project.toolchain,
    environment: installed.worker ? undefined : project.environment,
    timeoutMinutes:
      timeoutMinutes === WORKER_MINUTES ? Math.max(WORKER_MINUTES, minutesNeeded(settings)) : timeoutMinutes,
    cloud: choices.cloud ?? installed.worker?.cloud,
    installs: agentsOf(settings).filter((agent) => AGENTS[agent].installScript && !installsItself(agent)),
    keys: [],
    env: { ...stepEnv(sources), ...chosenCloudEnv(sources) },
  };
}

const agentsOf = (settings: Settings) => [...new Set(agentKeysOf(settings).map(({ agent }) => agent))];

function chosenCloudEnv({ choices: { cloud }, installed, settings }: Sources): Record<string, string> {
  if (!cloud || cloud === installed.worker?.cloud) return {};
  if (installed.worker?.cloud)
    throw new Error(`The worker signs in to another cloud. Delete ${WORKER_FILE}, and run this again.`);
  const envs = agentsOf(settings)
    .map((agent) => cloudEnv(cloud, agent))
    .filter(Boolean);
  if (envs.length === 0)
    throw new Error("`--cloud` needs the agent claude, or gemini with vertex. Nothing was written.");
  return Object.assign({}, ...envs) as Record<string, string>;
}

/** The agents' keys, and each variable of the settings that the worker does not set yet: from CI, or else as a secret. */
function stepEnv(sources: Sources): Record<string, string> {
  const { installed, installedEnv, project, settings } = sources;
  const { container, env: jobEnv } = project.environment;
  const fromCi = { ...container?.env, ...jobEnv };
  const present = installed.worker ? installedEnv : fromCi;
  const agents = agentKeysOf(settings, { ...present, ...chosenCloudEnv(sources) });
  // One key is enough for an agent, so the user may have removed the others.
  const newKeys = agents.flatMap(({ keys }) => (keys.some((key) => key in present) ? [] : keys));
  const isStale = (name: string, value: string) =>
    newKeys.length > 0 &&
    EVERY_MODEL_KEY.includes(name) &&
    value === asSecrets([name])[name] &&
    !settings.env.includes(name) &&
    !agents.some(({ keys }) => keys.includes(name));
  const kept = pickValues(installed.worker?.env ?? {}, (name, value) => !isStale(name, value));
  const named = settings.env.filter((name) => !(name in present));
  const values = pickValues({ ...fromCi, ...project.stepEnv }, (name) => named.includes(name));
  return { ...kept, ...asSecrets([...newKeys, ...named]), ...values };
}

function wantedControl({ choices, installed, project, settings }: Sources, worker: WorkerOptions): ControlOptions {
  const { action = worker.action, runner, ciWorkflows = [], loops = [] } = installed.control ?? {};
  const entryOf = (time: Schedule) => JSON.stringify(triggerFor(time, worker.enterprise));
  const kept = loops.filter((time) => time.isUsers || settings.loops.map(entryOf).includes(entryOf(time)));
  return {
    action: choices.action ?? action,
    runner: worker.enterprise && (choices.runner ?? !installed.control?.enterprise) ? worker.runner : runner,
    enterprise: worker.enterprise,
    ciWorkflows: choices.ciWorkflows ?? [...ciWorkflows, ...project.ciWorkflows],
    repositories: [...new Set(settings.repos)],
    loops: [...kept, ...settings.loops],
    adopts: settings.adopt.length > 0,
  };
}
