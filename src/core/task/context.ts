import type { Immutable } from "immer";
import * as z from "zod";
import { ProofOutcome } from "../formats/proof.ts";
import { ItemSpec } from "./item.ts";
import { RecordedProof } from "./proof.ts";
import { Request } from "./request.ts";

/** A comment that Ralph has to post, once. */
export const Note = z.object({
  /** Unique within the task; made of letters, digits and `-`. */
  id: z.string(),
  text: z.string(),
  /** The review thread that it answers. */
  thread: z.string().optional(),
  /** When it may be posted. */
  at: z.number(),
});
export type Note = Immutable<z.infer<typeof Note>>;

export const Finding = z.object({
  file: z.string().nullish(),
  line: z.number().nullish(),
  blocking: z.boolean().default(true),
  text: z.string(),
});
export type Finding = Immutable<z.infer<typeof Finding>>;

const PullRequestText = z.object({
  title: z.string(),
  description: z.string(),
  /** A builder's title that takes the place of a list's own, because a check failed on that. */
  listTitle: z.string().optional(),
});
export type PullRequestText = z.infer<typeof PullRequestText>;

/** A builder's change to a protected file, which only a person may put on the branch. */
const OfferedFile = z.object({
  path: z.string(),
  item: z.string(),
  iteration: z.int(),
  diff: z.string(),
  contentId: z.string(),
});
export type OfferedFile = Immutable<z.infer<typeof OfferedFile>>;

/** The texts of a task. They are too large for the ledger, and so are kept in its records alone. */
export const TaskContext = z.object({
  /** The issue as it stood when it was labelled; absent until it has been read. */
  text: z.string().optional(),
  /** How many of its comments by then were by people without write access, and reached no agent. */
  commentsLeftOut: z.int().optional(),
  /** What the task's text and writers' remarks link to, as prompts show it. */
  linkedIssues: z.array(z.object({ number: z.int(), text: z.string() })).optional(),
  /** For a loop's task: what became of the loop's last runs, and what is open, as prompts show it. */
  loopHistory: z.string().optional(),
  /** A writer said to begin without waiting for other issues. */
  ignoresBlockers: z.boolean().optional(),
  specs: z.array(ItemSpec).default([]),
  taskFile: z.string().optional(),
  /** The other files of the task file's spec folder. */
  specFiles: z.array(z.object({ path: z.string(), text: z.string() })).default([]),
  /** The agents' notes, oldest first. */
  progress: z.array(z.string()).default([]),
  /** What writers said, oldest first. */
  directions: z.array(z.string()).default([]),
  /** How many remarks writers have made in all, and how many of those a builder has dealt with. */
  remarks: z.object({ made: z.int(), handled: z.int() }).optional(),
  request: Request.optional(),
  /** A request got words and no change, at this head. Until a writer says to go on, nothing merges by itself. */
  answered: z.object({ askedAt: z.number(), commit: z.string(), thread: z.string().optional() }).optional(),
  /** Ids of the comments that have been acted on. */
  handledComments: z.array(z.string()).default([]),
  /** Review threads that wait for an answer. */
  threads: z.array(z.string()).default([]),
  /** By item: why its last work was rejected. */
  feedback: z.record(z.string(), z.string()).default({}),
  /** The last review that rejected. */
  review: z.object({ item: z.string(), commit: z.string(), findings: z.array(Finding) }).optional(),
  /** What the reviewers of the head have found so far. */
  findings: z.array(Finding).default([]),
  /** Review bots' findings as prompts show them, until the work that they sent back is accepted. */
  botFindings: z.string().optional(),
  /** What the reviewers who approved would still change. */
  suggestions: z.array(Finding).optional(),
  /** By item: what the builder said on its last attempt. */
  diagnoses: z.record(z.string(), z.string()).optional(),
  flags: z.array(z.object({ path: z.string(), text: z.string() })).default([]),
  /** Until all of it is on the branch, or a writer does without it, the task is not ready. */
  patch: z.array(OfferedFile).optional(),
  /** Names of the checks that failed on the base at the start. */
  baseFailing: z.array(z.string()).default([]),
  /** The digest of what failed on the base after the merge. */
  baseDigest: z.string().optional(),
  /** The fingerprint of the base's failure that was last shown to a builder, or waited for. */
  baseFailure: z.string().optional(),
  /** Fingerprints of the gates that failed before any change. Absent until a worker has reported them. */
  baselineFailures: z.array(z.string()).optional(),
  /** The gates that last failed just as they did at the baseline. */
  gatesLeftToCi: z.array(z.string()).optional(),
  /** Names of the checks that ran on the last commit that was judged. */
  expected: z.array(z.string()).default([]),
  /** The pull request's text as Ralph last set it (`first`), and as the agent last wrote it. */
  pullRequestText: z.object({ first: PullRequestText, latest: PullRequestText }).optional(),
  /** The latest proof, which counts only while its commit is the head. */
  proof: RecordedProof.optional(),
  /** The proof's outcomes for which work has been sent back to a builder. */
  sentBack: z.array(ProofOutcome).optional(),
  outbox: z.array(Note).default([]),
});
export type TaskContext = z.infer<typeof TaskContext>;
