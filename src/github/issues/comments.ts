import type { Thread } from "../../core/decide/world.ts";
import { LAG_MS, SECOND } from "../../core/time.ts";
import type { Reply, Rest } from "../http/client.ts";
import { absentOn, explained, NotYet, outcomeUnknown } from "../http/errors.ts";
import { Cache, WriteCache } from "../cache.ts";
import type { Mutation } from "../http/mutations.ts";
import { type ActorNode, personOf, personOfNode, type Person, type Repository } from "../repository.ts";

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

export const COMMENT_FIELDS =
  "fullDatabaseId id author { __typename login } body createdAt updatedAt reactions(content: EYES) { totalCount }";

export interface CommentNode {
  fullDatabaseId: string;
  id: string;
  author: ActorNode;
  body: string;
  createdAt: string;
  updatedAt: string;
  reactions: { totalCount: number };
}

export const commentOfNode = (node: CommentNode): Comment => ({
  id: Number(node.fullDatabaseId),
  nodeId: node.id,
  author: personOfNode(node.author),
  body: node.body,
  at: Date.parse(node.createdAt),
  updatedAt: Date.parse(node.updatedAt),
  reacted: node.reactions.totalCount > 0,
});

/** The conversation of an issue or a pull request, oldest first. `seen` is the listing, if it has been read. */
export async function readComments(repository: Repository, number: number, seen?: Comment[]): Promise<Comment[]> {
  const { client, rest, at, caches } = repository;
  const listed =
    seen ??
    (await client.list(rest.issues.listComments, { ...at, issue_number: number }, (page) => page.map(commentOf)));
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

/** An issue or a pull request. */
interface Subject {
  number: number;
  nodeId: string;
}

/** `id` tells this comment from others, so that one whose reply was lost is not posted again too soon. */
export function newComment(repository: Repository, { number, nodeId }: Subject, id: string, body: string): Mutation {
  return {
    name: "addComment",
    input: { subjectId: nodeId, body },
    fields: `commentEdge { node { ${COMMENT_FIELDS} } }`,
    action: "comment",
    done: ({ commentEdge }: { commentEdge: { node: CommentNode | null } | null }) =>
      commentEdge?.node && remember(repository, ["conversation", number], commentOfNode(commentEdge.node)),
    failed: beginPost(repository, number, id),
  };
}

export const commentEdit = ({ caches }: Repository, comment: Comment, body: string): Mutation => ({
  name: "updateIssueComment",
  input: { id: comment.nodeId, body },
  action: "edit its comment",
  done: () => commentWrites.record(caches, comment.id, { was: comment.body, now: body }),
});

/** False when the thread has been deleted. */
export async function postReply(
  repository: Repository,
  { number, thread, id, body }: { number: number; thread: number; id: string; body: string },
): Promise<boolean> {
  const failed = beginPost(repository, number, id);
  const params = { ...repository.at, pull_number: number, comment_id: thread, body };
  try {
    const reply = await repository
      .asJob((rest) => rest.pulls.createReplyForReviewComment(params))
      .catch(absentOn(404, 422));
    if (reply) remember(repository, ["inline", number], commentOf(reply.data));
    return reply !== undefined;
  } catch (error) {
    failed(error);
    throw explained(error, "comment", "Pull requests: write");
  }
}

/** Throws while an earlier try may yet show. What it returns is to be told if this try fails. */
function beginPost({ caches }: Repository, number: number, id: string): (error: unknown) => void {
  const retryAt = retryTimes.get(caches, [number, id]) ?? 0;
  if (retryAt > Date.now()) throw new NotYet("A comment may have been posted without a reply.", retryAt);
  return (error) => outcomeUnknown(error) && retryTimes.set(caches, [number, id], Date.now() + RETRY_MS);
}

function remember({ caches }: Repository, listing: Listing, comment: Comment): void {
  newComments.set(caches, listing, [...(newComments.get(caches, listing) ?? []), comment]);
}
