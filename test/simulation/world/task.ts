import type { Ledger } from "../../../src/core/formats/ledger.ts";
import type { Order } from "../../../src/core/formats/order.ts";
import { encodeLedger } from "../../../src/core/formats/codec.ts";
import type { Note } from "../../../src/core/task/context.ts";
import type { Task as State } from "../../../src/core/task/task.ts";
import type { Role } from "../../../src/core/agents/roles.ts";
import type { TaskId } from "../../../src/core/task/names.ts";
import type { LinkedIssue, Message, Post, TaskText, TrackerState } from "../../../src/core/decide/world.ts";
import type { Dashboard } from "./dashboard.ts";
import { edited, type Commit, type Edits, type Tree } from "./git.ts";
import { PullRequest } from "./pull-request.ts";
import type { Repository } from "./repository.ts";
import type { Revert } from "./revert.ts";
import type { WorkflowRun } from "./workflow-run.ts";

/** An issue with all that hangs on it, what people can do to it, and what they can see of it. */
export class Task {
  readonly repository: Repository;
  readonly id: TaskId;
  title: string;
  text: string;
  /** The words as they stood at the last labelling. */
  taskText: TaskText;
  /** What the tracker finds under a number, and above a reply. */
  linkedIssues: Record<number, LinkedIssue> = {};
  postsAbove: Record<string, Post[]> = {};
  /** The numbers of the issues that GitHub's own dependencies say it is blocked by. */
  dependencies: number[] = [];
  open = true;
  wasClosed = false;
  closedAs?: "completed" | "idle";
  adopted = false;
  fork = false;
  /** Set on a task that Ralph filed. */
  marker?: string;
  dashboard?: Dashboard;
  author = "maintainer";
  /** The writer who labelled it `ralph:nightly`. */
  leftBy?: string;
  triggerLabel: TrackerState["triggerLabel"];
  options: TrackerState["options"] = { autoMerge: false, plan: false, research: false };
  autoMergeRemovedAt?: number;
  messages: Message[] = [];
  botFindings: Message[] = [];
  stateLabel: TrackerState["shown"]["status"] = "none";
  statusComment?: string;
  notes: Note[] = [];
  branch: string;
  head?: string;
  pull?: PullRequest;
  readonly reverts: Revert[] = [];
  readonly records = new Map<number, { state: State; order?: Order }>();
  latest?: State;
  readonly runs: WorkflowRun[] = [];
  #acts = 0;

  constructor(repository: Repository, key: string, title: string, text: string) {
    this.repository = repository;
    this.id = { repo: repository.name, key };
    this.title = title;
    this.text = text;
    this.taskText = { title, text };
    this.branch = `ralph/issue-${key}`;
  }

  get ledger(): Ledger {
    if (!this.latest) throw new Error("The task has no record.");
    return encodeLedger(this.latest) as Ledger;
  }

  /** The name of the branch that the work is for. */
  get base(): string {
    return this.pull?.base ?? this.latest?.base ?? "main";
  }

  get baseHead(): string {
    return this.repository.headOf(this.base) ?? this.repository.main;
  }

  get report(): string | undefined {
    return this.pull ? this.pull.report : this.statusComment;
  }

  /** Everything that Ralph has said in comments. */
  get said(): string {
    return this.notes.map((note) => note.text).join("\n\n");
  }

  /** The branch's files, or the base's while there is no branch. */
  get files(): Tree {
    return this.repository.git.get(this.head ?? this.baseHead).tree;
  }

  /** The branch's own commits, oldest first. */
  get commits(): Commit[] {
    return this.head ? this.repository.git.between(this.baseHead, this.head) : [];
  }

  /** The orders on which an agent really ran. */
  orders(role?: Role): Order[] {
    return this.runs.flatMap(({ order, paid }) => (paid && (!role || order.role === role) ? [order] : []));
  }

  /** The webhook. */
  changed() {
    this.repository.world.notify(this);
  }

  label(by = "maintainer") {
    const { writers, world } = this.repository;
    this.triggerLabel ??= { id: `label-${++this.#acts}`, by, allowed: writers.includes(by), at: world.clock.now };
    this.taskText = { title: this.title, text: this.text, labelled: { at: world.clock.now, by } };
    this.changed();
  }

  unlabel() {
    this.triggerLabel = undefined;
    this.changed();
  }

  /** A writer comments or reviews. Nobody else's words pass the tracker. */
  comment(text: string, more: Partial<Message> = {}) {
    const [id, at] = [`comment-${++this.#acts}`, this.repository.world.clock.now];
    this.messages = [...this.messages, { id, author: "maintainer", text, at, acknowledged: false, ...more }];
    this.changed();
  }

  /** A review bot that the settings name opens a thread. */
  botFinds(text: string, more: Partial<Message> = {}) {
    const [id, at] = [`inline-${++this.#acts}`, this.repository.world.clock.now];
    const thread = { id: `b${this.#acts}`, path: "a.js", line: 1 };
    this.botFindings = [
      ...this.botFindings,
      { id, author: "lint[bot]", text, at, thread, acknowledged: false, ...more },
    ];
    this.changed();
  }

  close() {
    this.open = false;
    this.wasClosed = true;
    if (this.adopted) this.pull?.close();
    this.changed();
  }

  reopen() {
    this.open = true;
    if (this.adopted) this.pull?.reopen();
    this.changed();
  }

  /** Replaces Ralph's section of the body, or with nothing, wipes it. */
  editReport(text?: string) {
    if (this.pull) this.pull.report = text;
    else this.statusComment = text;
    this.changed();
  }

  /** A person pushes; from any commit but the head, by force. */
  push(edits: Edits, onto = this.head ?? this.baseHead): string {
    const { git } = this.repository;
    const sha = git.commit([onto], edited(git.get(onto).tree, edits), "A person's work", "maintainer");
    this.move(sha);
    return sha;
  }

  deleteBranch() {
    this.head = undefined;
    this.pull?.close();
    this.changed();
  }

  move(sha: string) {
    this.head = sha;
    if (this.pull && this.repository.rules.dismisses) this.pull.approvals = [];
    // A queued branch takes no commits, so whoever pushes has to take it out first.
    if (this.pull?.mergeQueue.queued) this.pull.eject("manual");
    this.pull?.startCi();
    this.changed();
  }

  openPullRequest(text: ConstructorParameters<typeof PullRequest>[1]): PullRequest {
    this.pull = new PullRequest(this, text);
    this.pull.startCi();
    this.changed();
    return this.pull;
  }
}
