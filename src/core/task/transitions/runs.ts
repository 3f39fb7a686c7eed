import { castDraft, type Draft } from "immer";
import { afterRun } from "../../budget/spend.ts";
import type { Result } from "../../formats/result.ts";
import { clip } from "../../text/sanitize.ts";
import { activeRuns } from "../queries.ts";
import type { HistoryRow, Run, RunLocation } from "../run.ts";
import type { Task } from "../task.ts";
import { type TaskDraft, transition } from "./transition.ts";

const ROWS_KEPT = 25;
const MAX_OUTCOME = 140;

export function changeRow(task: TaskDraft, iteration: number | undefined, change: Partial<HistoryRow>): void {
  Object.assign(task.history.find((row) => row.iteration === iteration) ?? {}, change);
}

export function noteOutcome(task: TaskDraft, iteration: number | undefined, outcome: string): void {
  changeRow(task, iteration, { outcome: clip(outcome, MAX_OUTCOME) });
}

/** Says in the report's table what came of an iteration. */
export const outcomeNoted = transition("outcomeNoted", noteOutcome);

function changeRun(task: TaskDraft, { nonce }: Pick<Run, "nonce">, change: Partial<Draft<Run>>): void {
  Object.assign(task.runs.find((run) => run.nonce === nonce) ?? {}, change);
}

export const runStarted = transition("runStarted", (task, run: Run, outcome: string) => {
  const { iteration, role, item, model } = run;
  task.iteration = iteration;
  task.runs.push(run);
  task.history = [...task.history, { iteration, role, item, model, outcome }].slice(-ROWS_KEPT);
  task.lifecycle = { kind: "active", cause: { kind: "working" } };
  // Any other hold would have kept this run from starting, so it has ended.
  task.holds = task.holds.filter(({ kind }) => kind === "question");
  if (run.directed) task.directed = undefined;
});

export const runDispatched = transition(
  "runDispatched",
  (task, run: Pick<Run, "nonce" | "iteration">, location: RunLocation) => {
    if (task.proofRun?.nonce === run.nonce) return (task.proofRun.location = location);
    changeRun(task, run, { location });
    changeRow(task, run.iteration, { url: location.url });
  },
);

export const runCancelled = transition("runCancelled", (task, run: Run) => changeRun(task, run, { cancelled: true }));

export const runCutOff = transition("runCutOff", (task, run: Run, now: number) =>
  changeRun(task, run, { cutOffAt: now }),
);

/** Only a run with a result has `seconds`. `usage` is undefined for one that started and was lost. */
type Ending = Partial<Pick<Result, "usage" | "seconds" | "capabilities">> &
  Pick<HistoryRow, "outcome" | "transcriptId">;

/** Books a run that has ended. */
export const runSettled = transition(
  "runSettled",
  (task, run: Run, { usage, capabilities, ...row }: Ending, now: number) => {
    const { spend, costUsd } = afterRun(task, run, usage, now);
    const tokens = Math.max(0, (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)) || undefined;
    task.spend = castDraft(spend);
    if (row.seconds !== undefined) task.workerCapabilities = capabilities;
    changeRow(task, run.iteration, { ...row, costUsd, tokens, credits: usage?.credits });
    changeRun(task, run, { settled: true });
  },
);

function removeRun(task: TaskDraft, { nonce }: Run): void {
  task.runs = task.runs.filter((run) => run.nonce !== nonce);
}

export const resultUsed = transition("resultUsed", removeRun);

/** The run's work comes to nothing, so the next run carries the same directions. */
export const resultDropped = transition("resultDropped", (task, run: Run, outcome: string) => {
  removeRun(task, run);
  noteOutcome(task, run.iteration, outcome);
  if (run.directed) task.directed = true;
});

export const waitingResultsDropped = transition("waitingResultsDropped", (task) => (task.runs = activeRuns(task)));

export const buildCounted = transition("buildCounted", (task) => task.builds++);

export const streaksChanged = transition("streaksChanged", (task, streaks: Partial<Task["streaks"]>) =>
  Object.assign(task.streaks, streaks),
);

/** Leaves one iteration out of the count for `maxIterations`. */
export const iterationWaived = transition("iterationWaived", (task) => task.renewedAt++);
