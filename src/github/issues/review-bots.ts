import type { Person } from "../repository.ts";
import type { Comment } from "./comments.ts";
import type { Review } from "./reviews.ts";

/** GitHub's pages show an App's login without its `[bot]`, and Copilot's comments under another login than its reviews. */
export function isByReviewBot(bots: string[], reviews: Review[]): (one: Comment | Review) => boolean {
  const listed = new Set(bots.map((login) => login.toLowerCase().replace(/^@/, "")));
  const isListed = ({ login }: Person) =>
    listed.has(login.toLowerCase()) || listed.has(login.toLowerCase().replace(/\[bot\]$/, ""));
  const theirs = new Set(reviews.filter(({ author }) => isListed(author)).map(({ id }) => id));
  return (one) => isListed(one.author) || ("inline" in one && theirs.has(one.inline?.review ?? 0));
}

/**
 * Of what review bots said, the threads that they opened and the reviews that request changes. Summaries and replies
 * ask for nothing. Nor does what a writer has answered or dismissed, or what came before the bot's own approval.
 */
export function findingsAmong(comments: Comment[], reviews: Review[], byWriters: Comment[]) {
  const stands = (review: Review) =>
    review.state !== "DISMISSED" &&
    !reviews.some(
      ({ id, author, state }) => id > review.id && author.login === review.author.login && state === "APPROVED",
    );
  const gone = new Set(reviews.filter((review) => !stands(review)).map(({ id }) => id));
  const answered = new Set(byWriters.map(({ inline }) => inline?.thread));
  return {
    comments: comments.filter(
      ({ id, inline }) => inline?.thread === id && !answered.has(id) && !gone.has(inline.review ?? 0),
    ),
    reviews: reviews.filter(({ id, state }) => state === "CHANGES_REQUESTED" && !gone.has(id)),
  };
}
