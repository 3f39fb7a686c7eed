import type { Task } from "../core/task/task.ts";
import { HOUR } from "../core/time.ts";
import type { Controller } from "./controller.ts";

// Whether other replicas are at work. Nobody tells a controller, so it goes by the records that it meets.

const seen = new WeakMap<Controller, { since: number; rivalAt?: number }>();

function seenBy(controller: Controller) {
  const known = seen.get(controller) ?? { since: controller.now() };
  seen.set(controller, known);
  return known;
}

export const isOthers = ({ host }: Controller, { writer }: Task): boolean => !writer.startsWith(`${host.id}.`);

export function noteRival(controller: Controller, at: number): void {
  const known = seenBy(controller);
  known.rivalAt = Math.max(known.rivalAt ?? 0, at);
}

/** A record from before this controller's first pass may be that of the process that it replaced. */
export function noteWriters(controller: Controller, tasks: Task[]): void {
  const { since } = seenBy(controller);
  for (const task of tasks)
    if (isOthers(controller, task) && task.updatedAt > since) noteRival(controller, task.updatedAt);
}

export const hasRivals = (controller: Controller): boolean =>
  controller.host.leaseMs > 0 && controller.now() < (seenBy(controller).rivalAt ?? -Infinity) + HOUR;
