import type { Check } from "../core/checks/check.ts";
import type { MergedPull } from "../core/checks/expected.ts";
import type { Revert, Rewording } from "../core/decide/effects.ts";
import type {
  Blocker,
  Branch,
  LinkedIssue,
  LoopHistory,
  Merge,
  MergeQueueState,
  Moment,
  Post,
  PullRequest,
  TaskText,
  TrackerState,
} from "../core/decide/world.ts";
import type { CommitMessage, Comparison, FileVersion, Publication } from "../core/formats/change.ts";
import type { Order } from "../core/formats/order.ts";
import type { RunState } from "../core/formats/result.ts";
import type { Settings, SettingsRead } from "../core/settings/settings.ts";
import type { Pause } from "../core/task/causes.ts";
import type { Note } from "../core/task/context.ts";
import type { Status, TaskId } from "../core/task/names.ts";
import type { RunHandle, RunLocation } from "../core/task/run.ts";
import type { Task } from "../core/task/task.ts";

/**
 * The world, as one task sees it. A set of ports serves one step of a pass, so it may share reads between its
 * methods; the controller opens a new set after it has changed anything. Each write is safe to repeat. A method throws
 * `PermanentError` when only a person can help, and anything else when trying again may. A laptop lacks the optional ones.
 */
export interface Ports {
  store: Store;
  repo: Repo;
  runner: Runner;
  verifier: Verifier;
  tracker: Tracker;
}

export interface Store {
  /** The latest record; with none, the ledger that Ralph last showed, without its texts. Throws `NewerFormat`. */
  load(): Promise<Task | undefined>;
  /** Creates record `task.seq`. False when another writer has it. */
  append(task: Task, order?: Order): Promise<boolean>;
  /** The repository's other tasks that still count (see `countsOn`), with this process's own writes seen. */
  peers(): Promise<Task[]>;
  /** The repository's pause, while there is one. */
  pause?(): Promise<Pause | undefined>;
}

/** The right of one head to merge onto one commit of the base, during one period of the clock. */
export interface BaseClaim {
  base: string;
  head: string;
  period: number;
}

export interface Repo {
  /** From the default branch. */
  settings(): Promise<SettingsRead>;
  branch(): Promise<Branch>;
  /** Any branch's head, or undefined where there is no such branch. */
  head(branch: string): Promise<string | undefined>;
  /** A text file, or undefined where there is none. Throws `PermanentError` for one over `maxBytes`, by default 1 MB. */
  read(commit: string, path: string, maxBytes?: number): Promise<string | undefined>;
  /** Those of these paths that are files, byte for byte. None if they are over `maxBytes` together. */
  files(commit: string, paths: string[], maxBytes: number): Promise<FileVersion[]>;
  /** The names at the top of a commit's tree. */
  rootFiles(commit: string): Promise<string[]>;
  /** Of this commit and those before it, newest first. */
  messages(commit: string, count: number): Promise<string[]>;
  compare(from: string, to: string): Promise<Comparison>;
  /** Makes the commit and moves the branch, by compare-and-swap. Undefined when the branch was not as expected. */
  publish(publication: Publication): Promise<string | undefined>;
  /** Opens the pull request, or reopens it. Its body is the description and then the report, as `Tracker.show` keeps it. */
  openPullRequest(pullRequest: {
    base: string;
    title: string;
    description: string;
    report: string;
    pr: Settings["pr"];
  }): Promise<void>;
  /** Takes it out of draft and asks the reviewers. Each text becomes `now` if it still reads as it `was`. */
  undraft(change: { reviewers: string[]; title: Rewording; description: Rewording }): Promise<void>;
  /** Changes the texts as `undraft` does, and nothing else. */
  reword(change: { title: Rewording; description: Rewording }): Promise<void>;
  /** Merges the base into the branch if that is still at `head`. It may finish later. */
  update(head: string, commit?: CommitMessage): Promise<void>;
  mergeQueue(): Promise<MergeQueueState>;
  /** Whether the base's rules may dismiss an approval when the branch is updated. */
  dismissesApprovals(): Promise<boolean>;
  /**
   * Merges exactly `head`, or queues it. False if the head has moved; throws `PermanentError` if the rules say no.
   * The request is not sent later than `withinMs` from now.
   */
  merge(head: string, method: Settings["mergeMethod"], withinMs?: number): Promise<boolean>;
  /** False when another head has this claim. */
  claimBase(claim: BaseClaim): Promise<boolean>;
  releaseBase(claims: BaseClaim[]): Promise<void>;
  /** Deletes claims for periods before this one. */
  pruneClaims(before: number): Promise<void>;
  /** Takes the pull request out of the merge queue, if it is in it. */
  dequeue(): Promise<void>;
  /** Only for a pull request that is merged. */
  merged(): Promise<Merge>;
  /** A commit's first parent. */
  parent(commit: string): Promise<string | undefined>;
  /** The pull request that `openRevert` opened, in whatever state. */
  revert(): Promise<PullRequest | undefined>;
  /** Does nothing if there is one already, even a closed one. */
  openRevert(revert: Revert): Promise<void>;
  /** After the merge: deletes all records but the last, and the branch if it is still at `head`. */
  cleanUp(head: string | undefined): Promise<void>;
}

export interface Runner {
  /** Returns at once. The run waits for the record that names its nonce, and without it ends before the agent starts. */
  start(order: Order): Promise<RunLocation>;
  /** A finished run answers with the same result each time, for as long as that is kept. */
  poll(run: RunHandle): Promise<RunState>;
  cancel(run: RunHandle): Promise<void>;
}

export interface Verifier {
  /** The latest try of each check, without Ralph's own. */
  checks(commit: string): Promise<Check[]>;
  /** Names of the checks that the base's rules require. */
  required(): Promise<string[]>;
  /** What ran on recently merged pull requests. */
  recentMerges(): Promise<MergedPull[]>;
  /** What a failed check says: its summary, text and annotations, then its log. */
  log(check: Check): AsyncIterable<string>;
  rerun(checks: Check[]): Promise<void>;
}

export interface Tracker {
  read(): Promise<TrackerState>;
  /** The task's title and text as they were when it was labelled, with any hidden text; and any notes on earlier work. */
  taskText(): Promise<TaskText>;
  /** Another issue or pull request of this repository, as it stood at that moment. */
  linkedIssue(number: number, moment: Moment): Promise<LinkedIssue | undefined>;
  /** What stood above a reply in its review thread when it was written, oldest first. */
  thread(messageId: string): Promise<Post[]>;
  /** These issues, and those that GitHub's own dependencies say block this one. */
  blockers?(numbers: number[]): Promise<Blocker[]>;
  loopHistory?(loop: string): Promise<LoopHistory>;
  /** Rewrites Ralph's own section, and nothing around it. The report ends with the ledger. */
  show(report: string): Promise<void>;
  mark(status: Status | "none"): Promise<void>;
  say(note: Note): Promise<void>;
  /** Does what `mark`, `show` and `say` do, in fewer writes. */
  update?(change: { status?: Status | "none"; report?: string; note?: Note }): Promise<void>;
  acknowledge(messageId: string): Promise<void>;
  /** Hands the task to Ralph in Ralph's own name: opens the issue if it is closed, and labels it. */
  addTriggerLabel(): Promise<void>;
  close(outcome: "completed" | "idle"): Promise<void>;
  /**
   * Files a task, not yet labelled, in this repository or another. The same `marker` gives the same task. For another
   * repository it throws `PermanentError` unless that one lists this in `repos`, the asker can write to both, and they are
   * both private or both public, since text passes each way.
   */
  file(task: { repo: string; marker: string; title: string; text: string; asker?: string }): Promise<TaskId>;
}
