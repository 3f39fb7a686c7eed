import { setImmediate as quiescence } from "node:timers/promises";
import type { Controller } from "../../src/controller/controller.ts";
import type { Ports } from "../../src/controller/ports.ts";
import { reconcile } from "../../src/controller/reconcile.ts";
import { PermanentError } from "../../src/core/errors.ts";
import { nameOf } from "../../src/core/task/names.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/time.ts";
import { NO_FAULTS, type Script } from "./script.ts";
import { due, HOST } from "./story.ts";
import { intercepted, isWrite, type Interceptor } from "./world/calls.ts";
import { Rejection } from "./world/rejection.ts";
import type { Task } from "./world/task.ts";
import type { World } from "./world/world.ts";

/** How old a stale read can be, and how long a replica can freeze in mid-call. */
const LAG_MS = 10 * SECOND;
const STALL_MS = 5 * MINUTE;
const LAGGING = new Set([
  "store.load",
  "store.peers",
  "tracker.read",
  "repo.branch",
  "repo.mergeQueue",
  "repo.revert",
  "verifier.checks",
]);
const SWEEP_MS = 15 * MINUTE;
const MAX_CALLS = 50_000;
const MAX_TIME = 10 * DAY;

const FAULT = new Error("502 Bad Gateway");

interface Replica {
  controller: Controller;
  alive: boolean;
  busy: Set<Task>;
  again: Set<Task>;
  timers: Map<Task, number>;
  ports: Map<Task, Ports>;
}

export interface Call {
  replica: Replica;
  task: Task;
  name: string;
  args: unknown[];
  proceed(): Promise<unknown>;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

export interface Observer {
  before(call: Call): void;
  /** The call has taken effect, whatever its caller comes to hear. */
  after(call: Call, answer: unknown): void;
  trace?(line: string): void;
}

/** Replicas of the real controller. Each port call waits here for its turn, and may meet a fault. */
export class Fleet {
  calls = 0;
  readonly struck = { ...NO_FAULTS };
  readonly #world: World;
  readonly #faults: Script["faults"];
  readonly #observer: Observer;
  readonly #replicas: Replica[];
  readonly #waiting: Call[] = [];
  readonly #answers = new Map<string, { at: number; answer: unknown }>();
  readonly #listed = new Map<Task, { state: string; at: number }>();
  /** The tasks for which a wake-up is on its way. */
  readonly #announced = new Set<Task>();
  #luck: number;
  #serial = 0;
  #lastChange: number;
  #bug?: unknown;

  constructor(world: World, script: Script, observer: Observer) {
    this.#world = world;
    this.#faults = script.faults;
    this.#observer = observer;
    this.#luck = script.luck;
    this.#lastChange = world.clock.now;
    this.#replicas = Array.from({ length: script.replicas }, () => this.#boot());
    world.notify = (task) => this.#notify(task);
  }

  /** Until two sweeps have passed with nothing happening. Throws when that never comes. */
  async run() {
    const { clock } = this.#world;
    const end = clock.now + MAX_TIME;
    let sweep = clock.now + SWEEP_MS;
    for (;;) {
      if (this.#waiting.length === 0) await quiescence();
      if (this.#bug) throw this.#bug;
      if (this.calls > MAX_CALLS || clock.now > end) throw new Error("Every loop ends: this history did not.");
      if (this.#waiting.length > 0) {
        clock.advanceTo(clock.now + Math.floor(this.#random() * 100));
        await this.#serve(this.#waiting.splice(Math.floor(this.#random() * this.#waiting.length), 1)[0]!);
        continue;
      }
      const next = Math.min(clock.next, ...this.#replicas.flatMap(({ timers }) => [...timers.values()]));
      if (next === Infinity && clock.now > this.#lastChange + SWEEP_MS) return;
      clock.advanceTo(Math.min(next, sweep));
      for (const replica of this.#replicas) {
        for (const [task, time] of replica.timers) if (time <= clock.now) this.#look(replica, task);
      }
      if (clock.now < sweep) continue;
      sweep = clock.now + SWEEP_MS;
      this.#sweep(this.#anyReplica());
    }
  }

  /** mulberry32 */
  #random(): number {
    let x = (this.#luck = (this.#luck + 0x6d2b79f5) | 0);
    x = Math.imul(x ^ (x >>> 15), x | 1);
    x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
    return ((x ^ (x >>> 14)) >>> 0) / 2 ** 32;
  }

  #strikes(fault: keyof Script["faults"]): boolean {
    if (this.#random() >= this.#faults[fault]) return false;
    this.struck[fault]++;
    return true;
  }

  #anyReplica = () => this.#replicas[Math.floor(this.#random() * this.#replicas.length)]!;

  #boot(): Replica {
    const replica = { alive: true, busy: new Set(), again: new Set(), timers: new Map(), ports: new Map() } as Replica;
    return Object.assign(replica, { controller: this.#controller(replica) });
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
    if (this.#announced.has(task) || this.#strikes("lostWakeUp")) return;
    this.#announced.add(task);
    const deliver = () => {
      this.#announced.delete(task);
      this.#look(this.#anyReplica(), task);
    };
    clock.after(this.#random() * 3 * SECOND, deliver);
    if (this.#strikes("repeatedWakeUp")) clock.after(this.#random() * 3 * SECOND, deliver);
  }

  #sweep(replica: Replica, since = this.#world.clock.now - 2 * SWEEP_MS) {
    const changed = [...this.#listed].filter(([, { at }]) => at >= since).map(([task]) => task);
    for (const task of new Set([...changed, ...due(this.#world)])) this.#look(replica, task);
  }

  #look(replica: Replica, task: Task) {
    replica.timers.delete(task);
    if (replica.busy.has(task)) return void replica.again.add(task);
    replica.busy.add(task);
    const { clock } = this.#world;
    const done = (wakeAt?: number) => {
      replica.busy.delete(task);
      if (wakeAt !== undefined) replica.timers.set(task, Math.max(wakeAt, clock.now + 1));
      if (replica.again.delete(task)) this.#look(replica, task);
    };
    reconcile(replica.controller, task.id).then(
      ({ wakeAt }) => done(wakeAt),
      (error) => {
        const passing = error === FAULT || error instanceof Rejection || error instanceof PermanentError;
        if (passing || /keeps claiming/.test(error.message)) done(clock.now + 15 * SECOND);
        else this.#bug = error;
      },
    );
  }

  #controller = (replica: Replica): Controller => ({
    host: { ...HOST, id: `r${++this.#serial}` },
    now: () => this.#world.clock.now,
    nonce: () => `n${++this.#serial}`,
    wake: (id) => this.#look(replica, this.#world.task(id)),
    log: () => {},
    open: (id) => this.#open(replica, this.#world.task(id)),
  });

  /** The in-memory ports share no reads, so one set serves every look. */
  #open(replica: Replica, task: Task): Ports {
    const wait: Interceptor = (name, args, proceed) =>
      new Promise((resolve, reject) => this.#waiting.push({ replica, task, name, args, proceed, resolve, reject }));
    if (!replica.ports.has(task)) replica.ports.set(task, intercepted(this.#world.open(task.id), wait));
    return replica.ports.get(task)!;
  }

  async #serve(call: Call) {
    if (!call.replica.alive) return;
    const { clock } = this.#world;
    const write = isWrite(call.name);
    this.calls++;
    if (write && this.#strikes("stall")) {
      this.#trace(call, "stalls");
      return clock.after(this.#random() * STALL_MS, () => this.#waiting.push(call));
    }
    if (write && this.#strikes("crash")) return this.#crash(call);
    if (this.#strikes("error")) return this.#fail(call, "fails");
    this.#observer.before(call);
    let answer;
    try {
      answer = await call.proceed();
    } catch (error) {
      this.#trace(call, `is refused: ${error}`);
      return call.reject(error);
    }
    this.#observer.after(call, answer);
    if (!write) return call.resolve(LAGGING.has(call.name) ? this.#lagging(call, answer) : answer);
    this.#lastChange = clock.now;
    if (this.#strikes("crash")) return this.#crash(call);
    if (this.#strikes("lostReply")) return this.#fail(call, "loses its reply");
    call.resolve(answer);
  }

  /** Perhaps what the same read answered a moment ago. */
  #lagging(call: Call, answer: unknown): unknown {
    if (this.#faults.staleRead === 0) return answer;
    const key = `${nameOf(call.task.id)} ${call.name} ${call.args[0]}`;
    const [earlier, at] = [this.#answers.get(key), this.#world.clock.now];
    if (earlier && earlier.at > at - LAG_MS && this.#strikes("staleRead")) {
      this.#trace(call, "is stale");
      return earlier.answer;
    }
    this.#answers.set(key, { at, answer });
    return answer;
  }

  #fail(call: Call, how: string) {
    this.#trace(call, how);
    call.reject(FAULT);
  }

  #crash(call: Call) {
    this.#trace(call, "crashes the replica");
    call.replica.alive = false;
    const successor = this.#boot();
    this.#replicas[this.#replicas.indexOf(call.replica)] = successor;
    this.#world.clock.after(this.#random() * MINUTE, () => this.#sweep(successor, 0));
  }

  #trace(call: Call, what: string) {
    this.#observer.trace?.(`${call.replica.controller.host.id} ${nameOf(call.task.id)} ${call.name} ${what}`);
  }
}
