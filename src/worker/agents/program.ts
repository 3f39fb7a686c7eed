import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent, Call, Transcript } from "../../core/agents/clis/agent.ts";
import { usedSince } from "../../core/agents/usage.ts";
import type { Failure } from "../../core/formats/result.ts";
import { readJson } from "../../core/formats/versions.ts";
import { withoutEscapes } from "../../core/text/characters.ts";
import type { Job } from "../job.ts";
import { type Exit, run } from "../process/run.ts";
import { Tail } from "../process/tail.ts";
import { readText } from "../tree/files.ts";
import { ERROR_TAIL_BYTES, type Launch } from "./command.ts";
import { readEvents } from "./events.ts";
import { failureOf } from "./failures.ts";
import { howItEnded, MAX_SILENCE_MS, stoppedFailure } from "./outcome.ts";
import { loadPrices } from "./prices.ts";

const MAX_SCRATCH_BYTES = 1024 * 1024;

/** Runs a CLI once, and reads its events as they come. */
export async function runProgram(agent: Agent, program: string, call: Call, launch: Launch, job: Job) {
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
  const usage = {
    ...usedSince(agent.cumulative && call.session ? call.session.spent : {}, transcript.usage),
    credits: transcript.usage.credits,
  };
  return { message: transcript.message, usage, failure, transcript, active, stopped: exit.stopped };
}

/** Exit code 0 proves nothing: some CLIs give it after a refused key. */
function ownFailure(agent: Agent, transcript: Transcript, exit: Exit, errors: string, job: Job): Failure | undefined {
  const { failure, finished } = transcript;
  if (!failure && finished && (exit.code === 0 || exit.stopped)) return undefined;
  const unexplained = { text: errors.trim() || `nothing, and ${howItEnded(exit)} before it had finished.` };
  const told = failure ? { ...failure, text: job.secrets.redact(String(failure.text)) } : unexplained;
  return failureOf(agent, exit.code === 127 && !failure ? { ...told, kind: "setup" } : told, job.host.inherit ?? false);
}
