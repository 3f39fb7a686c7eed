import { filesOf, presentListedPull, presentReview, presentReviewComment } from "../present/pulls.ts";
import { time } from "../present/accounts.ts";
import { found, invalid, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import { editText, newText } from "../state/issues.ts";
import type { Issue, Json, Review, ReviewComment } from "../state/model.ts";
import { bodyOf, reactionRoutes, requireOwnership } from "./comments.ts";
import { byId, created, noContent, paged, pullOf, route, sifted, type Call } from "./route.ts";

const [READ, WRITE] = ["pull_requests:read", "pull_requests:write"] as const;
const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };

/** On the route for reviews, errors are bare sentences. */
const unprocessable = (why: string) => new ApiError(422, "Unprocessable Entity", { errors: [why] });
const published = (issue: Issue) => issue.pull.reviewComments.filter(({ review }) => review.state !== "PENDING");
const reviewOf = (call: Call) => byId(pullOf(call).pull.reviews, call.params.review_id);

function commentOf({ repo, params }: Call) {
  const issue = found(
    repo.issues.find(({ pull }) => pull?.reviewComments.some(({ id }) => id === Number(params.comment_id))),
  );
  return { issue, comment: byId(issue.pull.reviewComments, params.comment_id) };
}

function announce({ hub, repo, actor }: Call, issue: Issue, event: string, fields: object) {
  issue.updatedAt = hub.now();
  hub.announce(repo, actor, event, { ...fields, pull_request: presentListedPull(repo, issue) });
}

function announceReview(call: Call, issue: Issue, review: Review, action: string) {
  // Webhooks spell the state in lower case, and the API in capitals.
  const spelling = { state: review.state.toLowerCase(), body: review.body, updated_at: time(review.updatedAt) };
  announce(call, issue, "pull_request_review", {
    action,
    review: { ...presentReview(call.repo, issue, review), ...spelling },
  });
}

function announceComment(call: Call, issue: Issue, comment: ReviewComment, fields: object) {
  const presented = presentReviewComment(call.repo, issue, comment);
  announce(call, issue, "pull_request_review_comment", {
    ...fields,
    comment: { ...presented, line: presented.line ?? null },
  });
}

/** Where a comment goes. Only a line that the diff shows can take one. */
function place({ repo }: Call, issue: Issue, draft: Json) {
  if (draft.in_reply_to) {
    const replyTo = byId(issue.pull.reviewComments, draft.in_reply_to);
    if (replyTo.replyTo) throw invalid("PullRequestReviewComment", { field: "in_reply_to", code: "invalid" });
    const { path, line, startLine, side, hunk, commit } = replyTo;
    return { replyTo, path, line, startLine, side, hunk, commit };
  }
  requireFields(draft, "path");
  const file = filesOf(repo, issue.pull).find(({ filename }) => filename === draft.path);
  if (!file) throw unprocessable("Path could not be resolved");
  const { path, line, start_line: startLine = null, side = "RIGHT" } = draft;
  const hunk = line ? hunkDownTo(file.patch ?? "", line, side) : "";
  if (hunk === undefined) throw unprocessable("Line could not be resolved");
  if (startLine && !(startLine < line && hunkDownTo(hunk, startLine, side))) {
    throw unprocessable("Start line must precede the end line, in the same hunk");
  }
  return { path, line: line ?? draft.position ?? null, startLine, side, hunk, commit: issue.pull.headSha };
}

/** A comment's `diff_hunk` ends at its line. */
function hunkDownTo(patch: string, line: number, side: string) {
  const [header, own] = side === "LEFT" ? [/^@@ -(\d+)/, /^[ -]/] : [/^@@ \S+ \+(\d+)/, /^[ +]/];
  for (const hunk of patch.split(/\n(?=@@)/)) {
    const rows = hunk.split("\n");
    let number = Number(header.exec(hunk)?.[1]);
    const end = rows.findIndex((row) => own.test(row) && number++ === line);
    if (end >= 0) return rows.slice(0, end + 1).join("\n");
  }
  return undefined;
}

function stateFor({ actor }: Call, issue: Issue, event: string) {
  requireOneOf(event, Object.keys(STATES));
  if (event === "COMMENT" || issue.author.account !== actor.account) return STATES[event];
  const act = event === "APPROVE" ? "approve" : "request changes on";
  throw unprocessable(`Can not ${act} your own pull request`);
}

function publish(call: Call, issue: Issue, review: Review) {
  const { pull } = issue;
  pull.requestedReviewers = pull.requestedReviewers.filter((account) => account !== call.actor.account);
  announceReview(call, issue, review, "submitted");
  for (const comment of pull.reviewComments)
    if (comment.review === review) announceComment(call, issue, comment, { action: "created" });
}

function addReview(call: Call, { event, body, commit_id, comments = [] }: Json) {
  const { repo, actor } = call;
  const issue = pullOf(call);
  if (event && event !== "APPROVE" && !body && comments.length === 0) requireFields({}, "body");
  const state = event ? stateFor(call, issue, event) : "PENDING";
  const review = { ...newText(repo, actor, body), state, commit: commit_id ?? issue.pull.headSha };
  issue.pull.reviewComments.push(
    ...comments.map((draft) => ({ ...newText(repo, actor, draft.body), ...place(call, issue, draft), review })),
  );
  issue.pull.reviews.push(review);
  if (event) publish(call, issue, review);
  return review;
}

/** A lone comment, and a reply too, makes a review of its own with no body. */
function addComment(call: Call, draft: Json) {
  try {
    addReview(call, { event: "COMMENT", comments: [{ ...draft, body: bodyOf(call) }] });
  } catch (error) {
    const why = error.details?.errors?.[0];
    throw typeof why === "string" ? invalid("PullRequestReviewComment", { message: why }) : error;
  }
  return created(presentReviewComment(call.repo, pullOf(call), pullOf(call).pull.reviewComments.at(-1)));
}

const listComments = (call: Call, comments: ReviewComment[]) =>
  paged(call, sifted(call.query, comments, "asc"), (comment) => presentReviewComment(call.repo, pullOf(call), comment));

export const reviewRoutes = [
  route("GET ~/pulls/{pull_number}/reviews", READ, (call) => {
    const visible = pullOf(call).pull.reviews.filter(
      ({ state, author }) => state !== "PENDING" || author.account === call.actor?.account,
    );
    return paged(call, visible, (review) => presentReview(call.repo, pullOf(call), review));
  }),
  route(
    "POST ~/pulls/{pull_number}/reviews",
    WRITE,
    (call) => presentReview(call.repo, pullOf(call), addReview(call, call.body)),
    "read",
  ),
  route("GET ~/pulls/{pull_number}/reviews/{review_id}", READ, (call) =>
    presentReview(call.repo, pullOf(call), reviewOf(call)),
  ),
  route("GET ~/pulls/{pull_number}/reviews/{review_id}/comments", READ, (call) =>
    listComments(
      call,
      published(pullOf(call)).filter(({ review }) => review === reviewOf(call)),
    ),
  ),
  route(
    "POST ~/pulls/{pull_number}/reviews/{review_id}/events",
    WRITE,
    (call) => {
      const [issue, review] = [pullOf(call), reviewOf(call)];
      Object.assign(review, {
        state: stateFor(call, issue, call.body.event),
        body: call.body.body ?? review.body,
        createdAt: call.hub.now(),
      });
      publish(call, issue, review);
      return presentReview(call.repo, issue, review);
    },
    "read",
  ),
  route("PUT ~/pulls/{pull_number}/reviews/{review_id}/dismissals", WRITE, (call) => {
    const review = Object.assign(reviewOf(call), { state: "DISMISSED" });
    announceReview(call, pullOf(call), review, "dismissed");
    return presentReview(call.repo, pullOf(call), review);
  }),

  route("GET ~/pulls/{pull_number}/comments", READ, (call) => listComments(call, published(pullOf(call)))),
  route("POST ~/pulls/{pull_number}/comments", WRITE, (call) => addComment(call, call.body), "read"),
  route(
    "POST ~/pulls/{pull_number}/comments/{comment_id}/replies",
    WRITE,
    (call) => addComment(call, { in_reply_to: call.params.comment_id }),
    "read",
  ),
  route("GET ~/pulls/comments", READ, (call) => {
    const all = call.repo.issues.flatMap((issue) =>
      issue.pull ? published(issue).map((comment) => ({ ...comment, issue })) : [],
    );
    return paged(call, sifted(call.query, all, "asc"), (comment) =>
      presentReviewComment(call.repo, comment.issue, comment),
    );
  }),
  route("GET ~/pulls/comments/{comment_id}", READ, (call) =>
    presentReviewComment(call.repo, commentOf(call).issue, commentOf(call).comment),
  ),
  route(
    "PATCH ~/pulls/comments/{comment_id}",
    WRITE,
    (call) => {
      const { issue, comment } = commentOf(call);
      requireOwnership(call, comment);
      const changes = editText(call.repo, call.actor, comment, bodyOf(call));
      if (changes) announceComment(call, issue, comment, { action: "edited", changes });
      return presentReviewComment(call.repo, issue, comment);
    },
    "read",
  ),
  route(
    "DELETE ~/pulls/comments/{comment_id}",
    WRITE,
    (call) => {
      const { issue, comment } = commentOf(call);
      requireOwnership(call, comment);
      issue.pull.reviewComments = issue.pull.reviewComments.filter((other) => other !== comment);
      announceComment(call, issue, comment, { action: "deleted" });
      return noContent();
    },
    "read",
  ),
  ...reactionRoutes("~/pulls/comments/{comment_id}", "pull_requests", (call) => commentOf(call).comment),
];
