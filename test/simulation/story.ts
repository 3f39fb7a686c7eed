import type { Controller } from "../../src/controller/controller.ts";
import { reconcile } from "../../src/controller/reconcile.ts";
import { dueTasks } from "../../src/core/schedule/due.ts";
import { PermanentError } from "../../src/core/errors.ts";
import type { Host } from "../../src/core/decide/world.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/time.ts";
import { intercepted, isWrite, type Interceptor } from "./world/calls.ts";
import type { RepositoryOptions } from "./world/repository.ts";
import type { Task } from "./world/task.ts";
import { World } from "./world/world.ts";

export const HOST: Host = { id: "one", leaseMs: 30 * SECOND, idleMs: MINUTE, local: false };
const SWEEP_MS = 5 * MINUTE;
const MAX_LOOKS_AT_ONCE = 500;

/** What a sweep looks at, beside the tasks that changed. */
export const due = (world: World): Task[] =>
  [...world.repositories.values()].flatMap(({ tasks, settings }) => {
    const recorded = tasks.flatMap((task) => task.latest ?? []);
    return dueTasks(recorded, settings.settings.maxRunning, world.clock.now).map((id) => world.task(id));
  });

/** One faultless controller on a world: it hears every webhook, keeps its timers and sweeps. */
class Ralph {
  readonly world: World;
  /** Each port call so far, named like `repo.publish`. */
  readonly calls: string[] = [];
  /** Lets a story act in the middle of a pass. */
  intercept: Interceptor = (_call, _args, proceed) => proceed();
  readonly controller: Controller;
  readonly #woken = new Set<Task>();
  readonly #timers = new Map<Task, number>();

  constructor(world: World) {
    this.world = world;
    world.notify = (task) => this.#woken.add(task);
    let nonces = 0;
    this.controller = {
      host: HOST,
      now: () => world.clock.now,
      nonce: () => `n${++nonces}`,
      wake: (id) => world.task(id).changed(),
      log: () => {},
      open: (id) =>
        intercepted(world.open(id), (call, args, proceed) => {
          this.calls.push(call);
          return this.intercept(call, args, proceed);
        }),
    };
  }

  get writes(): string[] {
    return this.calls.filter(isWrite);
  }

  /** From now on this read answers differently, as a lagging or partial one does. */
  misreads(name: string, change: (answer: never) => unknown) {
    this.intercept = async (call, _args, proceed) => (call === name ? change((await proceed()) as never) : proceed());
  }

  isRefused(name: string, message: string) {
    this.intercept = (call, _args, proceed) =>
      call === name ? Promise.reject(new PermanentError(message)) : proceed();
  }

  /** The call succeeds, and has no effect. */
  isIgnored(name: string) {
    this.intercept = async (call, _args, proceed) => (call === name ? undefined : proceed());
  }

  recovers() {
    this.intercept = (_call, _args, proceed) => proceed();
  }

  count(name: string): number {
    return this.calls.filter((call) => call === name).length;
  }

  /** Until nothing is left to happen without a person. */
  async settles(within = 30 * DAY) {
    if (await this.#run(this.world.clock.now + within, () => this.#next === Infinity)) return;
    throw new Error(`The world never settled. ${this.#summary}`);
  }

  async until(happened: () => unknown, within = 30 * DAY) {
    if (await this.#run(this.world.clock.now + within, happened)) return;
    throw new Error(`It never happened. ${this.#summary}`);
  }

  async waits(time: number) {
    const end = this.world.clock.now + time;
    await this.#run(end, () => false);
    this.world.clock.advanceTo(end);
  }

  async #run(end: number, done: () => unknown): Promise<boolean> {
    const { clock } = this.world;
    for (;;) {
      await this.#look();
      if (done()) return true;
      const sweep = (Math.floor(clock.now / SWEEP_MS) + 1) * SWEEP_MS;
      const next = Math.min(this.#next, sweep);
      if (next > end) return false;
      clock.advanceTo(next);
      for (const [task, time] of this.#timers) if (time <= clock.now && this.#timers.delete(task)) task.changed();
      if (next === sweep) for (const task of due(this.world)) task.changed();
    }
  }

  async #look() {
    let looks = 0;
    for (const task of this.#woken) {
      if (++looks > MAX_LOOKS_AT_ONCE) throw new Error(`Ralph keeps waking itself. ${this.#summary}`);
      this.#woken.delete(task);
      const { wakeAt } = await reconcile(this.controller, task.id);
      if (wakeAt === undefined) this.#timers.delete(task);
      else this.#timers.set(task, Math.max(wakeAt, this.world.clock.now + 1));
    }
  }

  get #next() {
    return Math.min(this.world.clock.next, ...this.#timers.values());
  }

  get #summary() {
    return this.world.tasks.map((task) => task.latest && `${task.ledger.status}: ${task.ledger.reason}`).join(" | ");
  }
}

/** A repository with Ralph installed. */
export function aRepository(options: RepositoryOptions = {}) {
  const world = new World();
  const ralph = new Ralph(world);
  return { world, ralph, repo: world.addRepository("acme/app", options) };
}

/** A repository in which a writer has just labelled an issue. */
export function aTask(options: RepositoryOptions & Partial<Task["options"]> & { text?: string } = {}) {
  const { autoMerge = false, plan = false, research = false, iterations, text } = options;
  const story = aRepository(options);
  return { ...story, task: story.repo.asks(text, { autoMerge, plan, research, iterations }) };
}

/** The same, once nothing more happens by itself. */
export async function aSettledTask(options: Parameters<typeof aTask>[0] = {}) {
  const story = aTask(options);
  await story.ralph.settles();
  return story;
}
