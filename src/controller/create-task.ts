import type { TaskRequest } from "../core/decide/effects.ts";
import { admitOwn } from "../core/decide/intake/admit.ts";
import type { TaskId } from "../core/task/names.ts";
import type { Controller } from "./controller.ts";

/** Writes the first record of a task that Ralph opens itself, unless it has one, and wakes it. */
export async function createTask(controller: Controller, id: TaskId, request: TaskRequest): Promise<void> {
  const { store } = controller.open(id);
  if (!(await store.load()))
    await store.append(admitOwn(id, request, `${controller.host.id}.${controller.nonce()}`, controller.now()));
  controller.wake(id);
}
