import type { Check } from "../checks/check.ts";
import type { Move } from "./effects.ts";
import type { Run, Ledger } from "../formats/ledger.ts";
import type { Settings } from "../settings/settings.ts";
import { type Facts, keyOf, type Question, type Snapshot } from "./snapshot.ts";
import type { TaskContext, State } from "../formats/task-context.ts";
import { MINUTE, SECOND } from "../time.ts";
import type { TrackerState, Branch, Host } from "./world.ts";
import { sortChecks } from "../checks/verdict.ts";

/** `again`: the state changed, so start from the first rule. `wait`: nothing more can be done now. */
export type Step = "again" | "wait" | Move;

/** A rule answers undefined when it does not apply. */
export type Rule<Subject = void> = (c: Case, subject: Subject) => Step | undefined;

/** Ends a decision that needs facts which have not been read yet. Most decisions throw it, so it is made once. */
export const UNANSWERED = new Error("The decision needs more facts.");

/** For plain data, several times as fast as `structuredClone`. */
function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  const result = { ...value };
  for (const key in result) if (typeof result[key] === "object") result[key] = copy(result[key]);
  return result;
}

/** A task before the rules: what was observed, and a working copy of its state for them to change. */
export class Case {
  readonly snapshot: Snapshot;
  readonly now: number;
  readonly ledger: Ledger;
  readonly dossier: TaskContext;
  readonly ask: TrackerState;
  readonly branch: Branch;
  readonly host: Host;
  readonly settings: Settings;

  /** What the task is waiting for, in the order that the rules found it. */
  waits: { status: "running" | "waiting"; reason: string }[] = [];
  wakeAt: number | undefined;
  /** An edit of the pull request could restart its CI. */
  ciIsRunning = false;
  private readonly wanted: Question[] = [];

  constructor(snapshot: Snapshot, state: State, now: number) {
    // The specs may be many, and are only ever replaced whole.
    this.dossier = { ...copy({ ...state.dossier, specs: [] }), specs: state.dossier.specs };
    this.ledger = copy(state.ledger);
    ({ ask: this.ask, branch: this.branch, host: this.host } = snapshot);
    this.snapshot = snapshot;
    this.settings = snapshot.settings.settings;
    this.now = now;
  }

  /** The commit that the next work builds on. */
  get tip(): string {
    return this.ledger.head?.sha ?? this.ledger.start;
  }

  /** Whether anything has been put on the branch. */
  get hasWork(): boolean {
    return this.tip !== this.ledger.start;
  }

  get isActive(): boolean {
    return ["running", "waiting", "ready"].includes(this.ledger.status);
  }

  /** A blocked task has not ended: it still follows its branch and its pull request. */
  get hasEnded(): boolean {
    return this.ledger.status === "stopped" || this.ledger.status === "merged";
  }

  /** The orders whose runs are not known to be over. */
  get running(): Run[] {
    return this.ledger.inFlight.filter((flight) => !flight.settled);
  }

  /** A commit's checks, less those that the settings ignore or leave to a person. */
  checksOf(commit: string): Check[] {
    return sortChecks(this.fact("checks", commit), this.settings.ci).counted;
  }

  fact<Name extends keyof Facts>(name: Name, ...args: Parameters<Facts[Name]>): ReturnType<Facts[Name]> {
    const question = [name, ...args] as unknown as Question;
    const key = keyOf(question);
    if (this.snapshot.answers.has(key)) return this.snapshot.answers.get(key) as ReturnType<Facts[Name]>;
    this.wanted.unshift(question);
    throw UNANSWERED;
  }

  /** What to read before the decision is made again. */
  get questions(): Question[] {
    return this.wanted.filter((question) => !this.snapshot.answers.has(keyOf(question)));
  }

  /** Says that a fact will be needed, so that it is read along with the next one that is missing. */
  expect(...question: Question): void {
    this.wanted.push(question);
  }

  lookAgainAt(time: number | undefined): void {
    if (time !== undefined && time > this.now) this.wakeAt = Math.min(time, this.wakeAt ?? time);
  }

  /** For what no event announces: the longer nothing has happened, the less often it is worth looking. */
  lookAgainSoon(): "wait" {
    this.lookAgainAt(this.now + Math.min(Math.max((this.now - this.ledger.updatedAt) / 2, SECOND), 5 * MINUTE));
    return "wait";
  }

  wait(status: "running" | "waiting", reason: string, until?: number): "wait" {
    this.waits.push({ status, reason });
    this.lookAgainAt(until);
    return "wait";
  }

  /** A move that this pass has made already is not made twice: the world is only slow to show it. */
  act(move: Move): Step {
    const text = JSON.stringify(move);
    const made = this.snapshot.done.some((other) => other.kind === move.kind && JSON.stringify(other) === text);
    return made ? this.lookAgainSoon() : move;
  }
}

/** The step of the first rule that applies. */
export function firstOf<Subject>(rules: Rule<Subject>[], c: Case, subject: Subject): Step | undefined {
  for (const rule of rules) {
    const step = rule(c, subject);
    if (step) return step;
  }
  return undefined;
}

/** One part of a task may wait while the rest goes on. */
export const meanwhile = (step: Step | undefined): Step | undefined => (step === "wait" ? undefined : step);
