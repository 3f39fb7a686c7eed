import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "../core/task/task.ts";

/** What a person watching would like to know. */
export type Event =
  | { kind: "phase"; iteration: number; phase: "setup" | "baseline" | "gate" | "proof"; detail: string }
  /** What a run has just logged, without secrets. */
  | { kind: "output"; iteration: number; text: string }
  /** `costUsd` reads what the agent has spent so far, if that is known. */
  | { kind: "agent"; iteration: number; costUsd: () => number | undefined }
  | { kind: "ended"; iteration: number }
  | { kind: "gate"; name: string }
  | { kind: "gated"; name: string; passed: boolean; ms: number; log: string }
  | { kind: "record"; state: Task }
  | { kind: "reply"; text: string };

/** The agents and gates that run in the background. The loop waits for them here. */
export class Activity {
  readonly signal: AbortSignal;
  readonly #running = new Set<Promise<void>>();
  readonly #halt = new AbortController();
  #failure?: Error;
  #wakeUp = new AbortController();

  constructor(interrupt: AbortSignal) {
    this.signal = AbortSignal.any([interrupt, this.#halt.signal]);
    interrupt.addEventListener("abort", () => this.wake());
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** Runs `action` in the background and wakes the loop when it ends. Returns a function that cancels it. */
  begin(action: (signal: AbortSignal) => Promise<void>): () => void {
    const own = new AbortController();
    const running = action(AbortSignal.any([this.signal, own.signal]))
      .catch((error: Error) => void (this.#failure ??= error))
      .finally(() => {
        this.#running.delete(running);
        this.wake();
      });
    this.#running.add(running);
    return () => own.abort();
  }

  wake(): void {
    this.#wakeUp.abort();
  }

  /** Whether anything has happened since the last wait. */
  get woken(): boolean {
    return this.#wakeUp.signal.aborted;
  }

  /** Ends at the next wake-up, or after `ms`. Throws what a background action threw. */
  async wait(ms: number): Promise<void> {
    await sleep(Math.max(0, ms), undefined, { signal: this.#wakeUp.signal }).catch(() => undefined);
    this.#wakeUp = new AbortController();
    if (this.#failure) throw this.#failure;
  }

  /** Ends every action, and waits until each has saved what it has. */
  async halt(): Promise<void> {
    this.#halt.abort();
    await Promise.all(this.#running);
  }
}
