import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Agent } from "../../core/agents/clis/agent.ts";
import { AGENTS } from "../../core/agents/clis/index.ts";
import { cloudOf } from "../../core/agents/clouds.ts";
import type { AgentName } from "../../core/formats/order.ts";
import { pick } from "../environment.ts";
import { IterationError, OBSTACLES } from "../errors.ts";
import type { Job } from "../job.ts";
import { meterable, metered } from "../meter/metered.ts";
import { readText, scratchOf } from "../tree/files.ts";
import type { Launch } from "./command.ts";
import { failureOf } from "./failures.ts";
import { findProgram, install, prepareRunner } from "./install.ts";
import type { AgentOutcome } from "./outcome.ts";
import { runProgram } from "./program.ts";

const MAX_SETTINGS_BYTES = 1024 * 1024;
const NO_KEY = { kind: "auth", text: "" } as const;

/** When one of these comes before the model has done anything, nothing was spent. */
const REFUSALS = [...OBSTACLES, "context"];
/** The meter causes none of these, so none is a reason to give an agent the real key. */
const LIMITS = ["credit", "usage-limit", "rate-limit", "context"];

export async function runCli(name: AgentName, launch: Launch, job: Job): Promise<AgentOutcome> {
  const { order, host, readOnly } = job;
  const { model, effort } = order.agentChoice;
  const keys = AGENTS[name].keysFor?.(model) ?? AGENTS[name].keys;
  const agent = { ...AGENTS[name], ...(keys.length > 0 && { keys }) };
  const cloud = cloudOf(agent, host.env);
  const isOwn = (variable: string) =>
    keys.includes(variable) || agent.variables.test(variable) || cloud?.variables.test(variable) === true;
  const env = { ...launch.env, ...pick(host.env, isOwn) };
  const session = !readOnly && host.session?.agent === name ? host.session : undefined;
  const call = { model, effort, readOnly, allowanceUsd: order.allowanceUsd, session, scratch: scratchOf(job.dir), env };

  const key = keys.find((variable) => env[variable]);
  const lacksKey = keys.length > 0 && !key && !cloud && order.env.length === 0;
  const program = findProgram(agent, job) ?? (await installWithKey(agent, job, lacksKey));
  if (readOnly) await prepareRunner(agent, job);
  const start = (how: Launch, redirect?: string[]) =>
    runProgram(agent, program, { ...call, env: how.env, redirect }, how, job);
  const provider = order.meter && !cloud ? agent.provider?.(call, (path) => readSettings(path, job)) : undefined;
  const providers = meterable(provider ? [provider] : [], env);
  let ran =
    providers.length > 0 ? await metered(job, { launch: { ...launch, env }, providers, keys: env }, start) : undefined;
  // Its own settings may send its requests past the meter, where the placeholder is refused and nothing is spent.
  if (ran?.failure && !LIMITS.includes(ran.failure.kind) && !ran.usage.metered && !ran.active && !ran.stopped) {
    job.say(`${agent.title} failed without reaching the meter, and runs again without it.`);
    ran = undefined;
  }
  const { transcript, active, usage, failure: told } = ran ?? (await start({ ...launch, env }));

  // Some CLIs have no clear words for a missing key.
  const wantsKey = lacksKey && !host.inherit && !active && told?.kind === "crash" && transcript.failure;
  const failure = wantsKey ? failureOf(agent, NO_KEY, false) : told;
  if (failure && !active && REFUSALS.includes(failure.kind) && !usage.metered) usage.costUsd ??= 0;
  if (!usage.metered && !cloud && (key ? agent.subscriptions?.includes(key) : host.inherit)) usage.notional = true;
  if (!readOnly) {
    const id = transcript.session ?? session?.id;
    const spent = transcript.usage.inputTokens ? transcript.usage : (session?.spent ?? {});
    // A conversation that is full, or that the CLI cannot take up, would fail each time.
    const usable = id && failure?.kind !== "context" && (active || failure?.kind !== "crash");
    host.onSession?.(usable ? { agent: name, id, spent } : undefined);
  }
  const hasNoAccess = cloud && failure?.kind === "auth";
  const sentence = `${agent.title} could not sign in to ${cloud?.title}. Check its credentials, and what they may do.`;
  return {
    message: transcript.message,
    usage,
    failure: hasNoAccess
      ? failureOf(agent, { text: transcript.failure?.text ?? "", kind: "auth", sentence }, false)
      : failure,
  };
}

function readSettings(path: string, { dir, env }: Job): string {
  const file = resolve(
    dir,
    path.replace(/^~/, () => env.HOME ?? homedir()),
  );
  return existsSync(file) ? (readText(realpathSync(file), MAX_SETTINGS_BYTES) ?? "") : "";
}

/** A CLI that is there may have a login of its own. A new one has none. */
function installWithKey(agent: Agent, job: Job, lacksKey: boolean): Promise<string> {
  if (!lacksKey || !agent.release) return install(agent, job);
  if (!job.host.inherit) throw new IterationError("auth", failureOf(agent, NO_KEY, false).message);
  const advice = `Run \`npm install -g ${agent.release}\` and log in, or set ${agent.keys[0]}.`;
  throw new IterationError("setup", `${agent.title} is not installed. ${advice}`);
}
