import { setImmediate as quiescence } from "node:timers/promises";
import type { Controller } from "../../src/controller/controller.ts";
import type { Ports } from "../../src/controller/ports.ts";
import { reconcile } from "../../src/controller/reconcile.ts";
import { PermanentError } from "../../src/core/errors.ts";
import { waitingOn } from "../../src/core/schedule/due.ts";
import { statusOf } from "../../src/core/task/status.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/time.ts";
import { Luck } from "./luck.ts";
import { type Caller, FAULT, type Job, Network, type Observer } from "./network.ts";
import type { Script } from "./script.ts";
import { due, HOST } from "./story.ts";
import { intercepted } from "./world/calls.ts";
import { choresOf } from "./world/chores.ts";
import { withUpdate } from "./world/ports.ts";
import { Rejection } from "./world/rejection.ts";
import { Task } from "./world/task.ts";
import type { World } from "./world/world.ts";

const SWEEP_MS = 15 * MINUTE;
const JOB_WAITS_MS = 90 * SECOND;
const TICK_MS = 5 * MINUTE;
const MAX_CALLS = 50_000;
const MAX_TIME = 10 * DAY;

interface Replica extends Caller {
  busy: Set<Job>;
  again: Set<Job>;
  timers: Map<Job, number>;
  ports: Map<Task, Ports>;
}

/** Replicas of the real controller, and what wakes them: webhooks, timers and sweeps. */
export class Fleet {
  readonly luck: Luck;
  readonly network: Network;
  readonly #world: World;
  readonly #extras: Script["extras"];
  readonly #replicas: Replica[];
  readonly #listed = new Map<Task, { state: string; at: number }>();
  /** The tasks for which a wake-up is on its way. */
  readonly #announced = new Set<Task>();
  #chores: ReturnType<typeof choresOf> = {};
  #serial = 0;
  #lastChange: number;
  #bug?: unknown;

  constructor(world: World, script: Script, observer: Observer) {
    this.#world = world;
    this.#extras = script.extras;
    this.luck = new Luck(script);
    this.network = new Network(world.clock, this.luck, observer, (caller) => this.#replace(caller as Replica));
    this.#lastChange = world.clock.now;
    this.#replicas = Array.from({ length: script.extras?.serverless ? 1 : script.replicas }, () => this.#boot());
    world.notify = (task) => this.#notify(task);
  }

  /** Until two sweeps have passed with nothing happening. Throws when that never comes. */
  async run() {
    const [{ clock }, network] = [this.#world, this.network];
    // A small budget for each day spreads the work over many.
    const end = clock.now + MAX_TIME * (this.#extras?.dayUsd ? 2 : 1);
    let sweep = clock.now + SWEEP_MS;
    this.#chores = choresOf(this.#world.tasks[0]!.repository);
    for (const replica of this.#replicas) for (const chore of Object.values(this.#chores)) this.#look(replica, chore);
    for (;;) {
      if (network.isIdle) await quiescence();
      if (this.#bug) throw this.#bug;
      if (network.calls > MAX_CALLS || clock.now > end) throw new Error("Every loop ends: this history did not.");
      if (!network.isIdle) {
        await network.serveNext();
        continue;
      }
      if (this.#extras?.serverless) this.#endJob(this.#replicas[0]!);
      const next = Math.min(clock.next, ...this.#replicas.flatMap(({ timers }) => [...timers.values()]));
      if (next === Infinity && clock.now > Math.max(this.#lastChange, network.lastWrite) + SWEEP_MS) return;
      clock.advanceTo(Math.min(next, sweep));
      for (const replica of this.#replicas) {
        for (const [job, time] of replica.timers) if (time <= clock.now) this.#look(replica, job);
      }
      if (clock.now < sweep) continue;
      sweep = clock.now + SWEEP_MS;
      this.#sweep(this.#anyReplica());
    }
  }

  #anyReplica = () => this.#replicas[this.luck.below(this.#replicas.length)]!;

  #boot(): Replica {
    const replica = { alive: true, busy: new Set(), again: new Set(), timers: new Map(), ports: new Map() } as Replica;
    return Object.assign(replica, { controller: this.#controller(replica) });
  }

  /** A job waits only for what is due soon. The timer's next tick starts another, which remembers nothing. */
  #endJob(replica: Replica) {
    const soon = this.#world.clock.now + JOB_WAITS_MS;
    if (replica.busy.size > 0 || [...replica.timers.values()].some((time) => time <= soon)) return;
    for (const [job, time] of replica.timers) replica.timers.set(job, Math.ceil(time / TICK_MS) * TICK_MS);
    replica.controller = this.#controller(replica);
  }

  #notify(task: Task) {
    const { clock } = this.#world;
    // A listing of issues shows what people and Ralph did, and nothing of runs or checks.
    const { triggerLabel, messages, open, head, pull, report } = task;
    const state = [
      triggerLabel?.id,
      messages.length,
      open,
      head,
      pull?.state,
      pull?.approvals.length,
      report?.length,
    ].join();
    if (this.#listed.get(task)?.state !== state) this.#listed.set(task, { state, at: clock.now });
    this.#lastChange = clock.now;
    if (this.#announced.has(task) || this.luck.strikes("lostWakeUp")) return;
    this.#announced.add(task);
    const deliver = () => {
      this.#announced.delete(task);
      this.#look(this.#anyReplica(), task);
    };
    clock.after(this.luck.below(3 * SECOND), deliver);
    if (this.luck.strikes("repeatedWakeUp")) clock.after(this.luck.below(3 * SECOND), deliver);
  }

  #sweep(replica: Replica, since = this.#world.clock.now - 2 * SWEEP_MS) {
    const changed = [...this.#listed].filter(([, { at }]) => at >= since).map(([task]) => task);
    for (const job of new Set([...Object.values(this.#chores), ...changed, ...due(this.#world)]))
      this.#look(replica, job);
  }

  #look(replica: Replica, job: Job) {
    replica.timers.delete(job);
    if (replica.busy.has(job)) return void replica.again.add(job);
    replica.busy.add(job);
    const { clock } = this.#world;
    const done = (wakeAt: number | void) => {
      replica.busy.delete(job);
      // A loop always has a next slot, and one that is so far off is no part of this history.
      const isFarOff = job === this.#chores.loops && wakeAt! > clock.now + MAX_TIME;
      if (wakeAt !== undefined && !isFarOff) replica.timers.set(job, Math.max(Math.ceil(wakeAt), clock.now + 1));
      if (replica.again.delete(job)) this.#look(replica, job);
    };
    const pass =
      job instanceof Task ? this.#move(replica, job) : job.run(replica.controller, this.network.connect(replica, job));
    pass.then(done, (error) => {
      const passing = error === FAULT || error instanceof Rejection || error instanceof PermanentError;
      if (passing || /keeps claiming/.test(error.message)) done(clock.now + 15 * SECOND);
      else this.#bug = error;
    });
  }

  /** One pass over a task, and the wake-ups that a host adds to it. */
  async #move(replica: Replica, task: Task): Promise<number | undefined> {
    const { dashboard, adopt } = this.#chores;
    const before = task.latest;
    if (dashboard && task.dashboard) return void this.#look(replica, dashboard);
    if (adopt && task.adopted && !before) this.#look(replica, adopt);
    const { wakeAt } = await reconcile(replica.controller, task.id);
    const { latest: after, repository, id } = task;
    if (dashboard && after !== before) this.#look(replica, dashboard);
    if (after && statusOf(after) !== (before && statusOf(before))) {
      const recorded = repository.tasks.flatMap((other) => other.latest ?? []);
      for (const other of waitingOn(Number(id.key), recorded)) replica.controller.wake(other);
    }
    return wakeAt;
  }

  #controller = (replica: Replica): Controller => ({
    host: { ...HOST, id: `r${++this.#serial}`, ...(this.#extras?.serverless && { leaseMs: 0 }) },
    now: () => this.#world.clock.now,
    nonce: () => `n${++this.#serial}`,
    wake: (id) => this.#look(replica, this.#world.task(id)),
    log: () => {},
    open: (id) => this.#open(replica, this.#world.task(id)),
  });

  /** The in-memory ports share no reads, so one set serves every look. */
  #open(replica: Replica, task: Task): Ports {
    if (!replica.ports.has(task)) {
      const ports = this.#world.open(task.id);
      const tracker = this.#extras ? withUpdate(ports.tracker) : ports.tracker;
      replica.ports.set(task, intercepted({ ...ports, tracker }, this.network.connect(replica, task)));
    }
    return replica.ports.get(task)!;
  }

  #replace(replica: Replica) {
    const successor = this.#boot();
    this.#replicas[this.#replicas.indexOf(replica)] = successor;
    this.#world.clock.after(this.luck.below(MINUTE), () => this.#sweep(successor, 0));
  }
}
