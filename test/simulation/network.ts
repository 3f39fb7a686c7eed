import type { Controller } from "../../src/controller/controller.ts";
import { nameOf } from "../../src/core/task/names.ts";
import { MINUTE, SECOND } from "../../src/core/time.ts";
import type { Luck } from "./luck.ts";
import { isWrite, type Interceptor } from "./world/calls.ts";
import type { Chore } from "./world/chores.ts";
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

export const FAULT = new Error("502 Bad Gateway");

export type Job = Task | Chore;

export interface Caller {
  controller: Controller;
  alive: boolean;
}

export interface Call {
  replica: Caller;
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

/** Each port call waits here for its turn, and may meet a fault. */
export class Network {
  calls = 0;
  lastWrite = 0;
  readonly #clock: World["clock"];
  readonly #luck: Luck;
  readonly #observer: Observer;
  readonly #onCrash: (replica: Caller) => void;
  readonly #waiting: Call[] = [];
  readonly #answers = new Map<string, { at: number; answer: unknown }>();

  constructor(clock: World["clock"], luck: Luck, observer: Observer, onCrash: (replica: Caller) => void) {
    this.#clock = clock;
    this.#luck = luck;
    this.#observer = observer;
    this.#onCrash = onCrash;
  }

  get isIdle() {
    return this.#waiting.length === 0;
  }

  connect(replica: Caller, job: Job): Interceptor {
    const task = job instanceof Task ? job : undefined;
    return (name, args, proceed) =>
      new Promise((resolve, reject) =>
        this.#waiting.push({ replica, job, task, name, args, proceed, resolve, reject }),
      );
  }

  async serveNext() {
    const [clock, luck] = [this.#clock, this.#luck];
    clock.advanceTo(clock.now + luck.below(100));
    const call = this.#waiting.splice(luck.below(this.#waiting.length), 1)[0]!;
    if (!call.replica.alive) return;
    const write = isWrite(call.name);
    this.calls++;
    if (write && luck.strikes("stall", RARE_WRITES.has(call.name) ? 10 : 1)) {
      this.#trace(call, "stalls");
      return clock.after(luck.below(STALL_MS), () => this.#waiting.push(call));
    }
    if (write && luck.strikes("crash")) return this.#crash(call);
    if (luck.strikes("error")) return this.#fail(call, "fails");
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
    this.lastWrite = clock.now;
    if (luck.strikes("crash")) return this.#crash(call);
    if (luck.strikes("lostReply")) return this.#fail(call, "loses its reply");
    call.resolve(answer);
  }

  /** Perhaps what the same read answered a moment ago. */
  #lagging(call: Call, answer: unknown): unknown {
    if (this.#luck.rates.staleRead === 0) return answer;
    const key = `${nameOf(call.job.id)} ${call.name} ${call.args[0]}`;
    const [earlier, at] = [this.#answers.get(key), this.#clock.now];
    if (earlier && earlier.at > at - LAG_MS && this.#luck.strikes("staleRead")) {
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
    this.#onCrash(call.replica);
  }

  #trace(call: Call, what: string) {
    this.#observer.trace?.(`${call.replica.controller.host.id} ${nameOf(call.job.id)} ${call.name} ${what}`);
  }
}
