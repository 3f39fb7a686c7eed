import type { Immutable } from "immer";
import type { Hold, Question } from "./hold.ts";
import { type Item, ItemSpec } from "./item.ts";
import type { Run, RunHandle } from "./run.ts";
import type { Task, Verification } from "./task.ts";

/** The commit that the next work builds on. */
export const tipOf = ({ branch }: Task): string => branch.head?.sha ?? branch.start;

/** Until its items are read or a planner is sent, nothing has been built on a task's text. */
export const hasBegun = ({ items, iteration }: Task): boolean => items.length > 0 || iteration > 0;

export const hasCommits = (task: Task): boolean => tipOf(task) !== task.branch.start;

/** Whether a reviewer has approved all of the change as it now stands. */
export const isApproved = ({ branch }: Task): boolean => !!branch.head && branch.approved === branch.head.sha;

export const proofOf = (task: Task) => (task.proof?.commit === tipOf(task) ? task.proof : undefined);

export const verificationOf = ({ branch: { work } }: Task): Verification | undefined =>
  work.kind === "verifying" ? work : undefined;

/** The iterations' runs and the proof's. */
export const allRuns = ({ runs, proofRun }: Task): (RunHandle & Partial<Run>)[] =>
  proofRun ? [...runs, proofRun] : [...runs];

/** The runs that are not known to have ended. */
export const activeRuns = ({ runs }: Task): Run[] => runs.filter(({ settled }) => !settled);

export const holdOf = <Kind extends Hold["kind"]>({ holds }: Task, kind: Kind) =>
  holds.find((hold): hold is Hold & { kind: Kind } => hold.kind === kind);

export const questionsOf = ({ holds }: Task): Question[] => holds.filter((hold) => hold.kind === "question");

/** False for a plain task, whose only item is `WHOLE`. */
export const isList = ({ specs }: Task): boolean => specs.length > 0;

export const specOf = ({ specs, title }: Task, id: string): Immutable<ItemSpec> =>
  specs.find((spec) => spec.id === id) ?? ItemSpec.parse({ id, title });

export const itemOf = ({ items }: Task, id: string | undefined): Item | undefined =>
  items.find((item) => item.id === id);

export const itemsThatAre = ({ items }: Task, ...statuses: Item["status"][]): Item[] =>
  items.filter((item) => statuses.includes(item.status));

export const allDone = ({ items }: Task): boolean => items.length > 0 && items.every(({ status }) => status === "done");

/** The items whose verdict some finished work is waiting to share. */
export const awaitedItems = (task: Task): string[] =>
  itemsThatAre(task, "deferred").flatMap(({ id }) => specOf(task, id).verdictWith ?? []);

/** Merged research whose task list has yet to get its issue. */
export const owesNextTask = ({ next }: Task): boolean => next?.wanted !== undefined && next.key === undefined;
