import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Controller } from "../controller/controller.ts";
import type { Ports, Tracker } from "../controller/ports.ts";
import { PermanentError } from "../core/errors.ts";
import { nameOf, type TaskId } from "../core/task/names.ts";
import type { Task } from "../core/task/task.ts";
import { recordCreated } from "../core/task/transitions/lifecycle.ts";
import { applyTransition, type Transition } from "../core/task/transitions/transition.ts";
import { SECOND } from "../core/time.ts";
import type { Activity, Event } from "./activity.ts";
import { localRepo } from "./ports/repo.ts";
import { Runs } from "./ports/runs.ts";
import { localStore } from "./ports/store.ts";
import { localTracker, titleOf } from "./ports/tracker.ts";
import { Gates } from "./ports/verifier.ts";
import { readText } from "./state/files.ts";
import { type Folder, folderAt, writeTaskFiles, linkedFolders, moveToHistory } from "./state/folder.ts";
import { loadInput, newInput, saveInput, type TaskInput } from "./state/input.ts";
import { readRecord } from "./state/record.ts";
import type { LocalRepository, LocalTask } from "./task.ts";

const nonce = () => randomUUID().replaceAll("-", "");

export interface HostOptions {
  /** The checkout that Ralph was started in, and then those that a plan may span. */
  repositories: [LocalRepository, ...LocalRepository[]];
  folder: Folder;
  input: TaskInput;
  activity: Activity;
  watch: (event: Event, task: LocalTask) => void;
}

/** The controller's host on a laptop: the user's task, and the tasks that its plan has sent to other repositories. */
export class LocalHost implements Controller {
  readonly host = { id: "local", leaseMs: 0, idleMs: 5 * SECOND, local: true };
  readonly main: LocalTask;
  readonly #options: HostOptions;
  readonly #tasks = new Map<string, { task: LocalTask; ports: Ports; runs: Runs }>();

  constructor(options: HostOptions) {
    this.#options = options;
    this.main = this.#add(options.repositories[0], options.folder, options.input);
    for (const folder of linkedFolders(options.folder)) {
      const input = loadInput(folder);
      if (input?.filed) this.#add(this.#repository(input.filed.repo), folder, input);
    }
  }

  get tasks(): LocalTask[] {
    return [...this.#tasks.values()].map(({ task }) => task);
  }

  open(id: TaskId): Ports {
    const known = this.#tasks.get(nameOf(id));
    if (!known)
      throw new PermanentError(`The files of the task ${nameOf(id)} are gone. Start afresh with \`--force\`.`);
    const { task, ports } = known;
    return task.github?.portsFor(ports, task) ?? ports;
  }

  now = Date.now;
  nonce = nonce;
  wake = () => this.#options.activity.wake();
  /** The records say all that a person watching needs. */
  log = () => undefined;

  /** Collects the work that a process which died has left behind, and removes its clones. */
  async recover(): Promise<void> {
    for (const { runs } of this.#tasks.values()) await runs.recover();
    for (const { clones } of this.#options.repositories) await clones.clear();
  }

  /** Writes a record that no rule has asked for. */
  async record({ id }: LocalTask, state: Task, change: Transition): Promise<void> {
    const created = recordCreated(`${this.host.id}.${nonce()}`, this.now());
    await this.open(id).store.append([change, created].reduce(applyTransition, state));
  }

  /** Each round of a standing backlog has its own pull request. */
  proposeAnotherBranch(): void {
    const { branches, folder, input } = this.main;
    branches.proposed = branchFor(folder);
    saveInput(folder, input);
  }

  /** A later item may have the id of an earlier one, and must not be given its finished task. */
  retireLinkedTasks(): void {
    for (const { id, folder } of this.tasks.filter((task) => task !== this.main)) {
      moveToHistory(folder, this.main.folder);
      this.#tasks.delete(nameOf(id));
    }
  }

  #repository(name: string): LocalRepository {
    const found = this.#options.repositories.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (found) return found;
    throw new PermanentError(`The plan needs the repository ${name}. Name its folder with \`--also\`.`);
  }

  #add(repository: LocalRepository, folder: Folder, input: TaskInput): LocalTask {
    const { activity, watch } = this.#options;
    const state = readRecord(folder);
    if (!state || !input.branches) {
      input.branches = { base: repository.branch, proposed: branchFor(folder) };
      saveInput(folder, input);
    }
    // A checkout that has been renamed keeps the name that its records have.
    const id = state?.id ?? { repo: repository.name, key: input.key };
    const emit = (event: Event) => watch(event, task);
    const task: LocalTask = { ...repository, id, folder, input, branches: input.branches, state, activity, emit };
    const runs = new Runs(task);
    const tracker = localTracker(task, (filing) => Promise.resolve(this.#file(filing)));
    const ports = {
      store: localStore(task, runs),
      repo: localRepo(task),
      runner: runs,
      verifier: new Gates(task),
      tracker,
    };
    this.#tasks.set(nameOf(id), { task, ports, runs });
    return task;
  }

  #file({ repo, marker, text }: Parameters<Tracker["file"]>[0]): TaskId {
    const filed = this.tasks.find(({ input }) => input.filed?.marker === marker);
    if (filed) return filed.id;
    const repository = this.#repository(repo);
    const { git, keepContext } = this.main.input.choices;
    const input = { ...newInput(String(this.#tasks.size), { git, keepContext }), filed: { repo, marker } };
    const folder = folderAt(join(this.main.folder.linked, input.key));
    writeTaskFiles(folder, text);
    return this.#add(repository, folder, input).id;
  }
}

function branchFor(folder: Folder): string {
  const title = titleOf(readText(folder.task) ?? "");
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `ralph/${[...words.slice(0, 5), nonce().slice(0, 6)].join("-")}`;
}
