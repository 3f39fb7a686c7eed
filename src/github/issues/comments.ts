import { SECOND } from "../../core/time.ts";
import type { Reply, Rest } from "../http/client.ts";
import { absentOn, explained, NotYet, outcomeUnknown } from "../http/errors.ts";
import { LAG_MS } from "../cache.ts";
import { personOf, type Person, type Repository } from "../repository.ts";

export const REACTION = "eyes";

/** How long a comment whose reply was lost is given to show itself, before it is posted again. */
const DOUBT_MS = 3 * SECOND;

export interface Comment {
  id: number;
  author: Person;
  body: string;
  at: number;
  reacted: boolean;
  /** For a comment on the diff: its thread's first comment, and its review. */
  inline?: { thread: number; review: number | null; path: string; line?: number };
}

const commentOf = (
  comment: Reply<Rest["issues"]["getComment"]> | Reply<Rest["pulls"]["getReviewComment"]>,
): Comment => ({
  id: comment.id,
  author: personOf(comment.user),
  body: comment.body ?? "",
  at: Date.parse(comment.created_at),
  reacted: (comment.reactions?.[REACTION] ?? 0) > 0,
  ...("path" in comment && {
    inline: {
      thread: comment.in_reply_to_id ?? comment.id,
      review: comment.pull_request_review_id,
      path: comment.path,
      line: comment.line ?? comment.original_line ?? undefined,
    },
  }),
});

/** The conversation of an issue or a pull request, oldest first. */
export async function readComments(repository: Repository, number: number): Promise<Comment[]> {
  const { client, rest, at, memory } = repository;
  const listed = await client.list(rest.issues.listComments, { ...at, issue_number: number }, (page) =>
    page.map(commentOf),
  );
  return withPosted(repository, `comments ${number}`, listed).map((comment) => ({
    ...comment,
    body: memory.corrected(`comment ${comment.id}`, comment.body),
  }));
}

export async function readInlineComments(repository: Repository, number: number): Promise<Comment[]> {
  const { client, rest, at } = repository;
  const params = { ...at, pull_number: number };
  const listed = await client.list(rest.pulls.listReviewComments, params, (page) => page.map(commentOf));
  return withPosted(repository, `inline ${number}`, listed);
}

/** Adds Ralph's own new comments, until the listing has shown them once. */
function withPosted({ memory }: Repository, place: string, listed: Comment[]): Comment[] {
  const posted = memory.get<Comment[]>(`posted ${place}`) ?? [];
  const unseen = posted.filter(({ id }) => !listed.some((comment) => comment.id === id));
  if (unseen.length < posted.length) memory.set(`posted ${place}`, unseen, LAG_MS);
  return [...listed, ...unseen];
}

/** `id` tells this comment from others, so that one whose fate is unknown is not posted again too soon. */
export async function postComment(
  repository: Repository,
  { number, thread, id, body }: { number: number; thread?: number; id: string; body: string },
): Promise<void> {
  const { rest, at, memory } = repository;
  const doubtedUntil = memory.get<number>(`doubt ${number} ${id}`) ?? 0;
  if (doubtedUntil > Date.now()) throw new NotYet("A comment may have been posted without a reply.", doubtedUntil);
  try {
    const reply = thread
      ? await rest.pulls
          .createReplyForReviewComment({ ...at, pull_number: number, comment_id: thread, body })
          .catch(absentOn(404, 422))
      : undefined;
    // The answer to a thread that has been deleted goes to the conversation.
    const { data } = reply ?? (await rest.issues.createComment({ ...at, issue_number: number, body }));
    const key = `posted ${reply ? "inline" : "comments"} ${number}`;
    memory.set(key, [...(memory.get<Comment[]>(key) ?? []), commentOf(data)], LAG_MS);
  } catch (error) {
    if (outcomeUnknown(error)) memory.set(`doubt ${number} ${id}`, Date.now() + DOUBT_MS, DOUBT_MS);
    throw explained(error, "comment", ["Issues: write", "Pull requests: write"]);
  }
}

export async function editComment({ rest, at, memory }: Repository, comment: Comment, body: string): Promise<void> {
  if (body === comment.body) return;
  await rest.issues.updateComment({ ...at, comment_id: comment.id, body });
  memory.wrote(`comment ${comment.id}`, comment.body, body);
}
