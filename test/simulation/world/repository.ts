import type * as z from "zod";
import type { BaseClaim } from "../../../src/controller/ports.ts";
import { Settings, type SettingsRead } from "../../../src/core/settings/settings.ts";
import { isWatched } from "../../../src/core/task/watch.ts";
import type { Agents } from "./agents.ts";
import { Ci, type Pipeline } from "./ci.ts";
import { edited, Git, type Edits, type Tree } from "./git.ts";
import { Task } from "./task.ts";
import type { World } from "./world.ts";

/** The default branch's rules. */
export interface Rules {
  required?: string[];
  approvals?: number;
  /** A push dismisses the approvals. */
  dismisses?: boolean;
  current?: boolean;
  queue?: boolean;
}

export interface RepositoryOptions extends Partial<Agents> {
  settings?: z.input<typeof Settings>;
  files?: Tree;
  ci?: Pipeline;
  rules?: Rules;
}

export class Repository {
  readonly world: World;
  readonly name: string;
  readonly git = new Git();
  readonly ci: Ci;
  readonly tasks: Task[] = [];
  claims: BaseClaim[] = [];
  agents: Partial<Agents>;
  rules: Rules;
  settings!: SettingsRead;
  writers = ["maintainer"];
  private = false;
  /** The worker's workflow is on the default branch. */
  hasWorkflow = true;
  /** Whether `Closes #1` in a merged pull request closes the issue, which a setting can turn off. */
  closesIssues = false;
  /** The default branch's head. */
  main: string;

  constructor(world: World, name: string, options: RepositoryOptions) {
    this.world = world;
    this.name = name;
    this.agents = options;
    this.rules = options.rules ?? {};
    this.configure(options.settings ?? {});
    this.main = this.git.commit([], { "README.md": "An example.\n", ...options.files }, "Start", "maintainer");
    const isWatching = ({ latest }: Task, sha: string) =>
      latest && isWatched(latest) && this.git.ancestors(this.main).has(sha);
    this.ci = new Ci(world.clock, (sha) => {
      for (const task of this.tasks) if (task.head === sha || isWatching(task, sha)) task.changed();
    });
    if (options.ci) this.ci.pipeline = options.ci;
    for (const job of this.ci.pipeline(this.#buildOfMain())) this.ci.post(this.main, job);
  }

  get files(): Tree {
    return this.git.get(this.main).tree;
  }

  configure(settings: z.input<typeof Settings>, problems: string[] = []) {
    this.settings = { settings: Settings.parse(settings), problems };
  }

  /** Somebody opens an issue, and nobody has labelled it. */
  opens(title: string, text = ""): Task {
    const task = new Task(this, String(this.tasks.length + 1), title, text);
    this.tasks.push(task);
    return task;
  }

  /** A writer opens an issue and hands it to Ralph. */
  asks(text = "Make the parser accept ISO dates.", options: Partial<Task["options"]> = {}): Task {
    const task = this.opens("Fix the date parser", text);
    Object.assign(task.options, options);
    task.label();
    return task;
  }

  /** Somebody opens a pull request, and nobody has labelled it. */
  opensPullRequest(edits: Edits, { fork = false, draft = false } = {}): Task {
    const task = this.opens("Bump the date library", "Bumps it from 1 to 2.");
    task.adopted = true;
    task.fork = fork;
    task.branch = `bump-${task.id.key}`;
    task.move(this.git.commit([this.main], edited(this.files, edits), task.title, "bot"));
    task.openPullRequest({ title: task.title, description: task.text, draft });
    return task;
  }

  /** A person pushes to the default branch. */
  push(edits: Edits): string {
    return this.advance(this.git.commit([this.main], edited(this.files, edits), "Other work", "maintainer"));
  }

  advance(sha: string): string {
    this.main = sha;
    this.ci.start(this.#buildOfMain());
    for (const task of this.tasks) if (task.pull?.state === "open") task.changed();
    return sha;
  }

  #buildOfMain = () => ({ sha: this.main, tree: this.files, draft: false, onBase: true, attempt: 1 });
}
