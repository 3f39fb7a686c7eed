import { type Comment, readInlineComments } from "./comments.ts";
import { personOf, type Repository } from "../repository.ts";

const readReviews = ({ client, rest, at }: Repository, number: number) =>
  client.list(rest.pulls.listReviews, { ...at, pull_number: number }, (reviews) =>
    reviews.map((review) => ({
      id: review.id,
      author: personOf(review.user),
      body: review.body,
      state: review.state,
      commit: review.commit_id,
      at: Date.parse(review.submitted_at ?? "") || 0,
    })),
  );

export type Review = Awaited<ReturnType<typeof readReviews>>[number];

export interface Reviewed {
  reviews: Review[];
  inline: Comment[];
}

/** The reviews are read first, so that none that is listed lacks its comments. Half a review would pay for a run. */
export async function readReviewed(repository: Repository, number: number): Promise<Reviewed> {
  const reviews = await readReviews(repository, number);
  return { reviews, inline: await readInlineComments(repository, number) };
}

/** A review's comments are drafts until it is listed as submitted. */
export function submittedWith(reviews: Review[]): (comment: Comment) => boolean {
  const submitted = new Set(reviews.filter(({ state }) => state !== "PENDING").map(({ id }) => id));
  return ({ inline }) => !inline?.review || submitted.has(inline.review);
}
