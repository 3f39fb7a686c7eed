import { roomForReview } from "../../schedule/attention.ts";
import type { LoopRecord } from "../../schedule/loop-record.ts";
import { endOfRest, localTime, nextSlot } from "../../schedule/slots.ts";
import type { Loop, Settings } from "../../settings/settings.ts";
import { hasEnded, statusOf, stopCauseOf } from "../../task/status.ts";
import type { Task } from "../../task/task.ts";
import { code, name } from "../inline.ts";
import { placeOf } from "./next-action.ts";

type Repository = { tasks: Task[]; settings: Settings; pausedBy?: string; now: number };

/** A loop's name and schedule, its next run and what came of its last. */
export function loopRow(loop: Loop, record: LoopRecord | undefined, repository: Repository): string[] {
  const run = record?.run;
  const own = repository.tasks.filter(({ id }) => run?.keys.includes(id.key));
  const handedOver = repository.tasks.filter(({ id }) => !loop.backlog && own[0]?.next?.key === id.key);
  const started = [...own, ...handedOver];
  const isIdle = run && !loop.backlog && started.some((task) => stopCauseOf(task) === "idle");
  const slot = Math.max(nextSlot(loop, repository.now) ?? 0, isIdle ? endOfRest(loop, run.slot, run.idle + 1) : 0);
  const outcomes = outcomesOf(started);
  return [
    code(loop.name, 40),
    `${code(loop.cron, 100)} ${name(loop.timezone, 100)}`,
    `${localTime(loop, slot)}${conditionOf(loop, started, repository)}`,
    run && outcomes ? `${localTime(loop, run.slot)}: ${outcomes}` : "None",
  ];
}

function conditionOf(loop: Loop, started: Task[], { tasks, settings, pausedBy }: Repository): string {
  if (pausedBy) return ", if Ralph is resumed";
  const open = loop.backlog ? undefined : started.find((task) => !hasEnded(task));
  if (open) return `, if ${placeOf(open)} is merged or closed`;
  return roomForReview(tasks, settings) ? "" : ", if fewer pull requests wait";
}

/** Of a backlog's many tasks, only those that have not merged are worth naming. */
function outcomesOf(tasks: Task[]): string {
  const merged = tasks.length > 2 ? tasks.filter((task) => statusOf(task) === "merged") : [];
  const named = tasks.filter((task) => !merged.includes(task)).map((task) => `${placeOf(task)} ${outcomeOf(task)}`);
  return [...(merged.length ? [`${merged.length} merged`] : []), ...named].join(", ");
}

function outcomeOf(task: Task): string {
  const by = stopCauseOf(task);
  return by === "idle" ? "had nothing to do" : by === "closed" ? "closed" : statusOf(task);
}
