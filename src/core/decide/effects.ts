import type { Check } from "../checks/check.ts";
import type { CommitMessage, Publication } from "../formats/change.ts";
import type { Order } from "../formats/order.ts";
import type { Settings } from "../settings/settings.ts";
import type { Note } from "../task/context.ts";
import type { Iterations, Mode, Status, TaskId } from "../task/names.ts";
import type { RunHandle } from "../task/run.ts";
import type { Origin } from "../task/task.ts";

/** What a task that Ralph opens itself starts from. Without `text`, the issue's own is taken. */
export interface TaskRequest {
  title: string;
  text?: string;
  asker: string;
  origin: Origin;
  mode: Mode;
  iterations: Iterations;
  budgetUsd?: number;
}

export interface Rewording {
  was: string;
  now: string;
}

/** A pull request that undoes a merge. */
export interface Revert {
  /** The head of the base after the merge, and before it. */
  commit: string;
  before: string;
  message: string;
  signoff: boolean;
  title: string;
  body: string;
  /** Goes before the body if the revert conflicts with the base. */
  conflictNote: string;
}

/** A change on GitHub, or in the local repository, after which the task is looked at again. */
export type Operation = { why: string } & (
  | { kind: "start"; order: Order }
  | { kind: "cancel"; run: RunHandle }
  | { kind: "publish"; publication: Publication }
  | { kind: "openPullRequest"; base: string; title: string; description: string; pr: Settings["pr"] }
  | { kind: "undraft"; reviewers: string[]; title: Rewording; description: Rewording }
  | { kind: "reword"; title: Rewording; description: Rewording }
  | { kind: "update"; head: string; commit?: CommitMessage }
  /** With `onto`, no other of Ralph's merges may go onto that commit of the base. */
  | { kind: "merge"; head: string; method: Settings["mergeMethod"]; onto?: string }
  | { kind: "dequeue" }
  | { kind: "revert"; revert: Revert }
  | { kind: "rerun"; checks: Check[] }
  | { kind: "addTriggerLabel" }
  | { kind: "close"; outcome: "completed" | "idle" }
  | { kind: "delegate"; item: string; repo: string; request: TaskRequest & { text: string } }
);

/** What keeps people, and other tasks, informed. No decision depends on it. */
export type Notification = { why: string } & (
  | { kind: "show" }
  | { kind: "mark"; status: Status | "none" }
  | { kind: "say"; note: Note }
  | { kind: "acknowledge"; message: string }
  | { kind: "wake"; task: TaskId }
  | { kind: "cleanUp"; head: string | undefined }
);

export type Effect = Operation | Notification;
