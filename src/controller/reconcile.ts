import type { TaskId } from "../core/task/names.ts";
import { SECOND } from "../core/time.ts";
import type { Controller } from "./controller.ts";
import { type Outcome, Pass } from "./pass.ts";

export type { Outcome };

/** A task that has this much to do lets the others have a turn. */
const MAX_LOOKS = 30;

/** Looks at a task and moves it on until there is only waiting to do. Run one at a time for each task. */
export async function reconcile(controller: Controller, task: TaskId): Promise<Outcome> {
  const pass = new Pass(controller, task);
  for (let looks = 0; looks < MAX_LOOKS; looks++) {
    const outcome = await pass.look();
    if (outcome) return outcome;
  }
  return { wakeAt: controller.now() + SECOND };
}
