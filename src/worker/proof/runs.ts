import type { Proof } from "../../core/formats/proof.ts";
import { commandFor, type TestFiles } from "../../core/proof/files.ts";
import { Inconclusive, RUN_NAMES, type TestRun, type TreeName } from "../../core/proof/judge.ts";
import { lacksName } from "../../core/proof/output.ts";
import { withoutEscapes, withPlainNewlines } from "../../core/text/characters.ts";
import { clip } from "../../core/text/sanitize.ts";
import { formatDuration } from "../../core/time.ts";
import { runCommand } from "../gates.ts";
import type { Workspace } from "../job.ts";
import { Tail } from "../process/tail.ts";
import type { WorkTree } from "./work-tree.ts";

/** This much of the end of a run's output is searched for the names of failed tests. */
const SEARCHED_BYTES = 256 * 1024;
const MAX_DIGEST = 3_900;

export interface RunPlan {
  command: string;
  setup: string;
  timeoutMs: number;
  /** For all runs together, `setup` included. */
  totalMs: number;
  trees: Record<TreeName, string>;
  files: TestFiles;
}

/** Runs the command on the trees of one proof, and adds each run to `evidence`. */
export class Runs {
  readonly #workspace: Workspace;
  readonly #workTree: WorkTree;
  readonly #plan: RunPlan;
  readonly #evidence: Proof["runs"];
  readonly #deadline: number;
  readonly #known = new Map<string, TestRun>();
  readonly #confirmed = new Set<string>();
  /** The tree that is checked out and set up. Aborting `over` ends what its `setup` started, such as a database. */
  #ready?: { tree: string; over: AbortController };

  constructor(workspace: Workspace, workTree: WorkTree, plan: RunPlan, evidence: Proof["runs"]) {
    this.#workspace = workspace;
    this.#workTree = workTree;
    this.#plan = plan;
    this.#evidence = evidence;
    this.#deadline = performance.now() + plan.totalMs;
  }

  run = async (name: TreeName): Promise<TestRun> => {
    const key = this.#keyOf(name);
    const run = this.#known.get(key) ?? (await this.#runOn(name, RUN_NAMES[name]));
    this.#known.set(key, run);
    return run;
  };

  confirm = async (name: TreeName): Promise<void> => {
    if (this.#confirmed.has(this.#keyOf(name))) return;
    this.#confirmed.add(this.#keyOf(name));
    const [first, second] = [await this.run(name), await this.#runOn(name, `${RUN_NAMES[name]}, again`)];
    if (first.passed === second.passed) return;
    throw new Inconclusive(`The command is unstable: with ${RUN_NAMES[name]}, it passed once and failed once.`);
  };

  end(): void {
    this.#ready?.over.abort();
  }

  #keyOf = (name: TreeName): string => `${this.#plan.trees[name]} ${this.#commandOn(name)}`;

  #commandOn(name: TreeName): string {
    const { command, files } = this.#plan;
    const filled = commandFor(command, name === "base" || name === "oldTests" ? files.base : files.head);
    if (filled) return filled;
    throw new Inconclusive("The test files are too many for one command. Leave `{files}` out of `proof.command`.");
  }

  async #runOn(name: TreeName, title: string): Promise<TestRun> {
    this.#workspace.host.onPhase?.("proof", title);
    this.#workspace.say(`Running ${title}.`);
    const run = (await this.#setUp(name, title)) ?? (await this.#execute(this.#commandOn(name), this.#plan.timeoutMs));
    this.#evidence.push({ name: title, passed: run.passed, output: run.digest });
    if (run.limit) throw new Inconclusive(`The run of ${title} was stopped at ${run.limit}.`);
    return run;
  }

  /** `setup` may build, so each tree needs its own. Returns its failure where that counts as the run's. */
  async #setUp(name: TreeName, title: string) {
    const { trees, setup } = this.#plan;
    if (this.#ready?.tree === trees[name]) return undefined;
    this.end();
    // The head comes first, and is checked out already.
    if (this.#evidence.length > 0 || name !== "head") await this.#workTree.switchTo(trees[name]);
    const over = new AbortController();
    this.#ready = { tree: trees[name], over };
    const run = setup ? await this.#execute(setup, Infinity, over.signal) : undefined;
    if (!run || run.passed) return undefined;
    this.#ready = { tree: "", over };
    // A build that compiles the tests fails when they use a name that the other side's source lacks.
    if (run.limit || (trees[name] !== trees.head && trees[name] !== trees.base && lacksName(run.output))) return run;
    this.#evidence.push({ name: `setup for ${title}`, passed: false, output: run.digest });
    throw new Inconclusive(`The \`setup\` command failed before the run of ${title}.`);
  }

  async #execute(command: string, ownMs: number, lingerUntil?: AbortSignal) {
    const timeoutMs = Math.max(1, Math.min(ownMs, this.#deadline - performance.now()));
    const tail = new Tail(SEARCHED_BYTES);
    this.#workspace.say(`$ ${command}`);
    const listen = (chunk: Buffer) => tail.write(chunk);
    const { passed, timedOut, output } = await runCommand({ command, timeoutMs }, this.#workspace, {
      lingerUntil,
      listen,
    });
    const limit =
      timeoutMs === ownMs
        ? `its time limit of ${formatDuration(ownMs)} (\`proof.timeout\`)`
        : `the whole proof's time limit of ${formatDuration(this.#plan.totalMs)} (\`iterationTimeout\`)`;
    const text = withPlainNewlines(withoutEscapes(tail.text()));
    return { passed, output: text, digest: clip(output, MAX_DIGEST), limit: timedOut ? limit : undefined };
  }
}
