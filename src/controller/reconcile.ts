import { type Decision, decide, leaseRecord } from "../core/decide/decide.ts";
import type { Effect } from "../core/decide/effects.ts";
import { type FactRequest, keyOf, type Snapshot } from "../core/decide/snapshot.ts";
import { PermanentError } from "../core/errors.ts";
import type { Publication } from "../core/formats/change.ts";
import { reportOf } from "../core/messages/report.ts";
import { withChoices } from "../core/settings/choices.ts";
import { nameOf, type TaskId } from "../core/task/names.ts";
import type { Task } from "../core/task/task.ts";
import { runDispatched } from "../core/task/transitions/runs.ts";
import { applyTransition } from "../core/task/transitions/transition.ts";
import { SECOND } from "../core/time.ts";
import type { Controller } from "./controller.ts";
import { createTask } from "./create-task.ts";
import { perform, sharedWrite } from "./effects.ts";
import { readersOf } from "./facts.ts";
import { merge } from "./merge.ts";
import type { Ports } from "./ports.ts";
import { lockRepository } from "./repository-lock.ts";
import { hasRivals, isOthers, noteRival, noteWriters } from "./rivals.ts";

export interface Outcome {
  task?: Task;
  /** When to reconcile the task again, if nothing wakes it sooner. */
  wakeAt?: number;
}

/** After this many steps a task goes to the back of the queue, so that it cannot starve the others. */
const MAX_STEPS = 30;
/** How long to wait for a record that is known to exist, but that GitHub does not show yet. */
const CATCH_UP_MS = 5 * SECOND;

/** How long the writer of a record is given to dispatch the run that may follow it. */
const TIME_TO_DISPATCH = 10 * SECOND;

/** Facts that stay true for a whole pass. */
const STABLE_FACTS: FactRequest[0][] = [
  "taskText",
  "linkedIssue",
  "thread",
  "loopHistory",
  "list",
  "file",
  "text",
  "files",
  "compare",
  "arrivals",
  "commitStyle",
  "digest",
  "required",
  "recentMerges",
  "blobs",
  "secrets",
  "sources",
  "merged",
  "parent",
];

/** Moves a task on until there is only waiting to do. Run one at a time for each task. */
export async function reconcile(controller: Controller, task: TaskId): Promise<Outcome> {
  const pass = new Pass(controller, task);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const outcome = await pass.step();
    if (outcome) return outcome;
  }
  return { wakeAt: controller.now() + SECOND };
}

/** One pass over a task: it observes, decides and acts, and remembers what it did in case GitHub is slow to show it. */
class Pass {
  private readonly controller: Controller;
  private readonly task: TaskId;
  private readonly done: Effect[] = [];
  private readonly filed: Record<string, TaskId> = {};
  private readonly stableAnswers = new Map<string, unknown>();
  private refused: Snapshot["refused"];
  private recorded: Task | undefined;
  /** The latest record that another controller was found to have written first. */
  private takenSeq = 0;
  private lostClaims = 0;
  /** When this step began to read. */
  private readAt = 0;
  private published: { from: string | undefined; to: string } | undefined;
  private unlock: (() => void) | undefined;
  /** The last step's ports, where its operation changed nothing that they have read but what this pass remembers. */
  private keptPorts: Ports | undefined;

  constructor(controller: Controller, task: TaskId) {
    this.controller = controller;
    this.task = task;
  }

  /** Reads, decides and acts once. Undefined when another step must follow. */
  async step(): Promise<Outcome | undefined> {
    const ports = this.keptPorts ?? this.controller.open(this.task);
    if (!this.keptPorts) this.readAt = this.controller.now();
    this.keptPorts = undefined;
    const snapshot = await this.observe(ports);
    // Deciding again from a record that is known to be outdated would only lose again, and perhaps waste a run.
    if ((snapshot.recorded?.seq ?? 0) < this.takenSeq) return { wakeAt: this.controller.now() + CATCH_UP_MS };
    let decision: Decision;
    try {
      decision = await this.decide(ports, snapshot);
      if (decision.operation?.kind === "start" && hasRivals(this.controller) && !this.mayDispatch(snapshot))
        return await this.takeLease(ports, snapshot);
      if (decision.record && !(await this.record(ports, decision.record, decision.operation))) return undefined;
    } finally {
      this.unlock?.();
      this.unlock = undefined;
    }

    const task = decision.record?.task ?? decision.unrecorded ?? snapshot.recorded;
    const { operation, notifications, wakeAt } = decision;
    const report = () => (task ? reportOf(task, withChoices(snapshot.settings.settings, task.choices)) : "");
    const shared = sharedWrite(notifications, ports.tracker, report);
    for (const effect of operation ? [operation, ...notifications] : notifications) {
      if (effect.kind === "start") continue;
      await this.attempt(effect, shared.get(effect) ?? (() => this.perform(effect, ports, report)));
    }
    const madeBranch = operation?.kind === "publish" && this.published && !snapshot.branch.head;
    if (operation?.kind === "start" || (madeBranch && !snapshot.branch.pullRequest)) this.keptPorts = ports;
    return operation ? undefined : { task, wakeAt };
  }

  private async observe({ store, tracker, repo }: Ports): Promise<Snapshot> {
    const [loaded, trackerState, seen, settings] = await Promise.all([
      this.justWritten() ?? store.load(),
      tracker.read(),
      repo.branch(),
      repo.settings(),
    ]);
    const { done, filed, refused, published, controller } = this;
    noteWriters(controller, loaded ? [loaded] : []);
    return {
      ...{ id: this.task, host: controller.host, nonce: controller.nonce(), settings, done, refused, filed },
      recorded: this.recorded && this.recorded.seq >= (loaded?.seq ?? 0) ? this.recorded : loaded,
      tracker: trackerState,
      branch: published && seen.head === published.from ? { ...seen, head: published.to } : seen,
      published: published?.to,
      answers: this.stableAnswers,
    };
  }

  /** No read would be sure to show a newer record yet, and the next one is claimed in any case. */
  private justWritten(): Task | undefined {
    const { recorded, takenSeq, controller } = this;
    const isLatest = recorded && recorded.seq > takenSeq && controller.now() < recorded.updatedAt + CATCH_UP_MS;
    return isLatest ? recorded : undefined;
  }

  /** Asks for a decision, reading the facts that it calls for until it has them all. */
  private async decide(ports: Ports, snapshot: Snapshot): Promise<Decision> {
    const readers = readersOf(this.controller, ports, snapshot.recorded);
    const answers = new Map(this.stableAnswers);
    const read = async (request: FactRequest) => {
      const [name, ...args] = request;
      const answer = await (readers[name] as (...args: unknown[]) => Promise<unknown>)(...args);
      answers.set(keyOf(request), answer);
      if (name === "peers") noteWriters(this.controller, answer as Task[]);
      if (STABLE_FACTS.includes(name)) this.stableAnswers.set(keyOf(request), answer);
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

  /** It has written a record in this pass, or so lately that the others still leave it the dispatch. */
  private mayDispatch({ recorded }: Snapshot): boolean {
    if (!recorded || isOthers(this.controller, recorded)) return false;
    return this.recorded !== undefined || this.controller.now() < recorded.updatedAt + TIME_TO_DISPATCH / 2;
  }

  /** Every replica that dispatches a run uses a runner, though only one pays for an agent. So they settle first which one may. */
  private async takeLease(ports: Ports, snapshot: Snapshot): Promise<Outcome | undefined> {
    const { recorded } = snapshot;
    const freeAt = recorded && isOthers(this.controller, recorded) ? recorded.updatedAt + TIME_TO_DISPATCH : 0;
    if (this.controller.now() < freeAt) return { wakeAt: freeAt };
    const task = leaseRecord(snapshot, this.controller.now());
    if (task) await this.record(ports, { task, transitions: [] });
    return undefined;
  }

  /** A run starts before the record that names it, so that a crash between the two leaves no recorded order without a run. */
  private async record({ runner, store }: Ports, record: NonNullable<Decision["record"]>, operation?: Effect) {
    let { task } = record;
    const order = operation?.kind === "start" ? operation.order : undefined;
    if (operation && order) {
      const location = await this.attempt(operation, () => runner.start(order));
      if (!location) return false;
      task = applyTransition(task, runDispatched(order, location));
      this.stableAnswers.set(keyOf(["run", order.nonce]), { state: "running" });
    }
    if (!(await store.append(task, order))) {
      this.takenSeq = task.seq;
      noteRival(this.controller, this.controller.now());
      // Each lost race has started a run for nothing, so after the second the queue's back-off takes over.
      if (order && ++this.lostClaims > 1) throw new Error("Another controller keeps claiming this task first.");
      return false;
    }
    this.recorded = task;
    this.controller.debug?.({ task: this.task, seq: task.seq, transitions: record.transitions });
    return true;
  }

  private async perform(effect: Exclude<Effect, { kind: "start" }>, ports: Ports, report: () => string) {
    if (effect.kind === "publish") return this.publish(effect.publication, ports);
    if (effect.kind === "delegate") return this.delegate(effect, ports);
    if (effect.kind === "merge")
      return merge(effect, ports.repo, { readAt: this.readAt, now: () => this.controller.now() });
    if (effect.kind === "wake") return this.controller.wake(effect.task);
    return perform(effect, ports, report);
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

  /** Remembers the new commit, so that the next step can use it before GitHub shows it. */
  private async publish(publication: Publication, { repo }: Ports): Promise<void> {
    const sha = await repo.publish(publication);
    if (sha === undefined) return;
    const { expected, parents, message, changes } = publication;
    const mergeBase = parents[0] ?? "";
    const files = changes.map(({ path }) => ({ path, status: "modified" }));
    const comparison = { mergeBase, commits: [{ sha, message }], files, truncated: false };
    this.published = { from: expected, to: sha };
    this.stableAnswers.set(keyOf(["arrivals", mergeBase, sha]), comparison);
  }

  private async delegate({ repo, item, request }: Extract<Effect, { kind: "delegate" }>, { tracker }: Ports) {
    const marker = `${nameOf(this.task)}-${item}`.replace(/[^\w.-]/g, "-");
    const task = await tracker.file({ repo, marker, title: request.title, text: request.text, asker: request.asker });
    await createTask(this.controller, task, request);
    this.filed[item] = task;
  }
}
