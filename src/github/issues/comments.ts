import type { Thread } from "../../core/decide/world.ts";
import { SECOND } from "../../core/time.ts";
import type { Reply, Rest } from "../http/client.ts";
import { absentOn, explained, NotYet, outcomeUnknown } from "../http/errors.ts";
import { Cache, LAG_MS, WriteCache } from "../cache.ts";
import { personOf, type Person, type Repository } from "../repository.ts";

export const REACTION = "eyes";

const RETRY_MS = 3 * SECOND;
/** A hunk may be most of a file, and each comment of a thread repeats it. Only its end is shown to an agent. */
const HUNK_KEPT = 8000;

export interface Comment {
  id: number;
  nodeId: string;
  author: Person;
  body: string;
  at: number;
  updatedAt: number;
  reacted: boolean;
  /** For a comment on the diff: its thread's first comment, and its review. */
  inline?: { thread: number; review: number | null; place: Place };
}

type Place = Omit<Thread, "id" | "isReply">;
type Listing = [kind: "conversation" | "inline", number: number];

/** Ralph's own new comments, until their listing has shown them once. */
const newComments = new Cache<Listing, Comment[]>({ ttl: LAG_MS });
const commentWrites = new WriteCache<number, string>();
/** When a comment whose reply was lost may be posted again. It is given that long to show in the listing. */
const retryTimes = new Cache<[number: number, id: string], number>({ ttl: RETRY_MS });

type ApiInlineComment = Reply<Rest["pulls"]["getReviewComment"]>;
type ApiComment = Reply<Rest["issues"]["getComment"]> | ApiInlineComment;

function placeOf(comment: ApiInlineComment): Place {
  const { path, side, start_side: startSide } = comment;
  if (comment.subject_type === "file") return { path };
  const outdated = !comment.line;
  const startLine = outdated ? comment.original_start_line : comment.start_line;
  return {
    path,
    line: comment.line ?? comment.original_line ?? undefined,
    // The two sides of a diff number their lines apart.
    startLine: (startSide === side && startLine) || undefined,
    hunk: comment.diff_hunk.slice(-HUNK_KEPT),
    onBase: side === "LEFT",
    outdated,
  };
}

const commentOf = (comment: ApiComment): Comment => ({
  id: comment.id,
  nodeId: comment.node_id,
  author: personOf(comment.user),
  body: comment.body ?? "",
  at: Date.parse(comment.created_at),
  updatedAt: Date.parse(comment.updated_at),
  reacted: (comment.reactions?.[REACTION] ?? 0) > 0,
  ...("path" in comment && {
    inline: {
      thread: comment.in_reply_to_id ?? comment.id,
      review: comment.pull_request_review_id,
      place: placeOf(comment),
    },
  }),
});

/** The conversation of an issue or a pull request, oldest first. */
export async function readComments(repository: Repository, number: number): Promise<Comment[]> {
  const { client, rest, at, caches } = repository;
  const listed = await client.list(rest.issues.listComments, { ...at, issue_number: number }, (page) =>
    page.map(commentOf),
  );
  return withNewComments(repository, ["conversation", number], listed).map((comment) => ({
    ...comment,
    body: commentWrites.correct(caches, comment.id, comment.body),
  }));
}

export async function readInlineComments(repository: Repository, number: number): Promise<Comment[]> {
  const { client, rest, at } = repository;
  const params = { ...at, pull_number: number };
  const listed = await client.list(rest.pulls.listReviewComments, params, (page) => page.map(commentOf));
  return withNewComments(repository, ["inline", number], listed);
}

function withNewComments({ caches }: Repository, listing: Listing, listed: Comment[]): Comment[] {
  const posted = newComments.get(caches, listing) ?? [];
  const unseen = posted.filter(({ id }) => !listed.some((comment) => comment.id === id));
  if (unseen.length < posted.length) newComments.set(caches, listing, unseen);
  return [...listed, ...unseen];
}

/** `id` tells this comment from others, so that one whose reply was lost is not posted again too soon. */
export async function postComment(
  repository: Repository,
  { number, thread, id, body }: { number: number; thread?: number; id: string; body: string },
): Promise<void> {
  const { at, caches } = repository;
  const retryAt = retryTimes.get(caches, [number, id]) ?? 0;
  if (retryAt > Date.now()) throw new NotYet("A comment may have been posted without a reply.", retryAt);
  try {
    const reply = thread
      ? await repository
          .asJob((rest) =>
            rest.pulls.createReplyForReviewComment({ ...at, pull_number: number, comment_id: thread, body }),
          )
          .catch(absentOn(404, 422))
      : undefined;
    // The answer to a thread that has been deleted goes to the conversation.
    const { data } =
      reply ?? (await repository.asJob((rest) => rest.issues.createComment({ ...at, issue_number: number, body })));
    const listing: Listing = [reply ? "inline" : "conversation", number];
    newComments.set(caches, listing, [...(newComments.get(caches, listing) ?? []), commentOf(data)]);
  } catch (error) {
    if (outcomeUnknown(error)) retryTimes.set(caches, [number, id], Date.now() + RETRY_MS);
    throw explained(error, "comment", ["Issues: write", "Pull requests: write"]);
  }
}

export async function editComment(repository: Repository, comment: Comment, body: string): Promise<void> {
  if (body === comment.body) return;
  const { at, caches } = repository;
  await repository.asJob((rest) => rest.issues.updateComment({ ...at, comment_id: comment.id, body }));
  commentWrites.record(caches, comment.id, { was: comment.body, now: body });
}
