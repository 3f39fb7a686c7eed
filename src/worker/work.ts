import type { Order } from "../core/formats/order.ts";
import type { ProofRequest } from "../core/formats/proof.ts";
import type { Result } from "../core/formats/result.ts";
import { SECOND } from "../core/time.ts";
import type { AgentOutcome } from "./agents/outcome.ts";
import { runAgent } from "./agents/run.ts";
import { blankResult, collectResult, redacted } from "./result.ts";
import { runWithoutAgent } from "./doctor.ts";
import { CANCELLED, IterationError, messageOf } from "./errors.ts";
import { jobOf, type Job } from "./job.ts";
import { notedUsage, readJournal, reserveJournalSpace, writeJournal } from "./journal.ts";
import type { WorkOptions } from "./options.ts";
import { prepare } from "./prepare.ts";
import { endProcesses } from "./process/leftovers.ts";

/** One iteration. Whatever goes wrong is told in the result. */
export async function work(order: Order, options: WorkOptions): Promise<Result> {
  const began = performance.now();
  const job = jobOf(order, options);
  const result = await iterate(job).catch((error) => ({ ...blankResult(order.nonce), ...unstarted(error) }));
  job.over.abort();
  return redacted({ ...result, seconds: Math.round(performance.now() - began) / SECOND }, job);
}

/**
 * Finishes an iteration whose worker was killed, from the tree as it was left. An agent that had not ended is ended,
 * and its work so far comes back as `cancelled`. Undefined when the agent never started.
 */
export async function salvage(order: Order, options: WorkOptions): Promise<Result | undefined> {
  const job = jobOf(order, options);
  endProcesses(job.dir);
  const journal = readJournal(job.dir);
  if (journal?.nonce !== order.nonce) return undefined;
  const cut: AgentOutcome = {
    message: "",
    usage: notedUsage(job.dir),
    failure: { kind: "cancelled", message: CANCELLED },
  };
  return redacted(await collectResult(job, journal, journal.outcome ?? cut), job);
}

async function proveOrder({ order, host }: Job, request: ProofRequest): Promise<Result> {
  const { diffFrom: base = order.commit, commit: head, setup, env, timeoutMs: totalMs } = order;
  const { prove } = await import("./proof/prove.ts");
  const proof = await prove({ ...request, base, head, setup, env, totalMs }, host);
  return { ...blankResult(order.nonce), status: "complete", proof };
}

async function iterate(job: Job): Promise<Result> {
  if (job.order.doctor) return runWithoutAgent(job);
  if (job.order.proof) return proveOrder(job, job.order.proof);
  const { prompt, journal } = await prepare(job);
  reserveJournalSpace(job.dir);
  const outcome = await runAgent(job, prompt).catch(unstarted);
  try {
    writeJournal(job.dir, { ...journal, outcome: job.secrets.redactAll(outcome) });
  } catch (error) {
    // Work that has been paid for is not lost over the worker's own bookkeeping.
    job.say(`Ralph could not write its journal: ${messageOf(error)}`);
  }
  return collectResult(job, journal, outcome);
}

function unstarted(error: unknown): AgentOutcome {
  const message = `The iteration could not start: ${messageOf(error)}`;
  const failure = error instanceof IterationError ? error.failure : ({ kind: "setup", message } as const);
  return { message: "", usage: { costUsd: 0 }, failure };
}
