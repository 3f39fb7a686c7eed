import type { Activity, BlockCause, RecordedCause, StopCause } from "../causes.ts";
import { TaskContext } from "../context.ts";
import type { TaskId } from "../names.ts";
import { awaitsLabel } from "../status.ts";
import { Spend, type Task } from "../task.ts";
import { releaseHolds } from "./holds.ts";
import { transition } from "./transition.ts";

type Request = Pick<Task, "asker" | "mode" | "iterations"> &
  Partial<Pick<Task, "title" | "text" | "origin" | "triggerLabelId" | "stage">> & { budgetUsd?: number };

/** A task before its first record. One that no writer has labelled gets its label from Ralph. */
export const newTask = (id: TaskId, { budgetUsd, ...request }: Request, now: number): Task => ({
  ...TaskContext.parse({}),
  ...{ id, title: "", seq: 0, writer: "", createdAt: now, updatedAt: now, stage: "reading" },
  ...{ maxAttempts: 1, iteration: 0, renewedAt: 0, builds: 0, streaks: { lost: 0, malformed: 0, idle: 0 } },
  ...{ items: [], runs: [], holds: [], history: [], merge: {} },
  lifecycle: { kind: request.triggerLabelId ? "active" : "awaiting-label", cause: { kind: "starting" } },
  branch: { name: "", start: "", work: { kind: "clean" } },
  spend: Spend.parse({ costUsd: 0, budgetUsd }),
  ...request,
});

export const triggerLabelSeen = transition("triggerLabelSeen", (task, id: string, asker: string) => {
  Object.assign(task, { triggerLabelId: id, asker });
  if (task.lifecycle.kind === "awaiting-label") task.lifecycle = { ...task.lifecycle, kind: "active" };
});

export const activityChanged = transition("activityChanged", ({ lifecycle }, cause: Activity | RecordedCause) => {
  if (lifecycle.kind === "active" || lifecycle.kind === "awaiting-label") Object.assign(lifecycle, { cause });
});

export const taskBlocked = transition("taskBlocked", (task, cause: BlockCause) => {
  Object.assign(task, { lifecycle: { kind: "blocked", cause, awaitingLabel: awaitsLabel(task) || undefined } });
  if (task.stage === "ready") task.stage = "building";
  releaseHolds(task, "slot", "day");
});

export const taskStopped = transition("taskStopped", (task, by: StopCause) => {
  task.lifecycle = { kind: "stopped", by, cause: { kind: "stopped", by } };
  if (task.stage === "ready") task.stage = "building";
  releaseHolds(task, "slot");
});

/** Goes on from stopped or blocked, with the cost and history so far. CI gets its deadline and its re-run afresh. */
export const taskResumed = transition("taskResumed", (task, { needsLabel }: { needsLabel: boolean }, now: number) => {
  task.lifecycle = { kind: needsLabel || awaitsLabel(task) ? "awaiting-label" : "active", cause: { kind: "starting" } };
  if (task.stage === "accepting-flags") task.stage = "building";
  if (task.branch.head) Object.assign(task.branch.head, { at: now, rerun: undefined });
  task.holds = task.holds.filter(({ kind }) => kind === "plan" || kind === "question");
});

export const taskMerged = transition("taskMerged", (task) => {
  const { item } = task.branch.work;
  task.lifecycle = { kind: "merged", cause: { kind: "merged" } };
  task.holds = [];
  if (task.stage === "ready" || task.stage === "accepting-flags") task.stage = "building";
  if (item) task.branch.work = { kind: "unfinished", item };
});

export const budgetSet = transition("budgetSet", (task, usd: number) => (task.spend.budgetUsd = usd));

/** The last transition of a decision. It keeps the sentence, which must not change with what happens later. */
export const causeRecorded = transition("causeRecorded", (task, cause: RecordedCause, maxAttempts: number) => {
  task.lifecycle.cause = cause;
  task.maxAttempts = maxAttempts;
});

export const recordCreated = transition("recordCreated", (task, writer: string, now: number) =>
  Object.assign(task, { seq: task.seq + 1, writer, updatedAt: now }),
);
