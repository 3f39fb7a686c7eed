import { clientFor } from "./client.ts";
import { treeOf } from "./git/commits.ts";
import { editFiles, type Files } from "./git/trees.ts";
import { attach } from "./http/attachments.ts";
import { presentIssue } from "./present/issues.ts";
import { presentPull } from "./present/pulls.ts";
import { announceIssue, openIssue, transferIssue } from "./state/issues.ts";
import type { Actor, Json, Repo } from "./state/model.ts";
import { openPull } from "./state/pulls.ts";
import { commitFiles, createCommit, resolve } from "./state/refs.ts";

/** An issue or a pull request. */
export interface Numbered {
  number: number;
}

/** What somebody does on GitHub. Each verb goes through the REST API, unless only the website or git can do it. */
export function personIn(repo: Repo, actor: Actor) {
  const client = clientFor(repo.hub.origin, repo.fullName, actor.token);
  const { ask, graphql } = client;
  const labels = ({ number }: Numbered, ...names: string[]) => ask(`POST ~/issues/${number}/labels`, { labels: names });
  const edits = ({ number }: Numbered, changes: Json) => ask(`PATCH ~/issues/${number}`, changes);
  const reviews = ({ number }: Numbered, review: { event?: string; body?: string; comments?: Json[] }) =>
    ask(`POST ~/pulls/${number}/reviews`, { event: "REQUEST_CHANGES", ...review });
  return {
    ...client,
    login: actor.account.login,
    opensIssue: (title: string, more: { body?: string; labels?: string[] } = {}) =>
      ask("POST ~/issues", { title, ...more }),
    /** A template applies its labels in the author's name, whatever their role. */
    opensIssueFromTemplate: (title: string, { body = "", labels: names = ["ralph"] } = {}) =>
      presentIssue(repo, openIssue(repo, actor, { title, body, labels: names })),
    /** Gives the address that the website would put in the text. */
    attaches: (name: string, content: string | Buffer) => attach(repo, name, Buffer.from(content)),
    labels,
    handsToRalph: (issue: Numbered, ...more: string[]) => labels(issue, ...more, "ralph"),
    unlabels: ({ number }: Numbered, name: string) =>
      ask(`DELETE ~/issues/${number}/labels/${encodeURIComponent(name)}`),
    comments: ({ number }: Numbered, body: string) => ask(`POST ~/issues/${number}/comments`, { body }),
    edits,
    /** The website turns line ends into CRLF. */
    editsOnTheWeb: (issue: Numbered, body: string) => edits(issue, { body: body.replace(/\r?\n/g, "\r\n") }),
    closes: (issue: Numbered) => edits(issue, { state: "closed" }),
    reopens: (issue: Numbered) => edits(issue, { state: "open" }),
    /** Gives the new commit. A branch that does not exist yet starts from the default branch. */
    pushes: (branch: string, files: Files, message = "Change some files") =>
      commitFiles(repo, actor, { branch, files, message }),
    opensPull: (head: string, more = {}) =>
      ask("POST ~/pulls", { head, base: repo.defaultBranch, title: head, ...more }),
    opensPullFromFork({
      branch = "patch",
      files = { "fork.txt": "From a fork\n" } as Files,
      title = "From a fork",
      body = "",
    } = {}) {
      const base = resolve(repo, "HEAD");
      const tip = createCommit(repo, actor, {
        tree: editFiles(repo.git, treeOf(repo.git, base), files),
        parents: [base],
        message: title,
      });
      return presentPull(
        repo,
        openPull(repo, actor, { title, body, head: `${actor.account.login}:${branch}`, base: repo.defaultBranch }, tip),
      );
    },
    deletesIssue: ({ number }: Numbered) =>
      announceIssue(repo, actor, Object.assign(repo.issues[number - 1], { gone: true }), "deleted"),
    movesIssue: ({ number }: Numbered, to: Repo) =>
      presentIssue(to, transferIssue(repo, actor, repo.issues[number - 1], to)),
    locks: ({ number }: Numbered) => ask(`PUT ~/issues/${number}/lock`),
    marksReady: ({ number }: Numbered) =>
      graphql(
        "mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }",
        {
          id: `PR_${repo.issues[number - 1].pull.id}`,
        },
      ),
    reviews,
    approves: (pull: Numbered) => reviews(pull, { event: "APPROVE" }),
    repliesInThread: ({ number }: Numbered, comment: { id: number }, body: string) =>
      ask(`POST ~/pulls/${number}/comments/${comment.id}/replies`, { body }),
    merges: ({ number }: Numbered, merge_method = "squash") => ask(`PUT ~/pulls/${number}/merge`, { merge_method }),
    /** For an admin: protects the default branch. */
    protects: ({ checks = [], strict = false, approvals = 0 } = {}) =>
      ask(`PUT ~/branches/${repo.defaultBranch}/protection`, {
        required_status_checks: checks.length > 0 || strict ? { strict, contexts: checks } : null,
        required_pull_request_reviews: approvals > 0 ? { required_approving_review_count: approvals } : null,
        enforce_admins: false,
        restrictions: null,
      }),
    /** For an admin: the merge queue of classic protection, which REST neither sets nor shows. */
    requiresMergeQueue: () =>
      void repo.protections.set(repo.defaultBranch, { ...repo.protections.get(repo.defaultBranch), merge_queue: {} }),
    /** For an admin: puts a ruleset on the default branch, such as `{ type: "merge_queue" }`. */
    addsRules: (...rules: Json[]) =>
      ask("POST ~/rulesets", {
        name: "Rules",
        enforcement: "active",
        conditions: { ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] } },
        rules,
      }),
    /** For a CI service. With no conclusion, the check is still running. */
    postsCheck: (head_sha: string, name: string, conclusion?: string, output?: Json) =>
      ask("POST ~/check-runs", {
        head_sha,
        name,
        output,
        ...(conclusion ? { status: "completed", conclusion } : { status: "in_progress" }),
      }),
    postsStatus: (sha: string, context: string, state: string, description?: string) =>
      ask(`POST ~/statuses/${sha}`, { context, state, description }),
  };
}
