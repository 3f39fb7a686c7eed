import type { Ports } from "../controller/ports.ts";
import type { Settings } from "../core/settings/settings.ts";
import type { TaskId } from "../core/task/names.ts";
import type { Task } from "../core/task/task.ts";
import type { Activity, Event } from "./activity.ts";
import type { Clones } from "./clones/clones.ts";
import type { Checkout, Identity } from "./git/checkout.ts";
import type { Folder, Place } from "./state/folder.ts";
import type { TaskInput } from "./state/input.ts";

/** One repository, for as long as this process holds its lock. */
export interface LocalRepository extends Checkout {
  /** How a plan names it. */
  name: string;
  /** The branch that is checked out, or was when the task began. */
  branch: string;
  identity: Identity;
  settings: Settings;
  clones: Clones;
  /** Which of the checkout's folders this run keeps its state in. */
  place: Place;
  /** The git remote, for the workflows that push. */
  remote?: string;
  /** For the workflows that open a pull request. */
  github?: OnGitHub;
}

/** The same repository on GitHub. */
export interface OnGitHub {
  /** Refuses a start from commits that GitHub lacks. */
  checkStart(head: string): Promise<void>;
  /** The same ports for one look, with the work pushed to a pull request whose CI is the verdict. */
  portsFor(ports: Ports, task: LocalTask): Ports;
}

/** One task in its repository. */
export interface LocalTask extends LocalRepository {
  id: TaskId;
  folder: Folder;
  input: TaskInput;
  branches: NonNullable<TaskInput["branches"]>;
  /** The latest record. */
  state?: Task;
  activity: Activity;
  emit(event: Event): void;
}

export const isDone = (task: Task | undefined): boolean => task?.stage === "ready" || task?.lifecycle.kind === "merged";

export const spansRepositories = (task: Task | undefined): boolean => task?.specs.some(({ repo }) => repo) ?? false;

/** Of the tasks that commit to one branch in turn, the one that speaks for them all. */
export const lastIn = (root: string, tasks: LocalTask[]) => tasks.findLast((task) => task.root === root);
