import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "./http/listen.ts";
import type { Clock } from "./state/clock.ts";

const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 5000;
const LOG_LINES_KEPT = 5000;

export interface ControllerOptions {
  replicas: number;
  env: Record<string, string>;
  /** The program and arguments that run `ralph`. */
  command: string[];
  onLog?: (line: string) => void;
  /** A clock for the replicas to follow, in place of the wall's. */
  clock?: Clock;
}

const isAlive = (child: ChildProcess | undefined) => child?.exitCode === null && child.signalCode === null;

/** The real App, as `ralph serve` processes. */
export class Controller {
  /** The latest lines that the replicas wrote. */
  readonly log: string[] = [];
  readonly replicas: { port: number; child?: ChildProcess }[] = [];
  readonly #options: ControllerOptions;

  constructor(options: ControllerOptions) {
    this.#options = options;
  }

  get webhookUrls() {
    return this.replicas.map(({ port }) => `http://127.0.0.1:${port}/api/github/webhooks`);
  }

  /** Starts each replica that is not running, and waits until all are healthy. */
  async start() {
    while (this.replicas.length < this.#options.replicas) {
      const { port, close } = await listen();
      await close();
      this.replicas.push({ port });
    }
    await Promise.all(this.replicas.filter(({ child }) => !isAlive(child)).map((replica) => this.#launch(replica)));
  }

  /** Ends the replicas, or just one. SIGKILL is a crash. */
  async stop(signal: NodeJS.Signals = "SIGTERM", index?: number) {
    const children = this.replicas
      .filter((_, at) => at === (index ?? at))
      .map(({ child }) => child)
      .filter(isAlive);
    const killer = setTimeout(() => children.forEach((child) => child.kill("SIGKILL")), STOP_TIMEOUT_MS);
    await Promise.all(children.map((child) => (child.kill(signal), once(child, "exit"))));
    clearTimeout(killer);
  }

  /** Ends the replicas, and starts another program on their ports. */
  async restart(command: string[]) {
    await this.stop();
    this.#options.command = command;
    await this.start();
  }

  /** Tells each replica how far the clock has skipped, and waits until it has heard. Gives the time of their next timer. */
  async keepTime() {
    const tell = (child: ChildProcess) =>
      new Promise<number>((resolve) => {
        const done = (reply?) => (
          child.off("message", done).off("exit", done),
          resolve(reply?.nextTimerAt ?? Infinity)
        );
        child
          .on("message", done)
          .on("exit", done)
          .send(this.#options.clock.skipped, (error) => error && done());
      });
    const times = await Promise.all(
      this.replicas
        .map(({ child }) => child)
        .filter(isAlive)
        .map(tell),
    );
    return Math.min(...times);
  }

  async #launch(replica: Controller["replicas"][number]) {
    const {
      env,
      onLog,
      clock,
      command: [program, ...args],
    } = this.#options;
    const place = { PATH: process.env.PATH, HOST: "127.0.0.1", PORT: String(replica.port) };
    const preload = new URL("skipping-clock.js", import.meta.url);
    const time = clock && { NODE_OPTIONS: `--import=${preload}`, SANDBOX_SKIPPED_MS: String(clock.skipped) };
    const child = (replica.child = spawn(program, [...args, "serve"], {
      cwd: env.HOME,
      env: { ...env, ...place, ...time },
      stdio: ["ignore", "pipe", "pipe", clock ? "ipc" : "ignore"],
    }));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        if (this.log.push(line) > LOG_LINES_KEPT) this.log.shift();
        onLog?.(line);
      });
    }
    for (const deadline = Date.now() + START_TIMEOUT_MS; isAlive(child) && Date.now() < deadline; await sleep(50)) {
      const health = await fetch(`http://127.0.0.1:${replica.port}/healthz`).catch(() => undefined);
      if (health?.ok) return;
    }
    throw new Error(
      `ralph serve did not start. Is dist/ built (npm run bundle)? It said:\n${this.log.slice(-20).join("\n")}`,
    );
  }
}
