import { type Decision, decide } from "../core/decide/decide.ts";
import type { Effect } from "../core/decide/effects.ts";
import { type FactRequest, keyOf, type Snapshot } from "../core/decide/snapshot.ts";
import { PermanentError } from "../core/errors.ts";
import type { Publication } from "../core/formats/change.ts";
import { reportOf } from "../core/messages/report.ts";
import type { TaskId } from "../core/task/names.ts";
import type { Task } from "../core/task/task.ts";
import { runDispatched } from "../core/task/transitions/runs.ts";
import { applyTransition } from "../core/task/transitions/transition.ts";
import { SECOND } from "../core/time.ts";
import type { Controller } from "./controller.ts";
import { perform } from "./effects.ts";
import { readersOf } from "./facts.ts";
import type { Ports } from "./ports.ts";
import { lockRepository } from "./repository-lock.ts";

export interface Outcome {
  task?: Task;
  /** When to look again, if nothing prompts it sooner. */
  wakeAt?: number;
}

/** How long a record that exists, and does not show yet, is given. */
const CATCH_UP_MS = 5 * SECOND;

/** Facts that stay true for a whole pass. */
const LASTING: FactRequest[0][] = [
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

/** One pass over a task: it observes, decides and acts, and remembers what it did in case GitHub is slow to show it. */
export class Pass {
  private readonly controller: Controller;
  private readonly task: TaskId;
  private readonly done: Effect[] = [];
  private readonly filed: Record<string, TaskId> = {};
  private readonly lasting = new Map<string, unknown>();
  private refused: Snapshot["refused"];
  private recorded: Task | undefined;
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
    if ((snapshot.recorded?.seq ?? 0) < this.taken) return { wakeAt: this.controller.now() + CATCH_UP_MS };
    let decision: Decision;
    try {
      decision = await this.decide(ports, snapshot);
      if (decision.record && !(await this.record(ports, decision.record, decision.operation))) return undefined;
    } finally {
      this.unlock?.();
      this.unlock = undefined;
    }

    const task = decision.record?.task ?? snapshot.recorded;
    const { operation, notifications, wakeAt } = decision;
    const report = () => (task ? reportOf(task, snapshot.settings.settings) : "");
    for (const effect of operation ? [operation, ...notifications] : notifications) {
      if (effect.kind !== "start") await this.perform(effect, ports, report);
    }
    return operation ? undefined : { task, wakeAt };
  }

  private async observe({ store, tracker, repo }: Ports): Promise<Snapshot> {
    const [loaded, trackerState, seen, settings] = await Promise.all([
      store.load(),
      tracker.read(),
      repo.branch(),
      repo.settings(),
    ]);
    const { done, filed, refused, published, controller } = this;
    return {
      ...{ id: this.task, host: controller.host, nonce: controller.nonce(), settings, done, refused, filed },
      recorded: this.recorded && this.recorded.seq >= (loaded?.seq ?? 0) ? this.recorded : loaded,
      tracker: trackerState,
      branch: published && seen.head === published.from ? { ...seen, head: published.to } : seen,
      answers: this.lasting,
    };
  }

  /** Asks for a decision, reading the facts that it calls for until it has them all. */
  private async decide(ports: Ports, snapshot: Snapshot): Promise<Decision> {
    const readers = readersOf(this.controller, ports, snapshot.recorded);
    const answers = new Map(this.lasting);
    const read = async (request: FactRequest) => {
      const [name, ...args] = request;
      const answer = await (readers[name] as (...args: unknown[]) => Promise<unknown>)(...args);
      answers.set(keyOf(request), answer);
      if (LASTING.includes(name)) this.lasting.set(keyOf(request), answer);
    };

    for (;;) {
      const decision = decide({ ...snapshot, answers, refused: this.refused }, this.controller.now());
      if (!("missing" in decision)) return decision;
      const requests = [...new Map(decision.missing.map((request) => [keyOf(request), request])).values()];
      if (requests.some(([name]) => name === "peers"))
        this.unlock ??= await lockRepository(this.controller, this.task.repo);
      try {
        await Promise.all(requests.map(read));
      } catch (error) {
        if (!(error instanceof PermanentError) || this.refused) throw error;
        this.refused = { effect: "read", message: error.message };
      }
    }
  }

  /** A run starts before the record that names it, so that no recorded order is ever without one. */
  private async record(
    { runner, store }: Ports,
    { task, transitions }: NonNullable<Decision["record"]>,
    operation?: Effect,
  ) {
    const order = operation?.kind === "start" ? operation.order : undefined;
    if (operation && order) {
      const location = await this.attempt(operation, () => runner.start(order));
      if (!location) return false;
      task = applyTransition(task, runDispatched(order, location));
      this.lasting.set(keyOf(["run", order.nonce]), { state: "running" });
    }
    if (!(await store.append(task, order))) {
      this.taken = task.seq;
      // Each lost claim has cost a run that ends unpaid, so the next waits for the host's back-off.
      if (order && ++this.lostClaims > 1) throw new Error("Another controller keeps claiming this task first.");
      return false;
    }
    this.recorded = task;
    this.controller.debug?.({ task: this.task, seq: task.seq, transitions });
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
