import type { Task } from "../core/task/task.ts";

/** What a person watching would like to know. */
export type Event =
  | { kind: "phase"; iteration: number; phase: "setup" | "baseline" | "agent" | "gate"; detail: string }
  | { kind: "gate"; name: string }
  | { kind: "gated"; name: string; passed: boolean; ms: number; log: string }
  | { kind: "record"; state: Task }
  | { kind: "reply"; text: string };

/** The agents and gates that are at work, and the loop's means of waiting for them. */
export class Activity {
  readonly signal: AbortSignal;
  readonly #running = new Set<Promise<void>>();
  readonly #halt = new AbortController();
  #failure?: Error;
  #woken = false;
  #resume?: () => void;

  constructor(interrupt: AbortSignal) {
    this.signal = this.#halt.signal;
    const stop = () => {
      this.#halt.abort();
      this.wake();
    };
    if (interrupt.aborted) stop();
    else interrupt.addEventListener("abort", stop);
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** Runs `action` in the background and wakes the loop when it ends. Returns a function that cancels it. */
  begin(action: (signal: AbortSignal) => Promise<void>): () => void {
    const own = new AbortController();
    const cancel = () => own.abort();
    this.signal.addEventListener("abort", cancel);
    const running = action(own.signal)
      .catch((error: Error) => void (this.#failure ??= error))
      .finally(() => {
        this.signal.removeEventListener("abort", cancel);
        this.#running.delete(running);
        this.wake();
      });
    this.#running.add(running);
    return cancel;
  }

  wake(): void {
    this.#woken = true;
    this.#resume?.();
  }

  /** Whether anything has happened since the last wait. */
  get woken(): boolean {
    return this.#woken;
  }

  /** Ends at the next wake-up, or after `ms`. Throws what a background action threw. */
  async wait(ms: number): Promise<void> {
    if (!this.#woken) {
      let timer;
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
        timer = setTimeout(resolve, Math.max(0, ms));
      });
      clearTimeout(timer);
    }
    this.#woken = false;
    if (this.#failure) throw this.#failure;
  }

  /** Ends every action, and waits until each has saved what it has. */
  async halt(): Promise<void> {
    this.#halt.abort();
    await Promise.all(this.#running);
  }
}
