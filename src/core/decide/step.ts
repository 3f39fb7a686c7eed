import { tipOf } from "../task/queries.ts";
import { applyTransition, type Transition } from "../task/transitions/transition.ts";
import { MINUTE, SECOND } from "../time.ts";
import type { DecisionContext, Wait } from "./context.ts";
import type { Operation } from "./effects.ts";

/** A rule changes nothing itself. It returns what is to happen, or nothing when it does not apply. */
export type Rule = (context: DecisionContext) => Step;

/**
 * A list is taken in order, up to its first operation or wait. A rule in a list sees the task as the transitions
 * before it have left it.
 */
export type Step =
  | Transition
  | Operation
  | Wait
  | Rule
  | Step[]
  | { kind: "first-of"; steps: Step[] }
  | { kind: "meanwhile"; step: Step }
  | false
  | undefined;

/** Takes the first step that does something: changes the task, waits, or calls for an operation. */
export const firstOf = (...steps: Step[]): Step => ({ kind: "first-of", steps });

/** The same, for rules that are also told what they are about. */
export const firstAbout = <Subject>(
  subject: Subject,
  rules: ((context: DecisionContext, subject: Subject) => Step)[],
): Step => firstOf(...rules.map((rule) => (context: DecisionContext) => rule(context, subject)));

/** If this step waits, the steps after it still go on. */
export const meanwhile = (step: Step): Step => ({ kind: "meanwhile", step });

export const wait = (cause?: Wait["cause"], until?: number): Wait => ({ kind: "wait", cause, until });

export const lookAgainAt = (time: number | undefined): Step => meanwhile(wait(undefined, time));

/** Waits for what no event announces. The longer nothing has happened, the less often it is worth looking. */
export const poll: Rule = ({ now, task }) =>
  wait(undefined, now + Math.min(Math.max((now - task.updatedAt) / 2, SECOND), 5 * MINUTE));

/** An operation that this pass has already done is not repeated: GitHub is only slow to show it. */
export const perform =
  (operation: Operation): Rule =>
  ({ snapshot }) => {
    const text = JSON.stringify(operation);
    return snapshot.done.some((done) => done.kind === operation.kind && JSON.stringify(done) === text)
      ? poll
      : operation;
  };

/** What has come of the steps so far. */
export interface Evaluation {
  context: DecisionContext;
  /** The names of the transitions that changed the task. */
  transitions: string[];
  operation?: Operation;
  waiting?: boolean;
}

export function evaluate(before: Evaluation, step: Step): Evaluation {
  const { context } = before;
  if (!step || before.operation || before.waiting) return before;
  if (typeof step === "function") return evaluate(before, step(context));
  if (Array.isArray(step)) return step.reduce(evaluate, before);
  switch (step.kind) {
    case "transition": {
      const task = applyTransition(context.task, step);
      if (task === context.task) return before;
      return { context: { ...context, task, tip: tipOf(task) }, transitions: [...before.transitions, step.name] };
    }
    case "wait":
      return { ...before, context: { ...context, waits: [...context.waits, step] }, waiting: true };
    case "meanwhile":
      return { ...evaluate(before, step.step), waiting: false };
    case "first-of":
      return step.steps.reduce(
        (last, next) => (last.context.task === context.task ? evaluate(last, next) : last),
        before,
      );
    default:
      return { ...before, operation: step };
  }
}
