import type { RunState } from "../../formats/result.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { activeRuns } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { runSettled } from "../../task/transitions/runs.ts";
import { HOUR, MINUTE } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { firstOf, lookAgainAt, type Rule } from "../step.ts";

/** For a run to wait for a runner. `setup` and the agent each have `iterationTimeout` beside this. */
export const RUN_SLACK = 3 * HOUR;
/** For a run that was cut off to hand in its work and its cost. */
const WIND_DOWN = 10 * MINUTE;

export function deadlineOf({ settings }: DecisionContext, run: Run): number {
  const gates = settings.gates.reduce((total, gate) => total + 2 * gate.timeout, 0);
  return run.at + 2 * settings.iterationTimeout + gates + RUN_SLACK;
}

/** When a run that goes on regardless counts as lost. A settled run goes on only if somebody has re-run it. */
export const lostAt = (context: DecisionContext, run: Run): number | undefined =>
  run.settled ? deadlineOf(context, run) : run.cutOffAt && run.cutOffAt + WIND_DOWN;

export function stateOf(context: DecisionContext, run: Run): RunState {
  const state = context.fact("run", run.nonce);
  const isLost = state.state === "running" && context.now >= (lostAt(context, run) ?? Infinity);
  return isLost ? { state: "lost", started: true, why: "it never ended" } : state;
}

/** Books the cost of each run that has ended, whatever has become of the task. */
export const settleRuns: Rule = ({ task, prefetch }) => {
  for (const run of activeRuns(task)) prefetch("run", run.nonce);
  return firstOf(...activeRuns(task).map(settle));
};

const settle =
  (run: Run): Rule =>
  (context) => {
    const ended = stateOf(context, run);
    if (ended.state === "running") return lookAgainAt(lostAt(context, run));
    const outcome = run.cancelled ? OUTCOMES.cancelled : OUTCOMES.finished;
    if (ended.state !== "finished")
      return runSettled(run, { usage: ended.started ? undefined : { costUsd: 0 }, outcome }, context.now);
    const { usage, seconds, capabilities } = ended.result;
    return runSettled(run, { usage, seconds, capabilities, outcome, transcriptId: ended.transcriptId }, context.now);
  };
