import { EventEmitter, once } from "node:events";
import { nameOf, type TaskId } from "../core/task/names.ts";
import { DAY, MINUTE } from "../core/time.ts";

/** Quick at first, since a 502 is usually gone at once; then steep, so that a failing claim cannot start many runs. */
const BACKOFF = { firstMs: 200, factor: 3, longestMs: 10 * MINUTE };

export type Work = "under way" | "new";

/** Why a task gets a pass: a timer of its own, the end of a run or a check, or anything else, such as a person's words. */
export type WakeCause = "timer" | "event" | "request";

export interface QueueOptions {
  /** One pass. What it throws may carry a `retryAt`, before which it is not tried again. */
  run(task: TaskId, cause: WakeCause): Promise<{ wakeAt?: number }>;
  /** Groups are served in rotation, so that none can starve another. */
  groupOf(task: TaskId): string;
  workOf(task: TaskId): Work;
  /** Changes when a task moves on. A pass that failed after doing so starts its back-off afresh. */
  progressOf(task: TaskId): unknown;
  /** When the group can afford this many passes at once. */
  readyAt(group: string, work: Work, passes: number): number;
  concurrency: { total: number; group: number };
  onError(task: TaskId, error: unknown, retryAt: number): void;
}

interface Entry {
  task: TaskId;
  state: "sleeping" | "backing off" | "queued" | "running" | "running, and woken";
  /** The most pressing since its last pass began. */
  cause?: WakeCause;
  failures: number;
  wakeAt: number;
  timer?: NodeJS.Timeout;
}

type Group = Record<Work, Set<Entry>> & { running: number };

/** One entry for each task and one pass at a time on it, however often it is woken. */
export class Queue {
  readonly #options: QueueOptions;
  readonly #entries = new Map<string, Entry>();
  readonly #groups = new Map<string, Group>();
  #running = 0;
  #stopped = false;
  #quotaTimer?: NodeJS.Timeout;
  readonly #passes = new EventEmitter().setMaxListeners(0);

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  wake(task: TaskId, cause: WakeCause = "request"): void {
    if (this.#stopped) return;
    const entry = this.#entries.get(keyOf(task)) ?? { task, state: "sleeping", failures: 0, wakeAt: 0 };
    this.#entries.set(keyOf(task), entry);
    if (entry.cause !== "request" && cause !== "timer") entry.cause = cause;
    // A wake-up does not shorten a back-off: a failing pass may start a run, whose webhook would wake the task again.
    if (entry.state === "sleeping") this.#enqueue(entry);
    else if (entry.state === "running") entry.state = "running, and woken";
  }

  /** Resolves when nothing is running or queued, and no timer is due within `horizonMs`. */
  idle(horizonMs = 0): Promise<void> {
    const isBusy = (entry: Entry) => entry.wakeAt <= Date.now() + horizonMs;
    return this.#until(() => this.#running === 0 && (this.#stopped || ![...this.#entries.values()].some(isBusy)));
  }

  /** Starts nothing more, and resolves when the passes that are running have ended. */
  stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#quotaTimer);
    for (const { timer } of this.#entries.values()) clearTimeout(timer);
    return this.#until(() => this.#running === 0);
  }

  /** The tasks whose last pass failed. */
  failing(): TaskId[] {
    return [...this.#entries.values()].filter(({ failures }) => failures > 0).map(({ task }) => task);
  }

  /** The tasks that are to have another pass, and when. */
  timers(): { task: TaskId; wakeAt: number }[] {
    return [...this.#entries.values()].map(({ task, wakeAt }) => ({ task, wakeAt }));
  }

  /** When the task's timer is due. Infinity unless it is sleeping. */
  wakeTimeOf(task: TaskId): number {
    const entry = this.#entries.get(keyOf(task));
    return entry?.state === "sleeping" ? entry.wakeAt : Infinity;
  }

  counts(): { running: number; queued: number; failing: number } {
    const queued = [...this.#entries.values()].filter(({ state }) => state === "queued").length;
    return { running: this.#running, queued, failing: this.failing().length };
  }

  #enqueue(entry: Entry): void {
    clearTimeout(entry.timer);
    entry.state = "queued";
    entry.wakeAt = 0;
    const name = this.#options.groupOf(entry.task);
    const group = this.#groups.get(name) ?? { "under way": new Set(), new: new Set(), running: 0 };
    this.#groups.set(name, group);
    group[this.#options.workOf(entry.task)].add(entry);
    this.#startPasses();
  }

  #startPasses(): void {
    clearTimeout(this.#quotaTimer);
    const { concurrency } = this.#options;
    let affordableAt = Infinity;
    // A group that starts a pass moves to the end of the map, where this loop meets it again.
    for (const [name, group] of this.#groups) {
      if (this.#stopped || this.#running >= concurrency.total) return;
      const work = group["under way"].size > 0 ? "under way" : "new";
      const [entry] = group[work];
      if (!entry && group.running === 0) this.#groups.delete(name);
      if (!entry || group.running >= concurrency.group) continue;
      const readyAt = this.#options.readyAt(name, work, group.running + 1);
      if (readyAt > Date.now()) {
        affordableAt = Math.min(affordableAt, readyAt);
        continue;
      }
      group[work].delete(entry);
      this.#groups.delete(name);
      this.#groups.set(name, group);
      void this.#pass(entry, group);
    }
    if (affordableAt < Infinity) this.#quotaTimer = setTimeout(() => this.#startPasses(), affordableAt - Date.now());
  }

  async #pass(entry: Entry, group: Group): Promise<void> {
    const { task, cause = "timer" } = entry;
    const progress = this.#options.progressOf(task);
    entry.state = "running";
    entry.cause = undefined;
    group.running++;
    this.#running++;
    try {
      // Not at once, because the pass may wake a task while `#startPasses` is still looping.
      const { wakeAt } = await Promise.resolve().then(() => this.#options.run(task, cause));
      entry.failures = 0;
      this.#schedule(entry, "sleeping", entry.state === "running" ? wakeAt : Date.now());
    } catch (error) {
      if (progress !== this.#options.progressOf(task)) entry.failures = 0;
      const delay = Math.min(BACKOFF.firstMs * BACKOFF.factor ** entry.failures++, BACKOFF.longestMs);
      const retryAt = Math.max(Date.now() + delay, (error as { retryAt?: number } | undefined)?.retryAt ?? 0);
      this.#schedule(entry, "backing off", retryAt);
      this.#options.onError(task, error, retryAt);
    }
    group.running--;
    this.#running--;
    this.#startPasses();
    this.#passes.emit("ended");
  }

  #schedule(entry: Entry, state: Entry["state"], wakeAt: number | undefined): void {
    if (wakeAt === undefined || this.#stopped) return void this.#entries.delete(keyOf(entry.task));
    entry.state = state;
    entry.wakeAt = wakeAt;
    // A timer longer than 24 days would fire at once, and any timer may fire a millisecond early.
    entry.timer = setTimeout(() => this.#enqueue(entry), Math.min(Math.max(wakeAt - Date.now() + 1, 0), DAY));
  }

  async #until(isDone: () => boolean): Promise<void> {
    while (!isDone()) await once(this.#passes, "ended");
  }
}

const keyOf = (task: TaskId): string => nameOf(task).toLowerCase();
