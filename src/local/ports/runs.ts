import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Runner } from "../../controller/ports.ts";
import { type Order, orderJson, parseOrder } from "../../core/formats/order.ts";
import { readResult, type Result, type RunState } from "../../core/formats/result.ts";
import { readJson } from "../../core/formats/versions.ts";
import type { RunHandle } from "../../core/task/run.ts";
import type { Session, WorkOptions } from "../../worker/options.ts";
import { work } from "../../worker/work.ts";
import { salvageAnyRelease } from "../clones/old-worktrees.ts";
import { refuseIfDiskIsFull, unlessDiskIsFull } from "../disk.ts";
import { costSoFar } from "../cost-so-far.ts";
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

  poll({ nonce }: RunHandle): Promise<RunState> {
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

  cancel({ nonce }: RunHandle): Promise<void> {
    return Promise.resolve(this.#live.get(nonce)?.cancel());
  }

  keep(order: Order): void {
    writeWhole(this.#file(order.nonce, "order"), orderJson(order));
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
      clones.use(order.proof ? "proof" : "agent", order.commit, (dir) =>
        this.#collect(order, dir, (options) => this.#work(order, { ...options, signal })),
      ),
    );
    this.#live.set(order.nonce, { cancel, state: { state: "running" } });
  }

  /** Collects what the agents of a process that died had done. Their clones may then be removed. */
  async recover(): Promise<void> {
    for (const { nonce } of this.#task.state?.runs ?? []) {
      const order = readText(this.#file(nonce, "result")) === undefined && this.#order(nonce);
      if (!order) continue;
      const { clones } = this.#task;
      for (const dir of clones.all()) {
        await this.#collect(order, dir, (options) =>
          salvageAnyRelease({ ...order, gates: [] }, options, clones.checkouts),
        );
      }
    }
  }

  async #work(order: Order, options: WorkOptions): Promise<Result> {
    const [task, { iteration }] = [this.#task, order];
    const log = openLog(
      order.proof ? join(task.folder.logs, `proof-${order.commit.slice(0, 7)}.log`) : logOf(task.folder, iteration),
    );
    try {
      return await work(order, {
        ...options,
        ...(task.input.choices.keepContext && this.#conversation(options.dir)),
        // With no pull request the gates are the verdict, and run on the commit.
        baselineOnly: !task.github,
        log(text) {
          log.write(text);
          if (!order.proof) task.emit({ kind: "output", iteration, text });
        },
        onPhase: (phase, detail) =>
          task.emit(
            phase === "agent"
              ? { kind: "agent", iteration, costUsd: () => costSoFar(options.dir) }
              : { kind: "phase", iteration, phase, detail },
          ),
      });
    } finally {
      if (!order.proof) task.emit({ kind: "ended", iteration });
      log.close();
    }
  }

  /** Each clone has its own conversation, since an agent finds one by its folder. */
  #conversation(dir: string): Pick<WorkOptions, "session" | "onSession"> {
    const file = this.#task.folder.conversations;
    const read = () => (readJson(readText(file) ?? "") ?? {}) as Record<string, Session | undefined>;
    return {
      session: read()[dir],
      onSession: (session) => unlessDiskIsFull(() => writeWhole(file, JSON.stringify({ ...read(), [dir]: session }))),
    };
  }

  /** Saves the result that `run` gets from a clone. If it cannot, the next process reads it from the clone again. */
  async #collect({ nonce, iteration }: Order, dir: string, run: (options: WorkOptions) => Promise<Result | undefined>) {
    const { clones, folder } = this.#task;
    let readError = "";
    try {
      const result = await run({ ...clones.workOptions(dir), onReadError: (message) => (readError = message) });
      if (!result) return;
      if (result.failure) refuseIfDiskIsFull(dir, readError);
      await this.#saveObjects(dir, result);
      writeWhole(this.#file(nonce, "result"), JSON.stringify(result));
      if (result.notes) appendFileSync(folder.progress, `\n## Iteration ${iteration}\n\n${result.notes}\n`);
      const live = this.#live.get(nonce);
      if (live) live.state = { state: "finished", result };
    } catch (error) {
      clones.keep();
      throw error;
    }
  }

  /** Saves what the changes point at and do not hold: files in Git LFS, and commits of submodules. */
  async #saveObjects(dir: string, { changes }: Result): Promise<void> {
    const task = this.#task;
    await task.clones.checkouts.saveLfsFiles();
    for (const { path, commit } of changes.filter((change) => "commit" in change)) {
      await task.clones.checkouts.saveSubmodule(dir, { path, sha: commit });
      const text =
        `The agent moved the submodule ${path} to ${commit.slice(0, 7)}. Check it out with \`git submodule update\`. ` +
        "If its remote lacks that commit, push it there before you share this branch.";
      task.emit({ kind: "reply", text });
    }
  }

  #order(nonce: string): Order | undefined {
    const text = readText(this.#file(nonce, "order"));
    return text === undefined ? undefined : parseOrder(text);
  }

  #file(nonce: string, kind: "order" | "result"): string {
    return join(this.#task.folder.runs, `${nonce}.${kind}.json`);
  }
}
