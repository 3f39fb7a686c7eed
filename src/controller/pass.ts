import { type Decision, decide } from "../core/decide/decide.ts";
import type { Publication } from "../core/formats/change.ts";
import type { Effect } from "../core/decide/effects.ts";
import type { Ledger } from "../core/formats/ledger.ts";
import type { Order } from "../core/formats/order.ts";
import { PermanentError } from "../core/errors.ts";
import { keyOf, type Question, type Snapshot } from "../core/decide/snapshot.ts";
import type { State } from "../core/formats/task-context.ts";
import type { TaskId } from "../core/task/names.ts";
import { SECOND } from "../core/time.ts";
import { reportOf } from "../core/messages/report.ts";
import type { Controller } from "./controller.ts";
import { perform } from "./effects.ts";
import { readersOf } from "./facts.ts";
import type { Ports } from "./ports.ts";
import { lockRepository } from "./repository-lock.ts";

export interface Outcome {
  ledger?: Ledger;
  /** When to look again, if nothing prompts it sooner. */
  wakeAt?: number;
}

/** How long a record that exists, and does not show yet, is given. */
const CATCH_UP_MS = 5 * SECOND;

/** Facts that stay true for a whole pass. */
const LASTING: Question[0][] = [
  "brief",
  "list",
  "file",
  "compare",
  "arrivals",
  "digest",
  "required",
  "recentMerges",
  "blobs",
  "secrets",
];

/** One pass over a task: it observes, decides and acts, and remembers what it did in case the world is slow to show it. */
export class Pass {
  private readonly controller: Controller;
  private readonly task: TaskId;
  private readonly done: Effect[] = [];
  private readonly filed: Record<string, TaskId> = {};
  private readonly lasting = new Map<string, unknown>();
  private refused: Snapshot["refused"];
  private recorded: State | undefined;
  /** The latest record that another controller was found to have written first. */
  private taken = 0;
  private lostClaims = 0;
  private published: { from: string | undefined; to: string } | undefined;
  private unlock: (() => void) | undefined;

  constructor(controller: Controller, task: TaskId) {
    this.controller = controller;
    this.task = task;
  }

  /** Undefined when the task must be looked at again. */
  async look(): Promise<Outcome | undefined> {
    const ports = this.controller.open(this.task);
    const snapshot = await this.observe(ports);
    // Deciding again from a record that is known to be outdated would only lose again, and perhaps waste a run.
    if ((snapshot.state?.ledger.seq ?? 0) < this.taken) return { wakeAt: this.controller.now() + CATCH_UP_MS };
    let decision: Decision;
    try {
      decision = await this.decide(ports, snapshot);
      if (decision.record && !(await this.record(ports, decision.record, decision.move))) return undefined;
    } finally {
      this.unlock?.();
      this.unlock = undefined;
    }

    const state = decision.record ?? snapshot.state;
    const { move, chores, wakeAt } = decision;
    for (const effect of move ? [move, ...chores] : chores) {
      if (effect.kind !== "start")
        await this.perform(effect, ports, () => (state ? reportOf(state, snapshot.settings.settings) : ""));
    }
    return move ? undefined : { ledger: state?.ledger, wakeAt };
  }

  private async observe({ store, tracker, repo }: Ports): Promise<Snapshot> {
    const [loaded, ask, seen, settings] = await Promise.all([
      store.load(),
      tracker.read(),
      repo.branch(),
      repo.settings(),
    ]);
    const { task, done, filed, refused, recorded, published, controller } = this;
    const state = recorded && recorded.ledger.seq >= (loaded?.ledger.seq ?? 0) ? recorded : loaded;
    const branch = published && seen.head === published.from ? { ...seen, head: published.to } : seen;
    const { host } = controller;
    return {
      task,
      host,
      nonce: controller.nonce(),
      state,
      ask,
      branch,
      settings,
      answers: this.lasting,
      done,
      refused,
      filed,
    };
  }

  /** Asks for a decision, reading the facts that it calls for until it has them all. */
  private async decide(ports: Ports, snapshot: Snapshot): Promise<Decision> {
    const readers = readersOf(this.controller, ports, snapshot.state);
    const answers = new Map(this.lasting);
    const read = async (question: Question) => {
      const [name, ...args] = question;
      const answer = await (readers[name] as (...args: unknown[]) => Promise<unknown>)(...args);
      answers.set(keyOf(question), answer);
      if (LASTING.includes(name)) this.lasting.set(keyOf(question), answer);
    };

    for (;;) {
      const decision = decide({ ...snapshot, answers, refused: this.refused }, this.controller.now());
      if (!("questions" in decision)) return decision;
      const questions = [...new Map(decision.questions.map((question) => [keyOf(question), question])).values()];
      if (questions.some(([name]) => name === "peers"))
        this.unlock ??= await lockRepository(this.controller, this.task.repo);
      try {
        await Promise.all(questions.map(read));
      } catch (error) {
        if (!(error instanceof PermanentError) || this.refused) throw error;
        this.refused = { effect: "read", message: error.message };
      }
    }
  }

  /** A run starts before the record that names it, so that no recorded order is ever without one. */
  private async record({ runner, store }: Ports, state: State, move: Decision["move"]): Promise<boolean> {
    const order: Order | undefined = move?.kind === "start" ? move.order : undefined;
    if (move && order) {
      const run = await this.attempt(move, () => runner.start(order));
      if (!run) return false;
      Object.assign(state.ledger.inFlight.at(-1) ?? {}, { run });
      Object.assign(state.ledger.history.at(-1) ?? {}, { url: run.url });
      this.lasting.set(keyOf(["run", order.nonce]), { state: "running" });
    }
    if (!(await store.append(state, order))) {
      this.taken = state.ledger.seq;
      // Each lost claim has cost a run that ends unpaid, so the next waits for the host's back-off.
      if (order && ++this.lostClaims > 1) throw new Error("Another controller keeps claiming this task first.");
      return false;
    }
    this.recorded = state;
    return true;
  }

  private perform(effect: Exclude<Effect, { kind: "start" }>, ports: Ports, report: () => string): Promise<void> {
    return this.attempt(effect, () =>
      perform(effect, {
        controller: this.controller,
        task: this.task,
        ports,
        report,
        published: (commit) => effect.kind === "publish" && this.trust(effect.publication, commit),
        filed: (item, task) => (this.filed[item] = task),
      }),
    );
  }

  private async attempt<T>(effect: Effect, action: () => Promise<T>): Promise<T | undefined> {
    const { task, controller } = this;
    this.done.push(effect);
    try {
      const outcome = await action();
      controller.log({ task, effect: effect.kind, why: effect.why });
      return outcome;
    } catch (error) {
      if (!(error instanceof PermanentError)) throw error;
      controller.log({ task, effect: `${effect.kind} refused`, why: error.message });
      this.refused = { effect: effect.kind, message: error.message };
      return undefined;
    }
  }

  private trust({ expected, parents: [parent = ""], message, changes }: Publication, sha: string): void {
    this.published = { from: expected, to: sha };
    const files = changes.map(({ path }) => ({ path, status: "modified" }));
    this.lasting.set(keyOf(["arrivals", parent, sha]), {
      mergeBase: parent,
      commits: [{ sha, message }],
      files,
      truncated: false,
    });
  }
}
