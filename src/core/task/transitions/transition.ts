import { type Draft, produce } from "immer";
import type { Task } from "../task.ts";

/** A task inside a transition. It is written to as if it could change, and Immer makes the new task from that. */
export type TaskDraft = Draft<Task>;

/** One named change of a task, which a rule may return. */
export interface Transition {
  kind: "transition";
  name: string;
  recipe: (task: TaskDraft) => void;
}

export const transition =
  <Args extends unknown[]>(name: string, recipe: (task: TaskDraft, ...args: Args) => unknown) =>
  (...args: Args): Transition => ({ kind: "transition", name, recipe: (task) => void recipe(task, ...args) });

/** Returns the very same task if the transition changes nothing. */
export function applyTransition(task: Task, { recipe }: Transition): Task {
  const next = produce(task, recipe);
  return isSame(next, task) ? task : next;
}

/** Deep equality in which an undefined field is the same as an absent one, as it is once stored. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || !isObject(a) || !isObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
