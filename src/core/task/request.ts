import * as z from "zod";

/** The lines that a review thread is about. */
export const ThreadPlace = z.object({ path: z.string(), line: z.int().optional(), startLine: z.int().optional() });
export type ThreadPlace = z.infer<typeof ThreadPlace>;

/** What writers have asked since the agent last replied. Nobody knows yet whether it calls for a change, or only an answer. */
export const Request = z.object({
  /** Who asked last, and when by GitHub's clock. */
  by: z.string(),
  at: z.number(),
  /** Which of the task's remarks it began with, from 1. */
  remark: z.int(),
  /** Some of it was said outside a review thread. */
  inConversation: z.boolean().optional(),
  /** Some of it is a review that requests changes, and so is no question. */
  needsChange: z.boolean().optional(),
  /** By thread. */
  places: z.record(z.string(), ThreadPlace).default({}),
  /** The head, if the work on it was complete when the request came. */
  completeAt: z.string().optional(),
  /** The head before the first commit that was made for it. */
  since: z.string().optional(),
});
