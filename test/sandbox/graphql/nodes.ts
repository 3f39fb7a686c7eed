import { history, readCommit, treeOf } from "../git/commits.ts";
import { entryAt, readTree, typeOf } from "../git/trees.ts";
import { association, presentHead, time } from "../present/accounts.ts";
import { pageOf } from "../present/issues.ts";
import { isOutdated } from "../present/pulls.ts";
import type { Call } from "../rest/route.ts";
import { authorize, canSee } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import { mergeability, reviewDecision } from "../state/mergeability.ts";
import type { Account, Issue, Json, Label, Repo, ReviewComment, Text } from "../state/model.ts";
import { resolve } from "../state/refs.ts";
import { rulesFor } from "../state/rules.ts";

const LARGEST_PAGE = 100;
const LONGEST_TEXT = 512_000;
const TIMELINE_TYPES = {
  labeled: "LabeledEvent",
  unlabeled: "UnlabeledEvent",
  closed: "ClosedEvent",
  reopened: "ReopenedEvent",
  merged: "MergedEvent",
  added_to_merge_queue: "AddedToMergeQueueEvent",
  removed_from_merge_queue: "RemovedFromMergeQueueEvent",
};

const connection =
  <T>(items: T[], present: (item: T) => object) =>
  ({ first, last, after }: Json) => {
    if ((first ?? last) > LARGEST_PAGE)
      throw new ApiError(422, `Requesting ${first ?? last} records exceeds the limit of ${LARGEST_PAGE} records.`);
    const start = last ? Math.max(items.length - last, 0) : Number(after ?? 0);
    const end = Math.min(start + (first ?? last), items.length);
    const nodes = () => {
      if (!first && !last)
        throw new ApiError(422, "You must provide a `first` or `last` value to properly paginate the connection.");
      return items.slice(start, end).map((item) => present(item));
    };
    const pageInfo = {
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: String(start),
      endCursor: String(end),
    };
    return { totalCount: items.length, nodes, edges: () => nodes().map((node) => ({ node })), pageInfo };
  };

/** Here, unlike in REST, a bot's login has no `[bot]`. */
const actorNode = (account?: Account) =>
  account
    ? {
        __typename: account.type,
        id: `U_${account.id}`,
        databaseId: account.id,
        login: account.login.replace("[bot]", ""),
      }
    : null;

const textNode = (repo: Repo, text: Text) => ({
  databaseId: text.id,
  fullDatabaseId: String(text.id),
  body: text.body ?? "",
  createdAt: time(text.createdAt),
  updatedAt: time(text.updatedAt),
  author: actorNode(text.author.account),
  authorAssociation: association(repo, text.author.account),
  editor: actorNode(text.edits.at(-1)?.editor),
  lastEditedAt: time(text.edits.at(-1)?.at),
  reactions: ({ content }) => ({
    totalCount: text.reactions.filter((reaction) => reaction.content.toUpperCase() === content).length,
  }),
  includesCreatedEdit: text.edits.length > 0,
  // Newest first, and `diff` is the whole text after the edit.
  userContentEdits: connection(text.edits.toReversed(), ({ editor, at, body }) => ({
    editor: actorNode(editor),
    editedAt: time(at),
    createdAt: time(at),
    deletedAt: null,
    diff: body,
  })),
});

const timelineItems = (issue: Issue) => (args: Json) => {
  const wanted = (name: string) =>
    args.itemTypes?.some((type) => type.replaceAll("_", "") === name.toUpperCase()) ?? true;
  const events = issue.events.filter(({ event }) => event in TIMELINE_TYPES && wanted(TIMELINE_TYPES[event]));
  return connection(events, ({ id, event, actor, createdAt, details }) => ({
    __typename: TIMELINE_TYPES[event],
    id: `E_${id}`,
    actor: actorNode(actor.account),
    createdAt: time(createdAt),
    label: details.label,
    reason: details.reason,
    beforeCommit: { oid: details.sha },
  }))(args);
};

export function threadNode(repo: Repo, { pull }: Issue, first: ReviewComment) {
  const comments = pull.reviewComments.filter((comment) => comment === first || comment.replyTo === first);
  return {
    __typename: "PullRequestReviewThread",
    id: `PRRT_${first.id}`,
    path: first.path,
    line: first.line,

    isResolved: Boolean(first.resolvedBy),
    resolvedBy: actorNode(first.resolvedBy),
    isOutdated: isOutdated(repo, pull, first),
    comments: connection(comments, (comment) => ({
      ...textNode(repo, comment),
      id: `PRRC_${comment.id}`,
      path: comment.path,
    })),
  };
}

export const queueEntryNode = ({ pull }: Issue) =>
  pull.queued ? { id: `MQE_${pull.id}`, state: "QUEUED", position: 1, enqueuedAt: time(pull.queued.at) } : null;

export const commentNode = (repo: Repo, comment: Text) => ({ ...textNode(repo, comment), id: `IC_${comment.id}` });

const labelNode = (label: Label) => ({ ...label, id: `LA_${label.id}` });

export function issueNode(repo: Repo, issue: Issue) {
  const { pull, number, title } = issue;
  const shared = {
    ...textNode(repo, issue),
    number,
    title,
    url: pageOf(repo, issue),
    closed: issue.state === "closed",
    closedAt: time(issue.closedAt),
    repository: { nameWithOwner: repo.fullName },
    labels: connection(issue.labels, labelNode),
    comments: connection(issue.comments, (comment) => commentNode(repo, comment)),
    timelineItems: timelineItems(issue),
  };
  if (!pull) {
    return {
      ...{ ...shared, __typename: "Issue", id: `I_${issue.id}`, state: issue.state.toUpperCase() },
      stateReason: issue.stateReason?.toUpperCase() ?? null,
      issueDependenciesSummary: { totalBlockedBy: issue.blockedBy.length },
    };
  }
  const head = presentHead(repo, pull.head);
  const threads = pull.reviewComments.filter(({ replyTo, review }) => !replyTo && review.state !== "PENDING");
  return {
    ...shared,
    __typename: "PullRequest",
    id: `PR_${pull.id}`,
    state: pull.merged ? "MERGED" : issue.state.toUpperCase(),
    isDraft: pull.draft,
    merged: Boolean(pull.merged),
    mergedAt: time(pull.merged?.at),
    autoMergeRequest: null,
    mergedBy: actorNode(pull.merged?.by),
    mergeCommit: () => (pull.merged ? objectNode(repo, pull.merged.sha) : null),
    reviews: connection(
      pull.reviews.filter(({ state }) => state !== "PENDING"),
      (review) => textNode(repo, review),
    ),
    headRepository: { nameWithOwner: head.repository.full_name },
    headRefName: head.ref,
    headRefOid: pull.headSha,
    baseRefName: pull.base,
    baseRefOid: pull.baseSha,
    mergeable: () =>
      ({ true: "MERGEABLE", false: "CONFLICTING", null: "UNKNOWN" })[String(mergeability(repo, issue).mergeable)],
    mergeStateStatus: () => mergeability(repo, issue).state.toUpperCase(),
    reviewDecision: () => reviewDecision(repo, pull),
    reviewThreads: connection(threads, (first) => threadNode(repo, issue, first)),
    isInMergeQueue: Boolean(pull.queued),
    mergeQueueEntry: queueEntryNode(issue),
    isMergeQueueEnabled: () => Boolean(rulesFor(repo, pull.base).queue),
  };
}

function objectNode(repo: Repo, name: string) {
  const [revision, path] = name.split(":");
  const commit = readCommit(repo.git, resolve(repo, revision));
  if (commit && path === undefined) {
    return {
      __typename: "Commit",
      oid: commit.sha,
      message: commit.message,
      committedDate: time(commit.committer.time),
      tree: { oid: commit.tree, entries: () => readTree(repo.git, commit.tree).map(({ path }) => ({ name: path })) },
      parents: connection(commit.parents, (sha) => objectNode(repo, sha)),
      history: (args) => connection(history(repo.git, commit.sha), (sha) => readCommit(repo.git, sha))(args),
    };
  }
  const entry = entryAt(repo.git, treeOf(repo.git, commit?.sha), path ?? "");
  if (!entry) return null;
  if (typeOf(entry.mode) !== "blob") return { __typename: "Tree", oid: entry.sha };
  const { data } = repo.git.read(entry.sha);
  return {
    __typename: "Blob",
    oid: entry.sha,
    byteSize: data.length,
    isBinary: data.includes(0),
    isTruncated: data.length > LONGEST_TEXT,
    text: data.includes(0) ? null : String(data.subarray(0, LONGEST_TEXT)),
  };
}

function repositoryNode({ actor }: Call, repo: Repo) {
  const numbered =
    (kind: string, fits: (issue: Issue) => unknown) =>
    ({ number }) => {
      const issue = repo.issues[number - 1];
      found(issue && !issue.gone && fits(issue), `Could not resolve to ${kind} with the number of ${number}.`);
      authorize(repo, actor, issue.pull ? "pull_requests:read" : "issues:read");
      return issueNode(repo, issue);
    };
  // Only branches and tags can be read here: other namespaces need REST.
  const ref = (name: string) => {
    const full = [name, `refs/heads/${name}`, `refs/tags/${name}`].find(
      (known) => /^refs\/(heads|tags)\//.test(known) && repo.git.refs.has(known),
    );
    return full ? { name: full.split("/").slice(2).join("/"), target: objectNode(repo, full) } : null;
  };
  return {
    __typename: "Repository",
    id: `R_${repo.id}`,
    name: repo.name,
    nameWithOwner: repo.fullName,
    isPrivate: repo.settings.private,
    issue: numbered("an Issue", (issue) => !issue.pull),
    pullRequest: numbered("a PullRequest", (issue) => issue.pull),
    issueOrPullRequest: numbered("an issue or pull request", () => true),
    // Like the list on the website, this has those from a fork's branch of that name too.
    pullRequests: ({ headRefName, ...page }) => {
      authorize(repo, actor, "pull_requests:read");
      const pulls = repo.issues.filter(({ pull }) => pull?.head.split(":").at(-1) === headRefName);
      return connection(pulls, (issue) => issueNode(repo, issue))(page);
    },
    labels: ({ query = "", ...page }) =>
      connection(
        repo.labels.filter(({ name }) => name.toLowerCase().includes(query)),
        labelNode,
      )(page),
    object: ({ oid, expression }) => (authorize(repo, actor, "contents:read"), objectNode(repo, oid ?? expression)),
    ref: ({ qualifiedName }) => ref(qualifiedName),
    defaultBranchRef: () => ref(repo.defaultBranch),
    mergeQueue: ({ branch = repo.defaultBranch }) => (rulesFor(repo, branch).queue ? { id: `MQ_${repo.id}` } : null),
  };
}

/** The repository, pull request, issue, comment or review thread with a global id. */
export function locate(
  { hub, actor }: Call,
  id: string,
): { repo: Repo; issue?: Issue; thread?: ReviewComment; comment?: Text } {
  for (const repo of hub.repos.values()) {
    if (!canSee(repo, actor)) continue;
    if (id === `R_${repo.id}`) return { repo };
    for (const issue of repo.issues) {
      const thread = issue.pull?.reviewComments.find((comment) => id === `PRRT_${comment.id}`);
      const comment = issue.comments.find((one) => id === `IC_${one.id}`);
      const isIt = !issue.gone && id === (issue.pull ? `PR_${issue.pull.id}` : `I_${issue.id}`);
      if (thread || comment || isIt) return { repo, issue, thread, comment };
    }
  }
  throw new ApiError(404, `Could not resolve to a node with the global id of '${id}'`);
}

/** An issue, a pull request or a comment on one, by its global id. */
function textWithId({ hub, actor }: Call, id: string) {
  for (const repo of hub.repos.values()) {
    for (const issue of canSee(repo, actor) ? repo.issues.filter(({ gone }) => !gone) : []) {
      const comment = issue.comments.find((one) => id === `IC_${one.id}`);
      const inline = issue.pull?.reviewComments.find((one) => id === `PRRC_${one.id}`);
      if (!comment && !inline && id !== (issue.pull ? `PR_${issue.pull.id}` : `I_${issue.id}`)) continue;
      authorize(repo, actor, issue.pull ? "pull_requests:read" : "issues:read");
      if (comment) return { ...textNode(repo, comment), id, __typename: "IssueComment" };
      return inline
        ? { ...textNode(repo, inline), id, __typename: "PullRequestReviewComment" }
        : issueNode(repo, issue);
    }
  }
  throw new ApiError(404, `Could not resolve to a node with the global id of '${id}'`);
}

export const queries = (call: Call) => ({
  viewer: () => ({ ...actorNode(call.actor.account), login: call.actor.account.login }),
  repository: ({ owner, name }) => {
    const repo = call.hub.repos.get(`${owner}/${name}`.toLowerCase());
    found(repo && canSee(repo, call.actor), `Could not resolve to a Repository with the name '${owner}/${name}'.`);
    return repositoryNode(call, repo);
  },
  nodes: ({ ids }) => ids.map(async (id) => textWithId(call, id)),
  node: ({ id }) => {
    const { repo, issue, thread } = locate(call, id);
    return thread ? threadNode(repo, issue, thread) : issue ? issueNode(repo, issue) : repositoryNode(call, repo);
  },
});
