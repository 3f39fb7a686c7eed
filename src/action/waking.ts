import * as core from "@actions/core";
import { context } from "@actions/github";
import { nextMoveOf } from "../core/schedule/timer.ts";
import { LAG_MS } from "../core/time.ts";
import { lastSweepTime, otherControlRuns } from "../github/actions/control-runs.ts";
import { disableTimer, enableTimer } from "../github/actions/timer.ts";
import { NotYet, outcomeUnknown, errorMessage } from "../github/http/errors.ts";
import { ownWorkflow } from "../github/names.ts";
import type { Repository } from "../github/repository.ts";
import { ledgerIndexOf } from "../github/state/ledger-index.ts";

const TICKS_AN_HOUR = 12;

const wakingRun = context.payload.workflow_run as { path: string; run_number: number } | undefined;
const tick = ownWorkflow(wakingRun?.path) === "timer" ? wakingRun : undefined;
const isScheduled = tick !== undefined || context.eventName === "schedule";
/** The workflow dispatches itself for a pull request's events. */
const isByHand = context.eventName === "workflow_dispatch" && context.actor !== "github-actions[bot]";

/** The time since which a task must have changed to be woken. Undefined wakes every labelled task. */
export async function sweepsSince(repository: Repository): Promise<number | undefined> {
  const isFull = tick ? await tickSweepsAll(repository, tick.run_number) : isScheduled || isByHand;
  return isFull ? undefined : lastSweepTime(repository);
}

/** An earlier job may have run out of time or of calls. What it left is found once an hour, and before the timer stops. */
async function tickSweepsAll(repository: Repository, number: number): Promise<boolean> {
  const tasks = await ledgerIndexOf(repository).refresh();
  return number % TICKS_AN_HOUR === 0 || tasks.every((task) => nextMoveOf(task, Date.now()) === undefined);
}

/**
 * Keeps the timer on while something is pending. Jobs run one at a time, so none undoes a later one's switch. A job that an
 * event started enables it before anything else, so that a tick follows even if this job dies, or reads too early to see the
 * event. Only a scheduled job disables it.
 */
export async function withTimer<Outcome extends { isPending: boolean }>(
  repository: Repository,
  work: () => Promise<Outcome>,
): Promise<Outcome> {
  const enable = () => enableTimer(repository).catch(warn);
  const disable = () => disableTimer(repository).catch(warn);
  if (!isScheduled) return enable().then(work);

  const otherRuns = () => otherControlRuns(repository, context.runId);
  const startedAt = Date.now();
  const outcome = await work().catch(async (error: unknown) => {
    // What only a person can fix would fail every five minutes. One failure may be chance.
    const mayPass = error instanceof NotYet || outcomeUnknown(error);
    const [previous] = mayPass ? [] : await otherRuns().catch(() => []);
    await (previous?.failed ? disable() : enable());
    throw error;
  });
  // Reads may not yet have shown the writes of a run that had just ended, or the event of one that gave way to this.
  const isRecent = ({ updatedAt }: { updatedAt: number }) => updatedAt > startedAt - LAG_MS;
  await (outcome.isPending || (await otherRuns()).some(isRecent) ? enable() : disable());
  return outcome;
}

const warn = (error: unknown) => core.warning(`The timer was not switched: ${errorMessage(error)}.`);
