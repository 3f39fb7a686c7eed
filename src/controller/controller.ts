import type { TaskId } from "../core/task/names.ts";
import type { Host } from "../core/decide/world.ts";
import type { Ports } from "./ports.ts";

/** What a host gives the controller. It must be the same object from pass to pass. */
export interface Controller {
  host: Host;
  open(task: TaskId): Ports;
  now(): number;
  /** A fresh, unguessable string of letters and digits. */
  nonce(): string;
  /** Asks for another task to be reconciled. */
  wake(task: TaskId): void;
  /** Is told the transitions that led to each record, in order. */
  debug?(entry: { task: TaskId; seq: number; transitions: string[] }): void;
  /** Is told each thing that is done, and why. */
  log(entry: { task: TaskId; effect: string; why: string }): void;
}
