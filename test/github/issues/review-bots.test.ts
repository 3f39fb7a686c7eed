import { expect, test } from "vitest";
import { findingsAmong, isByReviewBot } from "../../../src/github/issues/review-bots.ts";

const by = (login) => ({ login, bot: login.endsWith("[bot]") });
const review = (id, state, login = "lint[bot]") => ({ id, state, author: by(login) });
const inline = (id, thread, reviewId = 1, login = "lint[bot]") => ({
  id,
  author: by(login),
  inline: { thread, review: reviewId },
});

test.each([
  ["lint[bot]", "lint[bot]", true],
  ["@Lint", "lint[bot]", true],
  ["lint[bot]", "lint", false],
  ["lint[bot]", "other[bot]", false],
])("with %s listed, %s is a review bot: %s", (listed, login, expected) => {
  expect(isByReviewBot([listed], [])(review(1, "COMMENTED", login))).toBe(expected);
});

test("a comment in a listed bot's review is that bot's, whatever its login", () => {
  expect(isByReviewBot(["lint[bot]"], [review(1, "COMMENTED")])(inline(5, 5, 1, "Lint"))).toBe(true);
});

test.each([
  ["a new thread", [inline(5, 5)], [review(1, "COMMENTED")], [], [5]],
  ["a request for changes", [], [review(1, "CHANGES_REQUESTED")], [], [1]],
  ["a summary", [{ id: 5, author: by("lint[bot]") }], [review(1, "COMMENTED")], [], []],
  ["a reply", [inline(6, 5)], [], [], []],
  ["a thread that a writer has answered", [inline(5, 5)], [], [inline(6, 5, 2, "writer")], []],
  ["a dismissed review", [inline(5, 5)], [review(1, "DISMISSED")], [], []],
  ["an objection before its approval", [inline(5, 5)], [review(1, "CHANGES_REQUESTED"), review(2, "APPROVED")], [], []],
  [
    "an objection before another's approval",
    [],
    [review(1, "CHANGES_REQUESTED"), review(2, "APPROVED", "b[bot]")],
    [],
    [1],
  ],
])("the findings in %s", (_name, comments, reviews, byWriters, ids) => {
  const found = findingsAmong(comments, reviews, byWriters);
  expect([...found.comments, ...found.reviews].map(({ id }) => id)).toEqual(ids);
});
