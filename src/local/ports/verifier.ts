import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import type { Verifier } from "../../controller/ports.ts";
import type { Check } from "../../core/checks/check.ts";
import { readJson } from "../../core/formats/versions.ts";
import { runGate } from "../../worker/gates.ts";
import { workspaceOf } from "../../worker/job.ts";
import { MAX_LOG_BYTES } from "../../worker/log.ts";
import { changedManifest } from "../clones/dependencies.ts";
import { ASK_FOR_SETUP } from "../clones/packages.ts";
import { takeSnapshot } from "../clones/snapshot.ts";
import { refuseIfDiskIsFull } from "../disk.ts";
import { NeedsUser } from "../errors.ts";
import { pathsBetween } from "../git/compare.ts";
import { readText, writeWhole } from "../state/files.ts";
import { openLog } from "../state/log.ts";
import type { LocalTask } from "../task.ts";
import { type Gate, planGates } from "./gate-plan.ts";

/** What the gates said of the commit that was judged last. A check's id is the name of its log. */
interface Judged {
  commit: string;
  gates: string;
  checks: Check[];
}

const nameOf = ({ command, pathPrefix }: Gate) => (pathPrefix ? `${command} (${pathPrefix})` : command);

/** The gates as the verdict: they run once for each commit, on a clean checkout of exactly that commit. */
export class Gates implements Verifier {
  readonly #task: LocalTask;
  readonly #gates: string;
  #judged?: Judged;
  #busy = false;

  constructor(task: LocalTask) {
    this.#task = task;
    this.#gates = JSON.stringify({ setup: task.settings.setup, gates: task.settings.gates });
    const kept = readJson(readText(task.folder.verdict) ?? "") as Judged | undefined;
    this.#judged = kept?.gates === this.#gates ? kept : undefined;
  }

  checks(commit: string): Promise<Check[]> {
    const { state, activity } = this.#task;
    if (this.#judged?.commit === commit) return Promise.resolve(this.#judged.checks);
    // The worker runs the gates on the starting commit, since the agent's prompt needs their output.
    if (!state?.branch.start || commit === state.branch.start) return Promise.resolve([]);
    if (!this.#busy && !activity.signal.aborted) {
      this.#busy = true;
      activity.begin((signal) =>
        this.#judge(commit, state.branch.start, signal)
          .catch((error: unknown) => {
            if (!signal.aborted) throw error;
          })
          .finally(() => (this.#busy = false)),
      );
    }
    return Promise.resolve([{ id: commit, name: "gates", state: "pending", at: Date.now(), rerunnable: false }]);
  }

  required = () => Promise.resolve([]);
  recentMerges = () => Promise.resolve([]);

  async *log({ id }: Check): AsyncIterable<string> {
    const path = join(this.#task.folder.logs, id);
    if (existsSync(path)) yield* createReadStream(path, "utf8");
  }

  rerun(failed: Check[]): Promise<void> {
    if (this.#judged?.checks.some(({ id }) => failed.some((check) => check.id === id))) this.#judged = undefined;
    return Promise.resolve();
  }

  async #judge(commit: string, start: string, signal: AbortSignal): Promise<void> {
    const { settings, clones, folder } = this.#task;
    await this.#refuseStalePackages(commit, start);
    const plan = await this.#plan(commit, start);
    const checks: Check[] = [];
    await clones.use("gates", commit, async (dir) => {
      // What `setup` starts, such as a database, serves the gates.
      const over = new AbortController();
      try {
        const setup = { pathPrefix: "", command: settings.setup, timeout: settings.iterationTimeout };
        if (setup.command) checks.push(await this.#run(setup, { commit, dir, signal }, over.signal));
        // A gate that fixes files, such as a formatter, must not help the next one to pass.
        const restore = plan.filter(({ run }) => run).length > 1 ? await takeSnapshot(dir) : undefined;
        for (const [at, { gate, run }] of plan.entries()) {
          if (checks.some(({ state }) => state === "failed")) break;
          if (run && at > 0) await restore?.();
          checks.push((run ? undefined : this.#passed(gate)) ?? (await this.#run(gate, { commit, dir, signal })));
        }
      } finally {
        over.abort();
      }
    });
    this.#judged = { commit, gates: this.#gates, checks };
    writeWhole(folder.verdict, JSON.stringify(this.#judged));
  }

  /** The user is told once about each change of dependencies, and is then trusted to have installed them. */
  async #refuseStalePackages(commit: string, start: string): Promise<void> {
    const { clones, folder } = this.#task;
    const manifest = await changedManifest(clones.packages, readText(folder.installedFor) ?? start, commit);
    if (!manifest) return;
    writeWhole(folder.installedFor, commit);
    throw new NeedsUser(
      `${manifest} has changed, so a copy of your installed packages cannot judge the work. ${ASK_FOR_SETUP} ` +
        "Or install the packages in your checkout.",
    );
  }

  #passed = (gate: Gate) => this.#judged?.checks.find(({ name, state }) => name === nameOf(gate) && state === "passed");

  async #plan(commit: string, start: string): Promise<ReturnType<typeof planGates>> {
    const { root, settings } = this.#task;
    if (settings.gates.every(({ pathPrefix }) => !pathPrefix))
      return settings.gates.map((gate) => ({ gate, run: true }));
    const [inAll, sinceLast] = await Promise.all([
      pathsBetween(root, start, commit),
      pathsBetween(root, this.#judged?.commit ?? start, commit),
    ]);
    return planGates(settings.gates, { inAll, sinceLast, passedLast: (gate) => this.#passed(gate) !== undefined });
  }

  async #run(
    gate: Gate,
    on: { commit: string; dir: string; signal: AbortSignal },
    lingerUntil?: AbortSignal,
  ): Promise<Check> {
    const task = this.#task;
    const [name, began] = [nameOf(gate), Date.now()];
    const id = `gate-${on.commit.slice(0, 7)}-${began.toString(36)}.log`;
    const path = join(task.folder.logs, id);
    const log = openLog(path);
    task.emit({ kind: "gate", name });
    try {
      const options = { ...task.clones.workOptions(on.dir), signal: on.signal, log: log.write };
      const command = { command: gate.command, timeoutMs: gate.timeout };
      const { passed, output } = await runGate(command, workspaceOf(options, task.settings.env), lingerUntil);
      if (!passed) refuseIfDiskIsFull(on.dir);
      const ms = Date.now() - began;
      // The worker's digest tells of a time-out, and of an error in the part that a long log leaves out.
      if (ms >= gate.timeout || log.bytes >= MAX_LOG_BYTES) log.write(`\n${output}\n`);
      task.emit({ kind: "gated", name, passed, ms, log: path });
      return { id, name, state: passed ? "passed" : "failed", at: Date.now(), rerunnable: true };
    } finally {
      log.close();
    }
  }
}
