import { SETTINGS_FILE } from "../core/settings/settings.ts";
import type { TaskId } from "../core/task/names.ts";
import { MINUTE } from "../core/time.ts";
import { Cache } from "./cache.ts";
import { parents } from "./git/compare.ts";
import { COMMENT_FIELDS, type CommentNode, commentOfNode } from "./issues/comments.ts";
import { ISSUE_FIELDS, type IssueNode, issueOfNode } from "./issues/issues.ts";
import { labelIds } from "./issues/labels.ts";
import { branchFor } from "./names.ts";
import { QUEUE_FIELDS } from "./pulls/merge-queue.ts";
import { PULL_FIELDS, type PullNode, pullOfNode } from "./pulls/pulls.ts";
import { headWrites, type Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";

// One query for what REST gives in ten calls. A query always costs a point, whereas a REST read that finds no change is
// free. So the query serves a task that is moving, and REST one that is at rest, or that is out of the ordinary.

/** For each record. After as many queries as REST's first reads would cost, the task counts as at rest. */
const MAX_QUERIES = 8;
const AT_REST_AFTER = 30 * MINUTE;

/** Lists this short keep the query at one point. */
const COMMENTS = `comments(first: 30) { totalCount nodes { ${COMMENT_FIELDS} } }`;
const LABEL_EVENT = "__typename createdAt label { name }";
const OVERVIEW = `query ($owner: String!, $repo: String!, $number: Int!, $branch: String!, $ref: String!) {
  repository(owner: $owner, name: $repo) {
    id nameWithOwner isPrivate
    defaultBranchRef { name target { oid } }
    ref(qualifiedName: $ref) { target { oid } }
    settings: object(expression: "HEAD:${SETTINGS_FILE}") { ... on Blob { text } }
    labels(first: 20, query: "ralph:") { nodes { id name } }
    issue: issueOrPullRequest(number: $number) {
      __typename
      ... on Issue {
        ${ISSUE_FIELDS} ${COMMENTS}
        timelineItems(last: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT]) {
          pageInfo { hasPreviousPage }
          nodes { ... on LabeledEvent { ${LABEL_EVENT} } ... on UnlabeledEvent { ${LABEL_EVENT} } }
        }
      }
    }
    pullRequests(headRefName: $branch, first: 1) {
      totalCount
      nodes { ${PULL_FIELDS} ${QUEUE_FIELDS} ${COMMENTS} reviews { totalCount } reviewThreads { totalCount } }
    }
  }
}`;

interface List<Node> {
  totalCount: number;
  nodes: Node[];
}
interface Ref {
  name: string;
  target: { oid: string };
}
interface Timeline {
  pageInfo: { hasPreviousPage: boolean };
  nodes: { __typename: string; createdAt: string; label: { name: string } }[];
}
interface RepositoryNode {
  id: string;
  nameWithOwner: string;
  isPrivate: boolean;
  defaultBranchRef: Ref | null;
  ref: Ref | null;
  settings: { text?: string | null } | null;
  labels: List<{ id: string; name: string }>;
  issue: IssueNode & { __typename: string; comments: List<CommentNode>; timelineItems: Timeline };
  pullRequests: List<PullNode & Record<"comments" | "reviews" | "reviewThreads", List<CommentNode>>>;
}

const queriesByRecord = new Cache<[key: string, seq: number], number>({ ttl: AT_REST_AFTER });

/** Undefined where REST is to be asked instead, and so is any part that the query could not hold whole. */
export async function readOverview(repository: Repository, { key }: TaskId) {
  const { client, at, caches } = repository;
  const { seq = 0, updatedAt = Date.now() } = ledgerIndexOf(repository).get(key) ?? {};
  const queries = queriesByRecord.set(caches, [key, seq], (queriesByRecord.get(caches, [key, seq]) ?? 0) + 1);
  if (queries > MAX_QUERIES || Date.now() > updatedAt + AT_REST_AFTER) return undefined;

  const branch = branchFor(key);
  const variables = { ...at, number: Number(key), branch, ref: `refs/heads/${branch}` };
  const reply = await client.graphql<{ repository: RepositoryNode }>(OVERVIEW, variables).catch((error: unknown) => {
    // The issue may be gone, a permission lacking, or the server too old for a field. REST says which.
    if (!(error instanceof Error && "errors" in error)) throw error;
  });
  const { defaultBranchRef: base, issue } = reply?.repository ?? {};
  if (reply && base && issue?.__typename === "Issue") return overviewOf(repository, reply.repository, base, branch);
  queriesByRecord.set(caches, [key, seq], MAX_QUERIES);
  return undefined;
}

function overviewOf(repository: Repository, node: RepositoryNode, base: Ref, branch: string) {
  const { caches } = repository;
  const { issue, pullRequests, settings } = node;
  const [pull] = pullRequests.nodes;
  const merge = pull?.mergeCommit;
  repository.setInfo({ name: node.nameWithOwner, nodeId: node.id, defaultBranch: base.name, private: node.isPrivate });
  repository.noteSettings(base.target.oid, settings ? (settings.text ?? "") : undefined);
  for (const { name, id } of node.labels.nodes) labelIds.set(caches, name.toLowerCase(), id);
  if (merge) parents.set(caches, merge.oid, merge.parents.nodes[0]?.oid);
  return {
    defaultBranch: { name: base.name, head: base.target.oid },
    head: headWrites.correct(caches, branch, node.ref?.target.oid),
    issue: issueOfNode(issue),
    comments: commentsIn(issue.comments),
    labelEvents: labelEventsIn(issue.timelineItems),
    pulls: whole(pullRequests)?.map(pullOfNode),
    onPull: pull && {
      number: pull.number,
      comments: commentsIn(pull.comments),
      isReviewed: pull.reviews.totalCount + pull.reviewThreads.totalCount > 0,
    },
  };
}

const whole = <Node>({ totalCount, nodes }: List<Node>) => (totalCount === nodes.length ? nodes : undefined);

const commentsIn = (list: List<CommentNode>) => whole(list)?.map(commentOfNode);

const labelEventsIn = ({ pageInfo, nodes }: Timeline) =>
  pageInfo.hasPreviousPage
    ? undefined
    : nodes.map(({ __typename, createdAt, label }) => ({
        kind: __typename === "LabeledEvent" ? "labeled" : "unlabeled",
        label: label.name.toLowerCase(),
        at: Date.parse(createdAt),
      }));
