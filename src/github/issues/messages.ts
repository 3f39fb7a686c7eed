import type { Message, TrackerState } from "../../core/decide/world.ts";
import type { Note } from "../../core/task/context.ts";
import { absentOn, statusOf } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { prefetch, type TaskReads } from "../task-reads.ts";
import { type Comment, REACTION, readComments } from "./comments.ts";
import { MAX_BODY_CHARACTERS, withoutSection } from "./section.ts";
import { findingsAmong, isByReviewBot } from "./review-bots.ts";
import { readReviewed, type Review, type Reviewed, submittedWith } from "./reviews.ts";
import { Cache } from "../cache.ts";
import { isListed } from "../pulls/adoptable.ts";
import { newPulls } from "../pulls/pulls.ts";

const UNREVIEWED: Reviewed = { reviews: [], inline: [] };

const acknowledgedMessages = new Cache<string, true>();

/** The marker comes first, where a quote-reply cannot put it. */
export const noteBody = ({ id, text }: Note): string =>
  `<!-- ralph:note ${id} -->\n${text}`.slice(0, MAX_BODY_CHARACTERS);
export const noteIdIn = (body: string): string | undefined => /^<!-- ralph:note ([\w-]{1,200}) -->/.exec(body)?.[1];

async function readPullConversation(reads: TaskReads, number?: number): Promise<[Comment[], Reviewed]> {
  const { repository } = reads;
  if (number === undefined) return [[], UNREVIEWED];
  const { onPull } = (await reads.overview()) ?? {};
  const { comments, isReviewed = true } = onPull?.number === number ? onPull : {};
  return Promise.all([
    number === reads.number ? [] : readComments(repository, number, comments),
    isReviewed ? readReviewed(repository, number) : UNREVIEWED,
  ]).catch((error: unknown) => {
    if (statusOf(error) === 404 && newPulls.get(repository.caches, number)) return [[], UNREVIEWED];
    throw error;
  });
}

/** What writers have written and approved, and which notes Ralph has posted, on the issue and the pull request. */
export async function readConversation(reads: TaskReads) {
  const { repository } = reads;
  const pullNumber = reads.pull().then((pull) => pull?.number);
  const [onIssue, [onPull, { reviews, inline }], statusComments, { settings }] = await Promise.all([
    reads.comments(),
    prefetch(reads.likelyPull(), pullNumber, (number) => readPullConversation(reads, number)),
    reads.statusComments(),
    reads.defaultBranch().then(({ head }) => repository.settings(head)),
  ]);
  const comments = [...onIssue, ...onPull, ...inline];
  const isStatus = (comment: Comment) =>
    comment === statusComments[0] || (statusComments.includes(comment) && withoutSection(comment.body) === "");
  const isSubmitted = submittedWith(reviews);
  const written = comments.filter((one) => !noteIdIn(one.body) && !isStatus(one) && isSubmitted(one));
  const notes = comments.filter(({ body }) => noteIdIn(body));
  const submitted = reviews.filter(({ state, body }) => state !== "PENDING" && (state !== "COMMENTED" || body.trim()));

  const asked = [...written, ...submitted, ...notes.filter(({ author }) => !author.bot)];
  const writers = await repository.writersAmong(asked);
  const byWriter = ({ author }: Comment | Review) => writers.has(author.login);
  const messagesOf = (some: { comments: Comment[]; reviews: Review[] }) =>
    [...some.comments.map((one) => commentMessage(repository, one)), ...some.reviews.flatMap(reviewMessage)].sort(
      (a, b) => a.at - b.at,
    );

  // A review bot, or an adopted one, that has write access must not renew the attempts, as a writer's words do.
  const byBot = isByReviewBot(settings.review.bots, reviews);
  const isAdopted = ({ author }: Comment | Review) => author.bot && isListed(settings.adopt, author.login);
  const byPerson = (one: Comment | Review) => byWriter(one) && !byBot(one) && !isAdopted(one);
  const people = { comments: written.filter(byPerson), reviews: submitted.filter(byPerson) };
  return {
    messages: messagesOf(people),
    botFindings: messagesOf(findingsAmong(written.filter(byBot), reviews.filter(byBot), people.comments)),
    approvals: currentApprovals(submitted.filter(byWriter)),
    notes: notes.filter((note) => note.author.bot || byWriter(note)).flatMap(({ body }) => noteIdIn(body) ?? []),
  };
}

export const messageIdOf = ({ id, inline }: Comment): string => `${inline ? "inline" : "comment"}-${id}`;

export function commentMessage({ caches }: Repository, comment: Comment): Message {
  const { id, author, body, at, reacted, inline } = comment;
  const messageId = messageIdOf(comment);
  return {
    id: messageId,
    author: author.login,
    text: body,
    at,
    ...(inline && { thread: { ...inline.place, id: String(inline.thread), isReply: inline.thread !== id } }),
    acknowledged: reacted || acknowledgedMessages.get(caches, messageId) === true,
  };
}

function reviewMessage({ id, author, body, state, at }: Review): Message[] {
  const requestsChanges = state === "CHANGES_REQUESTED";
  if (state === "DISMISSED" || !(requestsChanges || body.trim())) return [];
  return [{ id: `review-${id}`, author: author.login, text: body, at, requestsChanges, acknowledged: true }];
}

function currentApprovals(reviews: Review[]): TrackerState["approvals"] {
  const latest = new Map(reviews.filter(({ state }) => state !== "COMMENTED").map((one) => [one.author.login, one]));
  return [...latest].flatMap(([by, { state, commit, at }]) =>
    state === "APPROVED" && commit ? [{ by, commit, at }] : [],
  );
}

/** A comment that is gone, or locked, cannot take a reaction. */
export async function acknowledge(repository: Repository, messageId: string): Promise<void> {
  const [kind, id] = messageId.split("-");
  if (kind === "review") return;
  const method = kind === "inline" ? "createForPullRequestReviewComment" : "createForIssueComment";
  await repository
    .asJob((rest) => rest.reactions[method]({ ...repository.at, comment_id: Number(id), content: REACTION }))
    .catch(absentOn(403, 404, 422));
  acknowledgedMessages.set(repository.caches, messageId, true);
}
