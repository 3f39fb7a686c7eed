import type { GitStore } from "../git/store.ts";
import type { Hub } from "./hub.ts";
import type { Quirks } from "./quirks.ts";

/** What came over the wire or out of a YAML file. GitHub's schemas check it, not the compiler. */
export type Json = ReturnType<typeof JSON.parse>;
export type Role = "read" | "triage" | "write" | "maintain" | "admin";
export type Permissions = Record<string, string>;

export interface Account {
  id: number;
  login: string;
  type: "User" | "Bot" | "Organization";
  /** Where it lives. */
  origin: string;
}

export interface App {
  id: number;
  slug: string;
  name: string;
  bot: Account;
  owner: Account;
  permissions: Permissions;
  events: string[];
}

/** Whoever holds a token. `actions` is a job's GITHUB_TOKEN, and `pat` a fine-grained personal token. */
export interface Actor {
  kind: "user" | "pat" | "installation" | "actions" | "jwt";
  account: Account;
  token?: string;
  app?: App;
  /** Absent for a person's own token, which can do all that their role can. */
  permissions?: Permissions;
  owner?: string;
  repositories?: string[];
  expiresAt?: number;
  /** Only the controller's calls are listed, and only they meet faults. */
  controller?: boolean;
}

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string | null;
}

/** Anything that somebody wrote, and others may edit or react to. */
export interface Text {
  id: number;
  author: Actor;
  body: string | null;
  createdAt: number;
  updatedAt: number;
  edits: { editor: Account; at: number; body: string | null }[];
  reactions: { id: number; user: Account; content: string; createdAt: number }[];
}

export interface Issue extends Text {
  number: number;
  title: string;
  state: "open" | "closed";
  stateReason: string | null;
  /** It was deleted, or else it lives on as `movedTo`. */
  gone?: boolean;
  movedTo?: { repo: Repo; issue: Issue };
  locked?: boolean;
  closedAt?: number;
  closedBy?: Account;
  labels: Label[];
  assignees: Account[];
  comments: Text[];
  events: { id: number; event: string; actor: Actor; createdAt: number; details: Json }[];
  subIssues: { repo: Repo; issue: Issue }[];
  blockedBy: { repo: Repo; issue: Issue }[];
  pull?: Pull;
}

export interface Pull {
  id: number;
  /** A branch's name, or `owner:branch` for one in a fork. */
  head: string;
  headSha: string;
  base: string;
  baseSha: string;
  draft: boolean;
  merged?: { at: number; by: Account; sha: string };
  /** When the background job for this pair of commits will have worked out `mergeable`. */
  mergeability?: { pair: string; knownAt: number };
  requestedReviewers: Account[];
  reviews: Review[];
  reviewComments: ReviewComment[];
  asyncMerges: Map<string, Json>;
  queued?: { at: number };
}

export interface Review extends Text {
  state: string;
  commit: string;
}

export interface ReviewComment extends Text {
  review: Review;
  path: string;
  line: number | null;
  startLine: number | null;
  side: "LEFT" | "RIGHT";
  hunk: string;
  commit: string;
  replyTo?: ReviewComment;
  resolvedBy?: Account;
}

export interface CheckSuite {
  id: number;
  app: App;
  sha: string;
  createdAt: number;
}

export interface CheckRun {
  id: number;
  suite: CheckSuite;
  name: string;
  status: string;
  conclusion: string | null;
  startedAt: number;
  completedAt?: number;
  detailsUrl?: string;
  externalId?: string;
  output: { title?: string; summary?: string; text?: string };
  annotations: Json[];
}

export interface Status {
  id: number;
  sha: string;
  context: string;
  state: string;
  description: string | null;
  targetUrl: string | null;
  creator: Account;
  createdAt: number;
}

export interface Workflow {
  id: number;
  path: string;
  name: string;
  definition: Json;
}

export interface Job {
  /** A job and its check run share an id, a status and a conclusion. */
  check: CheckRun;
  key: string;
  attempt: number;
  steps: { name: string; status: string; conclusion: string | null; number: number }[];
  log: string[];
  summary: string;
  outputs: Record<string, string>;
}

export interface Run {
  id: number;
  repo: Repo;
  workflow: Workflow;
  suite: CheckSuite;
  number: number;
  attempt: number;
  event: string;
  payload: Json;
  inputs: Json;
  actor: Actor;
  /** Who started this attempt. */
  starter: Actor;
  title: string;
  ref: string;
  sha: string;
  branch: string;
  /** How many `workflow_run` triggers led here. */
  depth: number;
  status: string;
  conclusion: string | null;
  createdAt: number;
  startedAt: number;
  updatedAt: number;
  jobs: Job[];
  cancellation: AbortController;
}

export interface Artifact {
  id: number;
  run: Run;
  name: string;
  zip: Buffer;
  createdAt: number;
  expired: boolean;
}

export interface Attachment {
  repo: Repo;
  /** On the server, as people's text has it. */
  path: string;
  type: string;
  content: Buffer;
}

export interface Repo {
  hub: Hub;
  id: number;
  owner: Account;
  name: string;
  fullName: string;
  url: string;
  htmlUrl: string;
  defaultBranch: string;
  /** The switches of `PATCH /repos/{owner}/{repo}`, under GitHub's names. */
  settings: Json;
  createdAt: number;
  pushedAt: number;
  changedAt: number;
  git: GitStore;
  refCreatedAt: Map<string, number>;
  signedCommits: Set<string>;
  roles: Map<string, Role>;
  labels: Label[];
  issues: Issue[];
  suites: CheckSuite[];
  checkRuns: CheckRun[];
  statuses: Status[];
  protections: Map<string, Json>;
  rulesets: Json[];
  /** Workflows that run without being committed, by path. */
  builtInWorkflows: Map<string, Json>;
  /** Says whether a committed workflow is run. */
  runsWorkflow: (path: string) => boolean;
  workflowStates: Map<string, { id: number; state: string }>;
  runs: Run[];
  artifacts: Artifact[];
  secrets: Record<string, string>;
  variables: Record<string, string>;
  runnerEnv: Record<string, string>;
  quirks: Quirks;
}

export interface HubEvent {
  name: string;
  repo: Repo;
  actor: Actor;
  payload: Json;
  /** The run that a `workflow_run` event is about. */
  run?: Run;
}
