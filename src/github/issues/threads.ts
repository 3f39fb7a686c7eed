import type { Post } from "../../core/decide/world.ts";
import { once } from "../cache.ts";
import type { TaskReads } from "../task-reads.ts";
import type { Comment } from "./comments.ts";
import { asTheyStood } from "./edit-history.ts";
import { messageIdOf } from "./messages.ts";
import { readReviewed, submittedWith } from "./reviews.ts";

/** Reads what stood above a reply in its review thread when it was written, whoever wrote that. */
export function threadReader({ repository, pull }: TaskReads): (messageId: string) => Promise<Post[]> {
  const read = once(async () => {
    const { number } = (await pull()) ?? {};
    return number ? readReviewed(repository, number) : undefined;
  });
  return async (messageId) => {
    const { reviews = [], inline = [] } = (await read()) ?? {};
    const reply = inline.find((comment) => messageIdOf(comment) === messageId);
    if (!reply) return [];
    // A comment bears the time of its draft, and others see it only once its review is submitted.
    const wasSubmitted = submittedWith(reviews.filter(({ at }) => at <= reply.at));
    const wasShown = (comment: Comment) => comment.inline?.review === reply.inline?.review || wasSubmitted(comment);
    const above = inline.filter(
      (comment) => comment.inline?.thread === reply.inline?.thread && comment.id < reply.id && wasShown(comment),
    );
    return asTheyStood(repository, above, { at: reply.at, by: reply.author.login });
  };
}
