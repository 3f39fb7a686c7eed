import type { Issue, Label, Repo, Text } from "../state/model.ts";
import { association, links, presentAccount, presentApp, time } from "./accounts.ts";

export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket"];

export const pageOf = (repo: Repo, issue: Issue) => `${repo.htmlUrl}/${issue.pull ? "pull" : "issues"}/${issue.number}`;

export const presentLabel = (repo: Repo, label: Label) => ({
  ...label,
  node_id: `LA_${label.id}`,
  default: false,
  archived_at: null,
  archived_by: null,
  url: `${repo.url}/labels/${encodeURIComponent(label.name)}`,
});

export function presentReaction({ id, user, content, createdAt }: Text["reactions"][number]) {
  return { id, node_id: `REA_${id}`, user: presentAccount(user), content, created_at: time(createdAt) };
}

export function presentText(repo: Repo, text: Text, url: string) {
  const count = (content: string) => [
    content,
    text.reactions.filter((reaction) => reaction.content === content).length,
  ];
  return {
    id: text.id,
    url,
    body: text.body,
    created_at: time(text.createdAt),
    updated_at: time(text.updatedAt),
    user: presentAccount(text.author.account),
    author_association: association(repo, text.author.account),
    reactions: {
      url: `${url}/reactions`,
      total_count: text.reactions.length,
      ...Object.fromEntries(REACTIONS.map(count)),
    },
  };
}

/** What an issue and a pull request have in common. */
export const presentTopic = (repo: Repo, issue: Issue) => ({
  number: issue.number,
  title: issue.title,
  state: issue.state,
  closed_at: time(issue.closedAt),
  locked: Boolean(issue.locked),
  active_lock_reason: null,
  milestone: null,
  html_url: pageOf(repo, issue),
  labels: issue.labels.map((label) => presentLabel(repo, label)),
  assignee: presentAccount(issue.assignees[0]),
  assignees: issue.assignees.map(presentAccount),
});

function dependenciesOf(repo: Repo, issue: Issue) {
  const blockedBy = issue.blockedBy.map((other) => other.issue);
  const blocking = repo.issues.filter((other) => other.blockedBy.some((one) => one.issue === issue));
  const open = (issues: Issue[]) => issues.filter(({ state }) => state === "open").length;
  return {
    ...{ blocked_by: open(blockedBy), total_blocked_by: blockedBy.length },
    ...{ blocking: open(blocking), total_blocking: blocking.length },
  };
}

export function presentIssue(repo: Repo, issue: Issue) {
  const url = `${repo.url}/issues/${issue.number}`;
  const page = pageOf(repo, issue);
  const pull_request = {
    url: `${repo.url}/pulls/${issue.number}`,
    html_url: page,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    merged_at: time(issue.pull?.merged?.at),
  };
  return {
    ...presentText(repo, issue, url),
    ...presentTopic(repo, issue),
    ...links(url, "labels comments events timeline"),
    node_id: issue.pull ? `PR_${issue.pull.id}` : `I_${issue.id}`,
    repository_url: repo.url,
    comments: issue.comments.length,
    state_reason: issue.stateReason,
    closed_by: presentAccount(issue.closedBy),
    ...(issue.pull
      ? { pull_request, draft: issue.pull.draft }
      : { issue_dependencies_summary: dependenciesOf(repo, issue) }),
  };
}

export const presentComment = (repo: Repo, issue: Issue, comment: Text) => ({
  ...presentText(repo, comment, `${repo.url}/issues/comments/${comment.id}`),
  node_id: `IC_${comment.id}`,
  html_url: `${pageOf(repo, issue)}#issuecomment-${comment.id}`,
  issue_url: `${repo.url}/issues/${issue.number}`,
  performed_via_github_app: presentApp(comment.author.app),
});

export const presentEvent = (repo: Repo, { id, event, actor, createdAt, details }: Issue["events"][number]) => ({
  id,
  node_id: `E_${id}`,
  url: `${repo.url}/issues/events/${id}`,
  event,
  created_at: time(createdAt),

  actor: presentAccount(actor.account),
  performed_via_github_app: presentApp(actor.app),
  commit_id: null,
  commit_url: null,
  ...(event !== "removed_from_merge_queue" && details),
});
