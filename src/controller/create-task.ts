import type { Seed } from "../core/decide/effects.ts";
import type { TaskId } from "../core/task/names.ts";
import { seeded } from "../core/decide/intake/admit.ts";
import type { Controller } from "./controller.ts";

/** Writes the first record of a task that Ralph opens itself, unless it has one, and wakes it. */
export async function seed(controller: Controller, task: TaskId, from: Seed): Promise<void> {
  const { store } = controller.open(task);
  if (!(await store.load())) {
    const state = seeded(task, from, controller.now());
    Object.assign(state.ledger, { seq: 1, writer: `${controller.host.id}.${controller.nonce()}` });
    await store.append(state);
  }
  controller.wake(task);
}
