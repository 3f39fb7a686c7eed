import { presentComment, presentReaction, REACTIONS } from "../present/issues.ts";
import { hasRole, isPerson, requireRole } from "../state/access.ts";
import { found, invalid, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import { announceComment, editText, newText } from "../state/issues.ts";
import type { Issue, Text } from "../state/model.ts";
import { byId, created, issueOf, noContent, paged, Reply, route, sifted, type Call } from "./route.ts";

const [READ, WRITE] = ["issues|pull_requests:read", "issues|pull_requests:write"] as const;

function commentOf({ repo, params }: Call) {
  const issue = found(repo.issues.find(({ comments }) => comments.some(({ id }) => id === Number(params.comment_id))));
  return { issue, comment: byId(issue.comments, params.comment_id) };
}

/** Any writer can edit or delete what somebody else wrote. */
export function requireOwnership({ repo, actor }: Call, text: Text) {
  if (text.author.account !== actor.account) requireRole(repo, actor, "write");
}

export function bodyOf({ body }: Call): string {
  requireFields(body, "body");
  if (!body.body.trim()) throw invalid("IssueComment", { field: "body", message: "Body cannot be blank" });
  return body.body;
}

export function addComment(call: Call, issue: Issue) {
  const comment = newText(call.repo, call.actor, bodyOf(call));
  // GitHub promises only that people with write access get past a lock.
  if (issue.locked && !(isPerson(call.actor) && hasRole(call.repo, call.actor, "write")))
    throw new ApiError(403, "Unable to create comment because issue is locked.");
  issue.comments.push(comment);
  announceComment(call.repo, call.actor, issue, comment, "created");
  return comment;
}

export function editComment(call: Call, issue: Issue, comment: Text) {
  requireOwnership(call, comment);
  const changes = editText(call.repo, call.actor, comment, bodyOf(call));
  if (changes) announceComment(call.repo, call.actor, issue, comment, "edited", { changes });
}

export function reactionRoutes(path: string, permission: string, textOf: (call: Call) => Text) {
  const react = (call: Call) => {
    const { hub, actor, body } = call;
    const { reactions } = textOf(call);
    requireOneOf(body.content, REACTIONS);
    const known = reactions.find(({ user, content }) => user === actor.account && content === body.content);
    if (!known) reactions.push({ id: hub.nextId(), user: actor.account, content: body.content, createdAt: hub.now() });
    return new Reply(known ? 200 : 201, presentReaction(known ?? reactions.at(-1)));
  };
  const unreact = (call: Call) => {
    const { reactions } = textOf(call);
    reactions.splice(reactions.indexOf(byId(reactions, call.params.reaction_id)), 1);
    return noContent();
  };
  const list = (call: Call) =>
    paged(
      call,
      textOf(call).reactions.filter(({ content }) => content === (call.query.content ?? content)),
      presentReaction,
    );
  return [
    route(`GET ${path}/reactions`, `${permission}:read`, list),
    route(`POST ${path}/reactions`, `${permission}:write`, react, "read"),
    route(`DELETE ${path}/reactions/{reaction_id}`, `${permission}:write`, unreact, "read"),
  ];
}

export const commentRoutes = [
  route("GET ~/issues/comments", READ, (call) => {
    const all = call.repo.issues.flatMap((issue) => issue.comments.map((comment) => ({ ...comment, issue })));
    return paged(
      call,
      sifted(
        call.query,
        all.sort((a, b) => a.id - b.id),
        "asc",
      ),
      (comment) => presentComment(call.repo, comment.issue, comment),
    );
  }),
  // One issue's comments come oldest first, whatever `sort` and `direction` say.
  route("GET ~/issues/{issue_number}/comments", READ, (call) => {
    const issue = issueOf(call);
    return paged(call, sifted({ since: call.query.since }, issue.comments, "asc"), (comment) =>
      presentComment(call.repo, issue, comment),
    );
  }),
  route(
    "POST ~/issues/{issue_number}/comments",
    WRITE,
    (call) => {
      const issue = issueOf(call);
      return created(presentComment(call.repo, issue, addComment(call, issue)));
    },
    "read",
  ),
  route("GET ~/issues/comments/{comment_id}", READ, (call) => {
    const { issue, comment } = commentOf(call);
    return presentComment(call.repo, issue, comment);
  }),
  route(
    "PATCH ~/issues/comments/{comment_id}",
    WRITE,
    (call) => {
      const { issue, comment } = commentOf(call);
      editComment(call, issue, comment);
      return presentComment(call.repo, issue, comment);
    },
    "read",
  ),
  route(
    "DELETE ~/issues/comments/{comment_id}",
    WRITE,
    (call) => {
      const { issue, comment } = commentOf(call);
      requireOwnership(call, comment);
      issue.comments.splice(issue.comments.indexOf(comment), 1);
      announceComment(call.repo, call.actor, issue, comment, "deleted");
      return noContent();
    },
    "read",
  ),
  ...reactionRoutes("~/issues/comments/{comment_id}", "issues", (call) => commentOf(call).comment),
  ...reactionRoutes("~/issues/{issue_number}", "issues", issueOf),
];
