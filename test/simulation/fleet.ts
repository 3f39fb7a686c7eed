import { setImmediate as quiescence } from "node:timers/promises";
import type { Controller } from "../../src/controller/controller.ts";
import type { Ports } from "../../src/controller/ports.ts";
import { reconcile } from "../../src/controller/reconcile.ts";
import { PermanentError } from "../../src/core/errors.ts";
import { waitingOn } from "../../src/core/schedule/due.ts";
import { nameOf } from "../../src/core/task/names.ts";
import { statusOf } from "../../src/core/task/status.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/time.ts";
import { NO_FAULTS, type Script } from "./script.ts";
import { due, HOST } from "./story.ts";
import { intercepted, isWrite, type Interceptor } from "./world/calls.ts";
import { type Chore, choresOf } from "./world/chores.ts";
import { withUpdate } from "./world/ports.ts";
import { Rejection } from "./world/rejection.ts";
import { Task } from "./world/task.ts";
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
  "loops.last",
  "loops.outcome",
  "loops.room",
  "loops.backlog",
  "dashboard.last",
  "dashboard.read",
  "dashboard.tasks",
  "issues.find",
  "pulls.adoptable",
]);
/** A history has few of these, and all that replicas can do twice in a chore hangs on them. So they stall more often. */
const RARE_WRITES = new Set(["loops.append", "dashboard.append", "dashboard.acknowledge", "issues.create"]);
const SWEEP_MS = 15 * MINUTE;
const JOB_WAITS_MS = 90 * SECOND;
const TICK_MS = 5 * MINUTE;
const MAX_CALLS = 50_000;
const MAX_TIME = 10 * DAY;

const FAULT = new Error("502 Bad Gateway");

type Job = Task | Chore;

interface Replica {
  controller: Controller;
  alive: boolean;
  busy: Set<Job>;
  again: Set<Job>;
  timers: Map<Job, number>;
  ports: Map<Task, Ports>;
}

export interface Call {
  replica: Replica;
  job: Job;
  /** Undefined for a chore's own ports. */
  task?: Task;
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
  readonly #extras: Script["extras"];
  readonly #observer: Observer;
  readonly #replicas: Replica[];
  readonly #waiting: Call[] = [];
  readonly #answers = new Map<string, { at: number; answer: unknown }>();
  readonly #listed = new Map<Task, { state: string; at: number }>();
  /** The tasks for which a wake-up is on its way. */
  readonly #announced = new Set<Task>();
  #chores: ReturnType<typeof choresOf> = {};
  #luck: number;
  #serial = 0;
  #lastChange: number;
  #bug?: unknown;

  constructor(world: World, script: Script, observer: Observer) {
    this.#world = world;
    this.#faults = script.faults;
    this.#extras = script.extras;
    this.#observer = observer;
    this.#luck = script.luck;
    this.#lastChange = world.clock.now;
    this.#replicas = Array.from({ length: script.extras?.serverless ? 1 : script.replicas }, () => this.#boot());
    world.notify = (task) => this.#notify(task);
  }

  /** Until two sweeps have passed with nothing happening. Throws when that never comes. */
  async run() {
    const { clock } = this.#world;
    // A small budget for each day spreads the work over many.
    const end = clock.now + MAX_TIME * (this.#extras?.dayUsd ? 2 : 1);
    let sweep = clock.now + SWEEP_MS;
    this.#chores = choresOf(this.#world.tasks[0]!.repository);
    for (const replica of this.#replicas) for (const chore of Object.values(this.#chores)) this.#look(replica, chore);
    for (;;) {
      if (this.#waiting.length === 0) await quiescence();
      if (this.#bug) throw this.#bug;
      if (this.calls > MAX_CALLS || clock.now > end) throw new Error("Every loop ends: this history did not.");
      if (this.#waiting.length > 0) {
        clock.advanceTo(clock.now + this.#below(100));
        await this.#serve(this.#waiting.splice(this.#below(this.#waiting.length), 1)[0]!);
        continue;
      }
      if (this.#extras?.serverless) this.#endJob(this.#replicas[0]!);
      const next = Math.min(clock.next, ...this.#replicas.flatMap(({ timers }) => [...timers.values()]));
      if (next === Infinity && clock.now > this.#lastChange + SWEEP_MS) return;
      clock.advanceTo(Math.min(next, sweep));
      for (const replica of this.#replicas) {
        for (const [job, time] of replica.timers) if (time <= clock.now) this.#look(replica, job);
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

  #below = (limit: number) => Math.floor(this.#random() * limit);

  #strikes(fault: keyof Script["faults"], times = 1): boolean {
    if (this.#random() >= times * this.#faults[fault]) return false;
    this.struck[fault]++;
    return true;
  }

  #anyReplica = () => this.#replicas[this.#below(this.#replicas.length)]!;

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
    if (this.#announced.has(task) || this.#strikes("lostWakeUp")) return;
    this.#announced.add(task);
    const deliver = () => {
      this.#announced.delete(task);
      this.#look(this.#anyReplica(), task);
    };
    clock.after(this.#below(3 * SECOND), deliver);
    if (this.#strikes("repeatedWakeUp")) clock.after(this.#below(3 * SECOND), deliver);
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
    const pass = job instanceof Task ? this.#move(replica, job) : job.run(replica.controller, this.#wait(replica, job));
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

  #wait(replica: Replica, job: Job): Interceptor {
    const task = job instanceof Task ? job : undefined;
    return (name, args, proceed) =>
      new Promise((resolve, reject) =>
        this.#waiting.push({ replica, job, task, name, args, proceed, resolve, reject }),
      );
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
      replica.ports.set(task, intercepted({ ...ports, tracker }, this.#wait(replica, task)));
    }
    return replica.ports.get(task)!;
  }

  async #serve(call: Call) {
    if (!call.replica.alive) return;
    const { clock } = this.#world;
    const write = isWrite(call.name);
    this.calls++;
    if (write && this.#strikes("stall", RARE_WRITES.has(call.name) ? 10 : 1)) {
      this.#trace(call, "stalls");
      return clock.after(this.#below(STALL_MS), () => this.#waiting.push(call));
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
    const key = `${nameOf(call.job.id)} ${call.name} ${call.args[0]}`;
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
    this.#world.clock.after(this.#below(MINUTE), () => this.#sweep(successor, 0));
  }

  #trace(call: Call, what: string) {
    this.#observer.trace?.(`${call.replica.controller.host.id} ${nameOf(call.job.id)} ${call.name} ${what}`);
  }
}
