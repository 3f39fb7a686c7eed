import { spawn, type SpawnOptions } from "node:child_process";
import type { Readable } from "node:stream";
import type { Clock } from "../state/clock.ts";
import type { Json } from "../state/model.ts";
import type { JobLog } from "./log.ts";

const SKIPPING_CLOCK = new URL("../skipping-clock.js", import.meta.url);
const TERMINATE_AFTER_MS = 7500;
const KILL_AFTER_MS = 10_000;
/** How long a step waits for output from something that it left running. */
const LINGER_MS = 1000;
const LONGEST_LINE = 2 ** 20;

function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH" && error.code !== "EPERM") throw error;
  }
}

function relay(stream: Readable, log: JobLog) {
  let rest = "";
  stream.setEncoding("utf8").on("data", (chunk) => {
    const lines = (rest + chunk).split("\n");
    rest = lines.at(-1).length > LONGEST_LINE ? "" : lines.pop();
    for (const line of lines) log.hear(line);
  });
  stream.on("end", () => rest && log.hear(rest));
}

/** The processes of one job. Each step has its own process group, so that what it leaves behind can be ended. */
export class Processes {
  readonly #groups = new Set<number>();
  readonly #clock: Clock;
  readonly #log: JobLog;
  readonly #isOnlyJob: () => boolean;

  constructor(clock: Clock, log: JobLog, isOnlyJob: () => boolean) {
    this.#isOnlyJob = isOnlyJob;
    this.#clock = clock;
    this.#log = log;
  }

  /** Gives the exit code. Cancelling sends SIGINT, then SIGTERM, and then kills, as a runner does. */
  async run(
    [program, ...args]: string[],
    { cwd, env, cancelled }: { cwd: string; env: NodeJS.ProcessEnv; cancelled: AbortSignal },
  ) {
    const child = this.#spawn(program, args, { cwd, env, detached: true });
    const timers = [];
    const cancel = () => {
      signal(child.pid, "SIGINT");
      timers.push(this.#clock.after(TERMINATE_AFTER_MS, () => signal(child.pid, "SIGTERM")));
      timers.push(this.#clock.after(KILL_AFTER_MS, () => signal(-child.pid, "SIGKILL")));
    };
    if (child.pid) this.#groups.add(child.pid);
    if (child.pid) cancelled.addEventListener("abort", cancel);
    for (const stream of [child.stdout, child.stderr]) relay(stream, this.#log);
    let linger: NodeJS.Timeout;
    try {
      return await new Promise<number>((resolve, reject) => {
        child.on("error", reject).on("close", (code) => resolve(code ?? 130));
        child.on("exit", (code) => (linger = setTimeout(resolve, LINGER_MS, code ?? 130)));
      });
    } finally {
      clearTimeout(linger);
      cancelled.removeEventListener("abort", cancel);
      for (const callOff of timers) callOff();
      this.#forgetIfEmpty(child.pid);
    }
  }

  #spawn(program: string, args: string[], options: SpawnOptions) {
    const clock = this.#clock;
    if (!clock.skipsInJobs || program !== process.execPath)
      return spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    const env = { ...options.env, SANDBOX_SKIPPED_MS: String(clock.skipped) };
    const child = spawn(program, [`--import=${SKIPPING_CLOCK}`, ...args], {
      ...options,
      env,
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    return child.on("message", ({ asleepUntil }: Json) => {
      if (!asleepUntil || !this.#isOnlyJob()) return;
      clock.skip(Math.max(asleepUntil - clock.now(), 0));
      child.send(clock.skipped, () => undefined);
    });
  }

  signalAll(name: NodeJS.Signals) {
    for (const group of this.#groups) signal(-group, name);
  }

  /** The id of an empty group may be given to some other process. */
  #forgetIfEmpty(group: number | undefined) {
    try {
      if (group) process.kill(-group, 0);
    } catch {
      this.#groups.delete(group);
    }
  }
}
