import type { Ledger } from "../core/model/ledger.ts";
import type { TaskId } from "../core/model/task.ts";
import type { Host } from "../core/model/world.ts";
import type { Ports } from "./ports.ts";

/** What a host gives the controller. */
export interface Controller {
  host: Host;
  open(task: TaskId): Ports;
  now(): number;
  /** A fresh, unguessable string of letters and digits. */
  nonce(): string;
  /** Another task has cause to be looked at. */
  wake(task: TaskId): void;
  /** Hears of each thing that is done, and why. */
  log(entry: { task: TaskId; effect: string; why: string }): void;
}

export interface Outcome {
  ledger?: Ledger;
  /** When to look again, if nothing prompts it sooner. */
  wakeAt?: number;
}

/** Looks at a task and moves it on until there is only waiting to do. Run one at a time for each task. */
export declare function reconcile(controller: Controller, task: TaskId): Promise<Outcome>;
