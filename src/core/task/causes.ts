import type { Role } from "../agents/roles.ts";
import type { ProofOutcome } from "../formats/proof.ts";
import type { Hold } from "./hold.ts";
import type { Status, TaskId } from "./names.ts";

/** What an active task is doing, or waiting for. `core/messages/reasons.ts` makes a sentence of each. */
export type Activity =
  | { kind: "starting" | "reopened" | "working" | "interrupted" | "budget-reserved" }
  | { kind: "held"; hold: Hold }
  | { kind: "paused"; pause: Pause }
  | { kind: "awaiting-blockers" | "too-many-ready" }
  | { kind: "linked-task"; task: TaskId; status: Status }
  | { kind: "checks-pending" | "proving" | "flagged" | "patch-offered" }
  | { kind: "checks-absent"; why: "none" | "skipped" | "required"; names: readonly string[] }
  | { kind: "checks-held" | "base-failing" | "cannot-rerun"; names: readonly string[] }
  // Those of a task that is ready.
  | { kind: "ready" | "answered" | "merge-needs-rules" | "in-merge-queue" | "awaiting-turn" | "updating" }
  | { kind: "outside-policy"; breach: PolicyBreach }
  | { kind: "merge-needs-person"; names: readonly string[] }
  | { kind: "merge-paused"; names: readonly string[]; after?: number }
  | { kind: "merge-order"; awaited?: { task: TaskId; status: Status }; merged: readonly TaskId[] }
  | { kind: "merge-refused"; message: string };

/** A writer's `/ralph pause`, on the dashboard with this number. */
export interface Pause {
  by: string;
  dashboard: number;
}

/** Why the `merge` settings leave a change to a person. */
export type PolicyBreach =
  | { kind: "paths" | "unknown-size"; paths: readonly string[] }
  | { kind: "lines"; lines: number; limit: number }
  | { kind: "not-proven"; outcome?: ProofOutcome }
  | { kind: "too-many-files"; setting: "paths" | "maxLines" };

export type BlockCause =
  | { kind: "out-of-attempts" | "usage-limit" | "empty-change" | "deadlocked" | "removed-from-queue" }
  | { kind: "out-of-iterations" | "iterations-ran" | "budget-spent"; limit: number }
  | { kind: "text-too-long" | "too-many-linked" | "too-many-blockers"; limit: number }
  | { kind: "setup" | "auth" | "credit" | "agent-error" | "bad-list" | "refused" | "merge-refused"; message: string }
  | { kind: "update-overdue" }
  | { kind: "ci-overdue"; awaited: Activity | RecordedCause; unfinished: readonly string[] }
  | { kind: "infrastructure"; names: readonly string[]; message: string }
  | { kind: "keeps-failing"; message: string; times: number }
  | { kind: "unreadable-answer"; role: Role; message: string }
  | { kind: "bad-choices"; message: string }
  | { kind: "no-base" }
  | { kind: "bad-blocker"; number: number; why: "not-planned" | "missing" | "elsewhere" }
  | { kind: "blocker-cycle"; numbers: readonly number[] }
  | { kind: "bad-settings"; problems: readonly string[] }
  | { kind: "repo-not-listed"; repo: string }
  | { kind: "partly-merged"; merged: readonly TaskId[]; message: string };

export type StopCause = "label" | "closed" | "branch" | "command" | "idle";

export type Cause = Activity | BlockCause | { kind: "stopped"; by: StopCause } | { kind: "merged" };

/** What a record keeps of a cause. Rules may ask for its kind; the sentence is only for people. */
export interface RecordedCause {
  /** Absent from the first release's ledgers. */
  kind?: Cause["kind"];
  status: Status;
  reason: string;
  /** The head that it was said of, if it is about one. */
  commit?: string;
}
