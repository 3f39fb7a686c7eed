import * as z from "zod";
import { ItemSpec } from "../task/item.ts";
import type { Ledger } from "./ledger.ts";
import { parseStored } from "./versions.ts";

const CONTEXT_VERSION = 1;

/** Something that Ralph has to say, once. */
export const Note = z.object({
  /** Unique within the task; made of letters, digits and `-`. */
  id: z.string(),
  text: z.string(),
  /** The review thread that it answers. */
  thread: z.string().optional(),
  /** When it may be said. */
  at: z.number(),
});
export type Note = z.infer<typeof Note>;

export const Finding = z.object({
  file: z.string().nullish(),
  line: z.number().nullish(),
  blocking: z.boolean().default(true),
  text: z.string(),
});
export type Finding = z.infer<typeof Finding>;

const PullRequestText = z.object({ title: z.string(), description: z.string() });

/** The part of a task's state that is too large for the ledger. It lives in the records alone. */
export const TaskContext = z.object({
  version: z.literal(CONTEXT_VERSION),
  /** The task as it stood when it was admitted; absent until it has been read. */
  text: z.string().optional(),
  specs: z.array(ItemSpec).default([]),
  taskFile: z.string().optional(),
  context: z.array(z.object({ path: z.string(), text: z.string() })).default([]),
  /** The agents' notes, oldest first. */
  progress: z.array(z.string()).default([]),
  /** What writers said, oldest first. */
  directions: z.array(z.string()).default([]),
  /** Ids of the messages that have been acted on. */
  heard: z.array(z.string()).default([]),
  /** Review threads that wait for an answer. */
  threads: z.array(z.string()).default([]),
  /** By item: why its last work was rejected. */
  feedback: z.record(z.string(), z.string()).default({}),
  /** The last review that rejected, and what the reviewers of the head have found so far. */
  review: z.object({ item: z.string(), commit: z.string(), findings: z.array(Finding) }).optional(),
  findings: z.array(Finding).default([]),
  flags: z.array(z.object({ path: z.string(), text: z.string() })).default([]),
  question: z.string().optional(),
  /** Names of the checks that failed on the base at the start, and of those that ran on the last commit judged. */
  baseFailing: z.array(z.string()).default([]),
  expected: z.array(z.string()).default([]),
  /** The pull request's text as Ralph last set it, and as the agent last proposed it. */
  pitch: z.object({ first: PullRequestText, latest: PullRequestText }).optional(),
  outbox: z.array(Note).default([]),
});
export type TaskContext = z.infer<typeof TaskContext>;

/** What one record holds, beside its order. */
export interface State {
  ledger: Ledger;
  dossier: TaskContext;
}

/** For a new task, and for a ledger whose records are gone. */
export const emptyTaskContext = (): TaskContext => TaskContext.parse({ version: CONTEXT_VERSION });

/** Undefined for text that is no dossier. Throws `NewerFormat`. */
export const parseTaskContext = (json: string): TaskContext | undefined =>
  parseStored("record", TaskContext, CONTEXT_VERSION, json);
