import type { Post } from "../../core/decide/world.ts";
import { once } from "../cache.ts";
import type { TaskReads } from "../task-reads.ts";
import { type Comment, readInlineComments } from "./comments.ts";
import { asTheyStood } from "./edit-history.ts";
import { messageIdOf } from "./messages.ts";
import { readReviews } from "./reviews.ts";

/** Reads what stood above a reply in its review thread when it was written, whoever wrote that. */
export function threadReader({ repository, pull }: TaskReads): (messageId: string) => Promise<Post[]> {
  const read = once(async () => {
    const { number } = (await pull()) ?? {};
    return number ? Promise.all([readInlineComments(repository, number), readReviews(repository, number)]) : undefined;
  });
  return async (messageId) => {
    const [comments = [], reviews = []] = (await read()) ?? [];
    const reply = comments.find((comment) => messageIdOf(comment) === messageId);
    if (!reply) return [];
    // A comment bears the time of its draft, and others see it only once its review is submitted.
    const wasShown = ({ inline }: Comment) =>
      inline?.review === reply.inline?.review ||
      !reviews.some(({ id, state, at }) => id === inline?.review && (state === "PENDING" || at > reply.at));
    const above = comments.filter(
      (comment) => comment.inline?.thread === reply.inline?.thread && comment.id < reply.id && wasShown(comment),
    );
    return asTheyStood(repository, above, { at: reply.at, by: reply.author.login });
  };
}
