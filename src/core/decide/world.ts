import type { Iterations, Status } from "../task/names.ts";

/** Where an inline comment points. */
export interface Thread {
  id: string;
  path: string;
  /** The last of its lines. A comment on a whole file has none. */
  line?: number;
  startLine?: number;
  /** The diff, down to that line. */
  hunk?: string;
  /** The lines are the base's, on the left of the diff. */
  onBase?: boolean;
  /** The lines have changed since, and these are the numbers that they had. */
  outdated?: boolean;
  /** The comment is not the first of its thread. */
  isReply?: boolean;
}

/** When a writer vouched for other people's words, by labelling an issue or by pointing to them. */
export interface Moment {
  at: number;
  by: string;
}

/** What anyone wrote, as it stood at a moment. It has no text if it was edited since and that version is gone. */
export interface Post {
  author: string;
  at: number;
  text?: string;
}

/** An issue as it stood when it was labelled, with any hidden text. */
export interface TaskText {
  title: string;
  text: string;
  /** On earlier work. */
  notes?: string;
  labelled?: Moment;
  /** What its author had added by then, unless they are a writer. */
  reporterComments?: Post[];
  /** How many other comments are by people without write access. */
  commentsLeftOut?: number;
}

/** An issue or a pull request that a task's text links to, with only what writers and the task's reporter wrote. */
export interface LinkedIssue {
  isPull: boolean;
  state: "open" | "closed" | "merged";
  /** Undefined if somebody else opened it. */
  title?: string;
  posts: Post[];
}

/** An issue that a task waits for. One in another repository has the number 0, since its name may be private. */
export interface Blocker {
  number: number;
  state: "open" | "completed" | "not-planned" | "missing";
  closedAt?: number;
}

/** What became of a loop's last runs, newest first, and the titles of Ralph's open pull requests. */
export interface LoopHistory {
  runs: {
    number: number;
    title: string;
    outcome: PullRequest["state"] | "none";
    /** The last thing that a writer said there. */
    comment?: { author: string; text: string };
  }[];
  openTitles: string[];
}

/** What a writer said, or a review bot that the settings name. Nobody else's words, and none of Ralph's own, come this far. */
export interface Message {
  /** Unique within the task; made of letters, digits and `-`. */
  id: string;
  author: string;
  text: string;
  at: number;
  /** A review that requests changes, even with no text. */
  requestsChanges?: boolean;
  /** An inline comment. */
  thread?: Thread;
  /** It has Ralph's reaction, or cannot take one. */
  acknowledged: boolean;
}

/** What people ask of a task, and what they have been shown. */
export interface TrackerState {
  /** False once the issue is closed. */
  open: boolean;
  /** The latest act that handed the task to Ralph, while it stands: on GitHub, applying the label. */
  triggerLabel?: { id: string; by: string; allowed: boolean; at?: number };
  /** Why Ralph cannot take this on whoever asks, such as a pull request from a fork. */
  unsupported?: string;
  /** The user is ending this process, so nothing new is ordered. */
  paused?: boolean;
  /** Only what a writer chose. */
  options: { autoMerge: boolean; plan: boolean; research: boolean; iterations?: Iterations };
  /** Oldest first. */
  messages: Message[];
  /** What the bots in `review.bots` object to, oldest first, unless a writer has taken it up. */
  botFindings?: Message[];
  /** Writers' approvals that still stand. */
  approvals: { by: string; commit: string; at: number }[];
  shown: {
    /** `none` when no state is shown, `mixed` when several are, or not everywhere. */
    status: Status | "none" | "mixed";
    /** Exactly as `Tracker.show` was given it. Undefined when it is gone, or not yet where it belongs. */
    report?: string;
    /** Ids of the notes that have been said. */
    notes: string[];
  };
}

/** The pull request. */
export interface PullRequest {
  number: number;
  url: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  /** `blocked` by the branch's rules; `behind` only where the rules demand a current branch. */
  merge: "clean" | "conflict" | "behind" | "blocked" | "unknown";
  /** When this controller first read `merge` as unknown. */
  unknownSince?: number;
}

/** Where the work goes. */
export interface Branch {
  name: string;
  /** Undefined while the branch does not exist. A branch that was seen before is read twice before that is said. */
  head?: string;
  /** The pull request's base, which `isOther` than the default branch or not. Before there is one, see `applyChoices`. */
  base: { name: string; head: string; isOther?: boolean };
  /** Whether this host puts work up as a pull request. */
  usesPullRequests: boolean;
  /** The task is somebody's pull request, and the branch is theirs. */
  adopted: boolean;
  pullRequest?: PullRequest;
}

/** Where the pull request stands with the merge queue. */
export interface MergeQueueState {
  /** The base has a merge queue. */
  enabled?: boolean;
  /** The base's rules require approvals, and it has them. */
  approved?: boolean;
  queued: boolean;
  /** The latest removal that was not a merge. One that somebody asked for is `manual`, and no verdict on the work. */
  ejected?: { at: number; reason: string; manual: boolean };
}

/** How the pull request was merged. */
export interface Merge {
  /** What it made the head of the base. */
  commit: string;
  /** `unknown` where the account may have acted for Ralph or for a person: a personal token's owner, or the merge queue. */
  by: "ralph" | "other" | "unknown";
}

/** What differs between hosts. */
export interface Host {
  /** Names this controller; letters and digits. */
  id: string;
  /** How long the writer of a record has to say what it calls for, before another controller may. */
  leaseMs: number;
  /** The first delay after an idle iteration of an endless loop. */
  idleMs: number;
  /** People steer it from a terminal, and the gates are its verdict. */
  local: boolean;
}
