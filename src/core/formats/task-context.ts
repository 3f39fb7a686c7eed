import * as z from "zod";
import { TaskContext } from "../task/context.ts";
import { parseStored } from "./versions.ts";

/** Version 2 has the same fields. It marks a task that the first release must leave alone. */
const CONTEXT_VERSION = 2;

const { specFiles, handledComments, pullRequestText, ...sameKeys } = TaskContext.shape;

/** A record's `dossier.json`. */
export const StoredContext = z.object({
  version: z.literal([1, CONTEXT_VERSION]),
  ...sameKeys,
  context: specFiles,
  heard: handledComments,
  pitch: pullRequestText,
  /** The texts of the open questions, in the order of their holds. */
  question: z.string().optional(),
  otherQuestions: z.array(z.string()).optional(),
});
export type StoredContext = z.infer<typeof StoredContext>;

/** Undefined for text that is no task's context. Throws `NewerFormat`. */
export const parseTaskContext = (json: string): StoredContext | undefined =>
  parseStored("record", StoredContext, CONTEXT_VERSION, json);
