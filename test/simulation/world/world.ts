import type { Ports } from "../../../src/controller/ports.ts";
import { decodeTask, encodeContext, encodeLedger } from "../../../src/core/formats/codec.ts";
import { ledgerJson, parseLedger } from "../../../src/core/formats/ledger-text.ts";
import { parseTaskContext } from "../../../src/core/formats/task-context.ts";
import type { Task as State } from "../../../src/core/task/task.ts";
import type { TaskId } from "../../../src/core/task/names.ts";
import { Clock } from "./clock.ts";
import { portsOf } from "./ports.ts";
import { Repository, type RepositoryOptions } from "./repository.ts";
import type { Task } from "./task.ts";

/** What GitHub, the worker and the default settings guarantee. The simulation takes each away to show that its invariants notice. */
export const SAFEGUARDS = {
  recordLock: true,
  nonceCheck: true,
  shaCheck: true,
  revertBranch: true,
  baseClaim: true,
  oneAtATime: true,
  choreLock: true,
  issueMarker: true,
  lastOutcome: true,
  maxReady: true,
  lastingRecords: true,
};

export const throughCodec = (state: State): State =>
  decodeTask(parseLedger(ledgerJson(encodeLedger(state)))!, parseTaskContext(JSON.stringify(encodeContext(state))));

/** GitHub in memory, as far as the five ports can tell. */
export class World {
  readonly clock = new Clock();
  readonly repositories = new Map<string, Repository>();
  safeguards = SAFEGUARDS;
  /** Hears each webhook. */
  notify: (task: Task) => void = () => {};
  /** A task as it reads after being stored. */
  stored = throughCodec;

  get tasks(): Task[] {
    return [...this.repositories.values()].flatMap((repository) => repository.tasks);
  }

  addRepository(name: string, options: RepositoryOptions = {}): Repository {
    const repository = new Repository(this, name, options);
    this.repositories.set(name, repository);
    return repository;
  }

  task({ repo, key }: TaskId): Task {
    const task = this.repositories.get(repo)?.tasks[Number(key) - 1];
    if (!task) throw new Error(`No task ${repo}#${key}`);
    return task;
  }

  open(id: TaskId): Ports {
    return portsOf(this.task(id));
  }
}
