import type { Check } from "../checks/check.ts";
import type { MergedPull } from "../checks/expected.ts";
import type { Comparison, FileVersion } from "../formats/change.ts";
import type { RunState } from "../formats/result.ts";
import type { SettingsRead } from "../settings/settings.ts";
import type { Pause } from "../task/causes.ts";
import type { TaskList } from "../task/item.ts";
import type { TaskId } from "../task/names.ts";
import type { Task } from "../task/task.ts";
import type { CommitStyle } from "../text/commit-style.ts";
import type { Effect } from "./effects.ts";
import type {
  Blocker,
  Branch,
  Host,
  LinkedIssue,
  LoopHistory,
  Merge,
  MergeQueueState,
  Moment,
  Post,
  PullRequest,
  TaskText,
  TrackerState,
} from "./world.ts";

/** What costs a call to find out, and is therefore read only when a rule asks. */
export interface Facts {
  taskText(): TaskText;
  linkedIssue(number: number, moment: Moment): LinkedIssue | undefined;
  /** What stood above a reply in its review thread. */
  thread(messageId: string): Post[];
  /** These issues, and those that GitHub's own dependencies say block this one. */
  blockers(numbers: number[]): Blocker[];
  loopHistory(loop: string): LoopHistory | undefined;
  list(commit: string, taskText: string): TaskList | { problem: string } | undefined;
  /** Undefined when there is no such branch. */
  head(branch: string): string | undefined;
  file(commit: string, path: string): string | undefined;
  /** The same, but a file that is too large is undefined, and one that is missing has no text. */
  text(commit: string, path: string): { text?: string } | undefined;
  /** Those of these paths that are files, byte for byte. None if they are over `maxBytes` together. */
  files(commit: string, paths: string[], maxBytes: number): FileVersion[];
  /** The secret-shaped values in a file. */
  secrets(commit: string, path: string): string[] | undefined;
  /** Where a lock file takes packages from. */
  sources(commit: string, path: string): string[];
  compare(from: string, to: string): Comparison;
  /** What came onto the branch between two heads. Unlike `compare`, its files may lack their patches. */
  arrivals(from: string, to: string): Comparison;
  commitStyle(commit: string): CommitStyle;
  run(nonce: string): RunState;
  /** Git's id of each file that a finished run changed, by path. */
  blobs(nonce: string): Record<string, string>;
  checks(commit: string): Check[];
  required(): string[];
  recentMerges(): MergedPull[];
  digest(failed: Check[]): { kind: "code" | "infrastructure"; text: string; fingerprint: string };
  mergeQueue(): MergeQueueState;
  merged(): Merge;
  /** The first parent. */
  parent(commit: string): string | undefined;
  revert(): PullRequest | undefined;
  dismissesApprovals(): boolean;
  peers(): Task[];
  pause(): Pause | undefined;
  linked(task: TaskId): Task | undefined;
  linkedFiles(task: TaskId, from: string, to: string): string[];
}

export type FactRequest = { [Name in keyof Facts]: [Name, ...Parameters<Facts[Name]>] }[keyof Facts];

export const keyOf = (request: FactRequest): string => JSON.stringify(request);

/** What was read of a task, to make one decision from. */
export interface Snapshot {
  id: TaskId;
  host: Host;
  /** For the record, and the order, that may come of the decision. */
  nonce: string;
  /** The task as its latest record has it. */
  recorded: Task | undefined;
  tracker: TrackerState;
  branch: Branch;
  settings: SettingsRead;
  /** The facts read so far, by `keyOf`. */
  answers: ReadonlyMap<string, unknown>;
  /** What this pass has already done, since GitHub may be slow to show it. */
  done: readonly Effect[];
  /** The commit that this pass has put on the branch. */
  published?: string;
  /** The `PermanentError` that this pass has met. */
  refused?: { effect: Effect["kind"] | "read"; message: string };
  /** The tasks that this pass filed in other repositories, by item. */
  filed: Readonly<Record<string, TaskId>>;
}
