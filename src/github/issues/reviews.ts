import { personOf, type Repository } from "../repository.ts";

export const readReviews = ({ client, rest, at }: Repository, number: number) =>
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
