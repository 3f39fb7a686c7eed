import type { Check } from "../checks/check.ts";
import { sortChecks } from "../checks/verdict.ts";
import type { View } from "../messages/view.ts";
import type { Activity, RecordedCause } from "../task/causes.ts";
import { tipOf } from "../task/queries.ts";
import type { Task } from "../task/task.ts";
import { type FactRequest, type Facts, keyOf, type Snapshot } from "./snapshot.ts";
import type { TrackerState } from "./world.ts";

export interface Wait {
  kind: "wait";
  /** What people are told. Without one, the task keeps the cause that it has. */
  cause?: Activity | RecordedCause;
  /** When to look again, if no event comes sooner. */
  until?: number;
  /** An edit of the pull request could restart its CI, so the report is not rewritten now. */
  ciIsRunning?: boolean;
}

/** All that a rule may read. */
export interface DecisionContext extends View {
  readonly now: number;
  readonly snapshot: Snapshot;
  readonly tracker: TrackerState;
  /** What the rules before this one are waiting for. */
  readonly waits: readonly Wait[];
  /** Something that costs a call. If it has not been read yet, the decision ends here, and is made again once it has. */
  readonly fact: <Name extends keyof Facts>(name: Name, ...args: Parameters<Facts[Name]>) => ReturnType<Facts[Name]>;
  /** Says that a fact will be needed, so that it is read along with the next one that is missing. */
  readonly prefetch: (...request: FactRequest) => void;
}

/** Most decisions throw it, so it is made once. */
export const MISSING_FACT = new Error("The decision needs more facts.");

/** The facts that the rules ask for and lack are added to `missing`. */
export function contextFor(snapshot: Snapshot, task: Task, now: number, missing: FactRequest[]): DecisionContext {
  const { tracker, branch, host, answers } = snapshot;
  return {
    ...{
      snapshot,
      task,
      now,
      tracker,
      branch,
      host,
      tip: tipOf(task),
      settings: snapshot.settings.settings,
      waits: [],
    },
    fact(name, ...args) {
      const request = [name, ...args] as unknown as FactRequest;
      if (answers.has(keyOf(request))) return answers.get(keyOf(request)) as ReturnType<Facts[typeof name]>;
      missing.unshift(request);
      throw MISSING_FACT;
    },
    prefetch: (...request) => answers.has(keyOf(request)) || missing.push(request),
  };
}

/** A commit's checks, less those that the settings ignore or leave to a person. */
export const checksOf = ({ fact, settings }: DecisionContext, commit: string): Check[] =>
  sortChecks(fact("checks", commit), settings.ci).counted;
