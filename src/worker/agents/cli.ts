import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent, Call, Transcript } from "../../core/agents/clis/agent.ts";
import { AGENTS } from "../../core/agents/clis/index.ts";
import { usedSince } from "../../core/agents/usage.ts";
import type { AgentName } from "../../core/formats/order.ts";
import type { Failure } from "../../core/formats/result.ts";
import { readJson } from "../../core/formats/versions.ts";
import { withoutEscapes } from "../../core/text/characters.ts";
import { pick } from "../environment.ts";
import { IterationError, OBSTACLES } from "../errors.ts";
import type { Job } from "../job.ts";
import { type Exit, run } from "../process/run.ts";
import { Tail } from "../process/tail.ts";
import { readText, scratchOf } from "../tree/files.ts";
import { ERROR_TAIL_BYTES, type Launch } from "./command.ts";
import { readEvents } from "./events.ts";
import { failureOf } from "./failures.ts";
import { findProgram, install } from "./install.ts";
import { type AgentOutcome, howItEnded, MAX_SILENCE_MS, stoppedFailure } from "./outcome.ts";
import { loadPrices } from "./prices.ts";

const MAX_SCRATCH_BYTES = 1024 * 1024;
const NO_KEY = { kind: "auth", text: "" } as const;

/** When one of these comes before the model has done anything, nothing was spent. */
const REFUSALS = [...OBSTACLES, "context"];

export async function runCli(name: AgentName, launch: Launch, job: Job): Promise<AgentOutcome> {
  const { order, host, readOnly } = job;
  const { model, effort } = order.agentChoice;
  const keys = AGENTS[name].keysFor?.(model) ?? AGENTS[name].keys;
  const agent = { ...AGENTS[name], ...(keys.length > 0 && { keys }) };
  const own = pick(host.env, (variable) => keys.includes(variable) || agent.variables.test(variable));
  const env = { ...launch.env, ...own };
  const session = !readOnly && host.session?.agent === name ? host.session : undefined;
  const call = { model, effort, readOnly, allowanceUsd: order.allowanceUsd, session, scratch: scratchOf(job.dir), env };

  const key = keys.find((variable) => env[variable]);
  const lacksKey = keys.length > 0 && !key && order.env.length === 0;
  const program = findProgram(agent, job) ?? (await installWithKey(agent, job, lacksKey));
  const { transcript, active, failure: told } = await runProgram(agent, program, call, launch, job);
  // Some CLIs have no clear words for a missing key.
  const wantsKey = lacksKey && !host.inherit && !active && told?.kind === "crash" && transcript.failure;
  const failure = wantsKey ? failureOf(agent, NO_KEY, false) : told;

  const usage = usedSince(agent.cumulative && session ? session.spent : {}, transcript.usage);
  if (failure && !active && REFUSALS.includes(failure.kind)) usage.costUsd ??= 0;
  if (key ? agent.subscriptions?.includes(key) : host.inherit) usage.notional = true;
  if (!readOnly) {
    const id = transcript.session ?? session?.id;
    const spent = usage.inputTokens ? transcript.usage : (session?.spent ?? {});
    // A conversation that is full, or that the CLI cannot take up, would fail each time.
    const usable = id && failure?.kind !== "context" && (active || failure?.kind !== "crash");
    host.onSession?.(usable ? { agent: name, id, spent } : undefined);
  }
  return { message: transcript.message, usage, failure };
}

/** A CLI that is there may have a login of its own. A new one has none. */
function installWithKey(agent: Agent, job: Job, lacksKey: boolean): Promise<string> {
  if (!lacksKey || !agent.release) return install(agent, job);
  if (!job.host.inherit) throw new IterationError("auth", failureOf(agent, NO_KEY, false).message);
  const advice = `Run \`npm install -g ${agent.release}\` and log in, or set ${agent.keys[0]}.`;
  throw new IterationError("setup", `${agent.title} is not installed. ${advice}`);
}

async function runProgram(agent: Agent, program: string, call: Call, launch: Launch, job: Job) {
  const { args, env, files = {} } = agent.launch(call);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(call.scratch, name), text);

  const [out, err, errors] = [job.stream(), job.stream(), new Tail(ERROR_TAIL_BYTES)];
  const remark = (chunk: Buffer) => [errors, err].forEach((sink) => sink.write(chunk));
  let active = false;
  const log = (text: string) => {
    active = true;
    out.write(Buffer.from(`${text}\n`));
  };
  const readScratch = (name: string) => readJson(readText(join(call.scratch, name), MAX_SCRATCH_BYTES) ?? "");
  const context = { call, price: await loadPrices(), log, now: Date.now, readScratch };
  const events = readEvents(agent, context, (line) => remark(Buffer.from(`${line}\n`)));
  const { transcript } = events;
  const overspent = new AbortController();
  const exit = await run({
    ...launch,
    argv: [program, ...args],
    env: { ...call.env, ...env },
    silenceMs: MAX_SILENCE_MS,
    signal: AbortSignal.any([overspent.signal, launch.signal ?? []].flat()),
    stderr: remark,
    stdout(chunk) {
      events.write(chunk);
      if (!transcript.finished && (transcript.usage.costUsd ?? 0) >= call.allowanceUsd) overspent.abort();
    },
  });
  events.end(exit.code);
  out.end();
  err.end();

  if (overspent.signal.aborted && !transcript.finished) transcript.failure = { kind: "allowance", text: "" };
  const stopped = overspent.signal.aborted ? undefined : stoppedFailure(exit, launch.timeoutMs);
  const failure = stopped ?? ownFailure(agent, transcript, exit, withoutEscapes(errors.text()), job);
  return { transcript, failure, active };
}

/** Exit code 0 proves nothing: some CLIs give it after a refused key. */
function ownFailure(agent: Agent, transcript: Transcript, exit: Exit, errors: string, job: Job): Failure | undefined {
  const { failure, finished } = transcript;
  if (!failure && finished && (exit.code === 0 || exit.stopped)) return undefined;
  const unexplained = { text: errors.trim() || `nothing, and ${howItEnded(exit)} before it had finished.` };
  const told = failure ? { ...failure, text: job.secrets.redact(String(failure.text)) } : unexplained;
  return failureOf(agent, exit.code === 127 && !failure ? { ...told, kind: "setup" } : told, job.host.inherit ?? false);
}
