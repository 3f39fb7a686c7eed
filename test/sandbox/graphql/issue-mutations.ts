import { addComment, editComment } from "../rest/comments.ts";
import type { Call } from "../rest/route.ts";
import { authorize, requireRole } from "../state/access.ts";
import { found } from "../state/errors.ts";
import { editIssue, setLabels } from "../state/issues.ts";
import type { Role } from "../state/model.ts";
import { commentNode, locate } from "./nodes.ts";

/** The writes to issues and pull requests. Each needs what its REST route does. */
export function issueMutations(call: Call) {
  const { actor } = call;
  function target(id: string, role: Role) {
    const place = locate(call, id);
    authorize(place.repo, actor, found(place.issue).pull ? "pull_requests:write" : "issues:write", role);
    return place;
  }

  const relabel =
    (adds: boolean) =>
    ({ labelableId, labelIds }) => {
      const { repo, issue } = target(labelableId, "triage");
      const named = labelIds.map((id) =>
        found(
          repo.labels.find((label) => `LA_${label.id}` === id),
          `Could not resolve to a node with the global id of '${id}'`,
        ),
      );
      const labels = adds ? [...issue.labels, ...named] : issue.labels.filter((label) => !named.includes(label));
      setLabels(
        repo,
        actor,
        issue,
        labels.map(({ name }) => name),
      );
    };

  return {
    addLabelsToLabelable: relabel(true),
    removeLabelsFromLabelable: relabel(false),
    addComment({ subjectId, body }) {
      const { repo, issue } = target(subjectId, "read");
      return { commentEdge: { node: commentNode(repo, addComment({ ...call, repo, body: { body } }, issue)) } };
    },
    updateIssueComment({ id, body }) {
      const { repo, issue, comment } = target(id, "read");
      editComment({ ...call, repo, body: { body } }, issue, found(comment));
    },
    updatePullRequest({ pullRequestId, title, body }) {
      const { repo, issue } = target(pullRequestId, "read");
      if (issue.author.account !== actor.account) requireRole(repo, actor, "write");
      editIssue(repo, actor, found(issue.pull && issue), { title, body });
    },
  };
}
