import { usualProvider, type Vendor, VENDORS } from "../../core/agents/metering/providers.ts";
import { GIT_IDENTITY } from "../environment.ts";
import { CANCELLED, IterationError } from "../errors.ts";
import type { Job } from "../job.ts";
import { meterable, metered } from "../meter/metered.ts";
import { stateDirOf } from "../state-files.ts";
import { runCli } from "./cli.ts";
import { type Launch, runCommand } from "./command.ts";
import type { AgentOutcome } from "./outcome.ts";

/** Linux starts no program with a variable of over 128 KB. */
const MAX_ITEM_CHARACTERS = 4_000;

/** Throws `IterationError` only before the agent has started. */
export async function runAgent(job: Job, prompt: string): Promise<AgentOutcome> {
  const { order, dir, host } = job;
  const { agent, model } = order.agentChoice;
  if (host.signal?.aborted) throw new IterationError("cancelled", CANCELLED);
  const launch: Launch = {
    dir,
    env: {
      ...job.env,
      ...GIT_IDENTITY,
      RALPH_ROLE: order.role,
      RALPH_ITERATION: String(order.iteration),
      RALPH_ATTEMPT: String(order.attempt),
      RALPH_MODEL: model,
      RALPH_ITEM: order.item.replaceAll("\0", "").slice(0, MAX_ITEM_CHARACTERS),
      RALPH_DIR: stateDirOf(dir),
    },
    input: prompt,
    timeoutMs: order.timeoutMs,
    signal: host.signal,
    ownsDir: !host.inherit,
  };
  host.onPrompt?.(job.secrets.redact(prompt));
  host.onPhase?.("agent", typeof agent === "string" ? agent : agent.command);
  if (typeof agent === "string") return runCli(agent, launch, job);

  const usual = (Object.keys(VENDORS) as Vendor[]).map((vendor) => usualProvider(vendor, host.env));
  const providers = order.meter ? meterable(usual, host.env) : [];
  const run = (how: Launch) => runCommand(agent.command, how, job);
  return providers.length > 0 ? metered(job, { launch, providers, keys: host.env }, run) : run(launch);
}
