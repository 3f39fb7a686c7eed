import type { Immutable } from "immer";
import * as z from "zod";

/** What Ralph knows of the base's CI since its own merge. */
export const Watch = z.object({
  /** What the merge made the head of the base. */
  commit: z.string(),
  /** When Ralph first saw the merge. */
  since: z.number(),
  /** Names of the checks that passed just before the merge, and now fail. Auto-merge is paused while there are any. */
  failing: z.array(z.string()).default([]),
  /** The failed tries that have had their one re-run. */
  reruns: z.array(z.object({ name: z.string(), id: z.string(), at: z.number() })).default([]),
  /** Set once a revert is called for. It then gets the pull request's `number`, or the reason why GitHub `refused`. */
  revert: z
    .object({
      at: z.number(),
      number: z.int().optional(),
      conflicts: z.boolean().optional(),
      refused: z.string().optional(),
    })
    .optional(),
  ended: z.boolean().optional(),
});
export type Watch = Immutable<z.infer<typeof Watch>>;

interface Watched {
  readonly watch?: Watch;
}

export const isWatched = ({ watch }: Watched): boolean => watch !== undefined && !watch.ended;

export const pausesMerges = ({ watch }: Watched): boolean => !!watch && !watch.ended && watch.failing.length > 0;
