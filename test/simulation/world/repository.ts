import type * as z from "zod";
import type { BaseClaim } from "../../../src/controller/ports.ts";
import { pauseIn } from "../../../src/core/decide/intake/dashboard-commands.ts";
import type { DashboardRecord } from "../../../src/core/formats/dashboard-record.ts";
import type { LoopRecord } from "../../../src/core/schedule/loop-record.ts";
import { Settings, type SettingsRead } from "../../../src/core/settings/settings.ts";
import type { Pause } from "../../../src/core/task/causes.ts";
import { isWatched } from "../../../src/core/task/watch.ts";
import type { Agents } from "./agents.ts";
import { Ci, type Pipeline } from "./ci.ts";
import type { Dashboard } from "./dashboard.ts";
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
  readonly loopRecords: Record<string, LoopRecord[]> = {};
  readonly dashboardRecords: DashboardRecord[] = [];
  agents: Partial<Agents>;
  rules: Rules;
  settings!: SettingsRead;
  writers = ["maintainer"];
  private = false;
  pause?: Pause & { since?: number };
  /** The worker's workflow is on the default branch. */
  hasWorkflow = true;
  /** Whether `Closes #1` in a merged pull request closes the issue, which a setting can turn off. */
  closesIssues = false;
  /** The default branch's head. */
  main: string;
  /** The heads of the other branches that work can be for. */
  readonly branches = new Map<string, string>();

  constructor(world: World, name: string, options: RepositoryOptions) {
    this.world = world;
    this.name = name;
    this.agents = options;
    this.rules = options.rules ?? {};
    this.configure(options.settings ?? {});
    this.main = this.git.commit([], { "README.md": "An example.\n", ...options.files }, "Start", "maintainer");
    const isWatching = ({ latest, baseHead }: Task, sha: string) =>
      latest && isWatched(latest) && this.git.ancestors(baseHead).has(sha);
    this.ci = new Ci(world.clock, (sha) => {
      for (const task of this.tasks) if (task.head === sha || isWatching(task, sha)) task.changed();
    });
    if (options.ci) this.ci.pipeline = options.ci;
    for (const job of this.ci.pipeline(this.#buildOf(this.main))) this.ci.post(this.main, job);
  }

  get files(): Tree {
    return this.git.get(this.main).tree;
  }

  /** The one that the latest record names, unless it has been deleted. */
  get dashboard(): Dashboard | undefined {
    const { dashboard } = this.tasks[(this.dashboardRecords.at(-1)?.issue ?? 0) - 1] ?? {};
    return dashboard?.deleted ? undefined : dashboard;
  }

  /** What the dashboard's record and comments make of a pause. */
  get recordedPause(): Pause | undefined {
    const record = this.dashboardRecords.at(-1);
    return record && pauseIn(record, this.dashboard?.comments ?? [], this.world.clock.now);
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

  pauseFor(time: number) {
    const pause = (this.pause = { by: "maintainer", dashboard: 99, since: this.pause?.since ?? this.world.clock.now });
    this.world.clock.after(time, () => {
      if (this.pause === pause) this.pause = undefined;
      for (const task of this.tasks) task.changed();
    });
  }

  headOf(branch: string): string | undefined {
    return branch === "main" ? this.main : this.branches.get(branch);
  }

  /** A person pushes. A branch that does not exist yet starts from the default branch. */
  push(edits: Edits, branch = "main"): string {
    const parent = this.headOf(branch) ?? this.main;
    const tree = edited(this.git.get(parent).tree, edits);
    return this.advance(this.git.commit([parent], tree, "Other work", "maintainer"), branch);
  }

  advance(sha: string, branch = "main"): string {
    if (branch === "main") this.main = sha;
    else this.branches.set(branch, sha);
    this.ci.start(this.#buildOf(sha));
    for (const task of this.tasks) if (task.pull?.state === "open") task.changed();
    return sha;
  }

  #buildOf = (sha: string) => ({ sha, tree: this.git.get(sha).tree, draft: false, onBase: true, attempt: 1 });
}
