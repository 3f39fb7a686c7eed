import type { Immutable } from "immer";
import * as z from "zod";
import { TaskId } from "./names.ts";

export const MAX_ITEMS = 500;
export const MAX_ITEM_ID = 24;

/** The item that stands for the task as a whole: a plain issue's only one, and a list's follow-up work. */
export const WHOLE = "*";

/** What an item asks for. */
export const ItemSpec = z.object({
  id: z.string().max(MAX_ITEM_ID),
  title: z.string(),
  /** Whatever the list says under the title. */
  detail: z.string().default(""),
  criteria: z.array(z.string()).default([]),
  /** Dependencies that the list or plan states. */
  dependsOn: z.array(z.string()).default([]),
  /** Dependencies that only follow from the written order, so a writer may reorder them. */
  after: z.array(z.string()).default([]),
  files: z.array(z.string()).default([]),
  repo: z.string().optional(),
  research: z.boolean().optional(),
  /** The later item whose verdict this one shares, because a test is meant to fail until then. */
  verdictWith: z.string().optional(),
});
export type ItemSpec = z.infer<typeof ItemSpec>;

/** How far an item has come. Only this counts: a ticked box proves nothing. */
export const Item = z.object({
  id: z.string(),
  status: z.enum(["open", "deferred", "delegated", "done", "blocked"]),
  attempt: z.int().min(1),
  /** The rung of the model ladder. */
  rung: z.int().optional(),
  /** Of the last rejection, unless progress came after it. */
  fingerprint: z.string().optional(),
  /** The same failure came twice at the top of the ladder. */
  stuck: z.boolean().optional(),
  /** The commit before the item's first change; absent while it has changed nothing. */
  since: z.string().optional(),
  /** A reviewer's blocking finding, or a failed gate, has had no change in answer. */
  unanswered: z.boolean().optional(),
  /** It finished with no change and no reviewer's approval. */
  unproven: z.boolean().optional(),
  /** The task that does it in another repository. */
  task: TaskId.optional(),
});
export type Item = Immutable<z.infer<typeof Item>>;

/** Changes to the list that an agent or a writer asks for. */
export const ItemEdits = z.object({
  add: z
    .array(
      z.object({
        id: z.string().optional(),
        title: z.string(),
        criteria: z.array(z.string()).optional(),
        dependsOn: z.array(z.string()).optional(),
        files: z.array(z.string()).optional(),
        research: z.boolean().optional(),
      }),
    )
    .max(MAX_ITEMS)
    .optional(),
  drop: z.array(z.string()).max(MAX_ITEMS).optional(),
  first: z.array(z.string()).max(MAX_ITEMS).optional(),
});
export type ItemEdits = z.infer<typeof ItemEdits>;

export interface TaskList {
  /** The open items that are not optional, in written order. */
  items: ItemSpec[];
  /** The file whose boxes follow the ledger; absent for a checklist in the issue. */
  file?: string;
  /** The spec's other files. */
  context: { path: string; text: string }[];
}
