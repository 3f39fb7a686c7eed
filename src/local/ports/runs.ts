import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Runner } from "../../controller/ports.ts";
import { readJson } from "../../core/formats/versions.ts";
import type { Run } from "../../core/formats/ledger.ts";
import { type Order, parseOrder } from "../../core/formats/order.ts";
import { readResult, type Result, type RunState } from "../../core/formats/result.ts";
import type { Session, WorkOptions } from "../../worker/options.ts";
import { salvage, work } from "../../worker/work.ts";
import { refuseIfDiskIsFull } from "../clones/disk.ts";
import { readText, writeWhole } from "../state/files.ts";
import { logOf } from "../state/folder.ts";
import { openLog } from "../state/log.ts";
import type { LocalTask } from "../task.ts";

/** Runs the worker in this process. An order and its result stay on disk until a record has used the result. */
export class Runs implements Runner {
  readonly #task: LocalTask;
  readonly #live = new Map<string, { cancel: () => void; state: RunState }>();

  constructor(task: LocalTask) {
    this.#task = task;
  }

  /** The run begins once its record is written. */
  start() {
    return Promise.resolve({});
  }

  poll({ nonce }: Run): Promise<RunState> {
    const live = this.#live.get(nonce);
    if (live) return Promise.resolve(live.state);
    const result = readText(this.#file(nonce, "result"));
    if (result !== undefined) return Promise.resolve(readResult(result, nonce));
    const order = this.#order(nonce);
    if (!order) return Promise.resolve({ state: "lost", started: true, why: "its files are gone" });
    // An earlier process died before this order's agent began.
    this.launch(order);
    return Promise.resolve({ state: "running" });
  }

  cancel({ nonce }: Run): Promise<void> {
    return Promise.resolve(this.#live.get(nonce)?.cancel());
  }

  keep(order: Order): void {
    writeWhole(this.#file(order.nonce, "order"), JSON.stringify(order));
  }

  forget(nonce: string): void {
    this.#live.get(nonce)?.cancel();
    this.#live.delete(nonce);
    for (const kind of ["order", "result"] as const) rmSync(this.#file(nonce, kind), { force: true });
  }

  launch(order: Order): void {
    const { activity, clones } = this.#task;
    if (activity.signal.aborted) return;
    const cancel = activity.begin((signal) =>
      clones.use("agent", order.commit, async (dir) => this.#save(order, dir, await this.#work(order, dir, signal))),
    );
    this.#live.set(order.nonce, { cancel, state: { state: "running" } });
  }

  /** Collects what the agents of a process that died had done. Their clones may then be removed. */
  async recover(): Promise<void> {
    for (const { nonce } of this.#task.state?.ledger.inFlight ?? []) {
      const order = readText(this.#file(nonce, "result")) === undefined && this.#order(nonce);
      if (!order) continue;
      const { clones } = this.#task;
      for (const dir of clones.all()) {
        const result = await salvage({ ...order, gates: [] }, clones.workOptions(dir));
        if (result) await this.#save(order, dir, result);
      }
    }
  }

  async #work(order: Order, dir: string, signal: AbortSignal): Promise<Result> {
    const task = this.#task;
    const log = openLog(logOf(task.folder, order.iteration));
    try {
      return await work(order, {
        ...task.clones.workOptions(dir),
        ...(task.input.choices.keepContext && this.#conversation(dir)),
        // With no pull request the gates are the verdict, and run on the commit.
        baselineOnly: !task.github,
        signal,
        log: log.write,
        onPhase: (phase, detail) => task.emit({ kind: "phase", iteration: order.iteration, phase, detail }),
      });
    } finally {
      log.close();
    }
  }

  /** Each clone has its own conversation, since an agent finds one by its folder. */
  #conversation(dir: string): Pick<WorkOptions, "session" | "onSession"> {
    const file = this.#task.folder.conversations;
    const read = () => (readJson(readText(file) ?? "") ?? {}) as Record<string, Session | undefined>;
    return {
      session: read()[dir],
      onSession: (session) => writeWhole(file, JSON.stringify({ ...read(), [dir]: session })),
    };
  }

  /** A result that cannot be saved is read from its clone again by the next process. */
  async #save({ nonce, iteration }: Order, dir: string, result: Result): Promise<void> {
    const { clones } = this.#task;
    try {
      if (result.failure) refuseIfDiskIsFull(dir, result.failure.message);
      await clones.checkouts.saveLfsFiles();
      for (const change of result.changes) {
        if ("commit" in change) await clones.checkouts.saveSubmodule(dir, { path: change.path, sha: change.commit });
      }
      writeWhole(this.#file(nonce, "result"), JSON.stringify(result));
    } catch (error) {
      clones.keep();
      throw error;
    }
    if (result.notes) appendFileSync(this.#task.folder.progress, `\n## Iteration ${iteration}\n\n${result.notes}\n`);
    const live = this.#live.get(nonce);
    if (live) live.state = { state: "finished", result };
  }

  #order(nonce: string): Order | undefined {
    const text = readText(this.#file(nonce, "order"));
    return text === undefined ? undefined : parseOrder(text);
  }

  #file(nonce: string, kind: "order" | "result"): string {
    return join(this.#task.folder.runs, `${nonce}.${kind}.json`);
  }
}
