import { suiteState } from "../state/checks.ts";
import type { CheckRun, CheckSuite, Repo, Status } from "../state/model.ts";
import { presentAccount, presentApp, presentRepo, time } from "./accounts.ts";
import { presentSimpleCommit } from "./commits.ts";

/** The open pull requests whose head is this commit. Those from forks are never named. */
export function presentPullsAt(repo: Repo, sha: string) {
  const side = (ref: string, tip: string) => ({ ref, sha: tip, repo: { id: repo.id, url: repo.url, name: repo.name } });
  return repo.issues
    .filter(({ pull, state }) => pull?.headSha === sha && state === "open" && !pull.head.includes(":"))
    .map(({ pull, number }) => ({
      id: pull.id,
      number,
      url: `${repo.url}/pulls/${number}`,
      head: side(pull.head, pull.headSha),
      base: side(pull.base, pull.baseSha),
    }));
}

export const branchesAt = (repo: Repo, sha: string) =>
  [...repo.git.refs].filter(([ref, tip]) => tip === sha && ref.startsWith("refs/heads/")).map(([ref]) => ref.slice(11));

export function presentSuite(repo: Repo, suite: CheckSuite) {
  const { id, sha } = suite;
  const { checks, status, conclusion } = suiteState(repo, suite);
  const url = `${repo.url}/check-suites/${id}`;
  return {
    id,
    node_id: `CS_${id}`,
    url,
    check_runs_url: `${url}/check-runs`,
    status,
    conclusion,
    head_sha: sha,
    head_branch: branchesAt(repo, sha)[0] ?? null,
    before: null,
    after: sha,
    head_commit: presentSimpleCommit(repo, sha),
    pull_requests: presentPullsAt(repo, sha),
    app: presentApp(suite.app),
    repository: presentRepo(repo),
    latest_check_runs_count: checks.length,
    created_at: time(suite.createdAt),
    updated_at: time(checks.at(-1)?.completedAt ?? suite.createdAt),
  };
}

export function presentCheckRun(repo: Repo, check: CheckRun) {
  const { id, name, status, conclusion, suite } = check;
  const [url, page] = [`${repo.url}/check-runs/${id}`, `${repo.htmlUrl}/runs/${id}`];
  return {
    id,
    node_id: `CR_${id}`,
    name,
    status,
    conclusion,
    head_sha: suite.sha,
    external_id: check.externalId ?? "",
    url,
    html_url: page,
    details_url: check.detailsUrl ?? page,
    started_at: time(check.startedAt),
    completed_at: time(check.completedAt),
    check_suite: { id: suite.id },
    app: presentApp(suite.app),
    pull_requests: presentPullsAt(repo, suite.sha),
    output: {
      title: null,
      summary: null,
      text: null,
      ...check.output,
      annotations_count: check.annotations.length,
      annotations_url: `${url}/annotations`,
    },
  };
}

/** A webhook spells out the suite, where the API gives only its id. */
export const presentCheckRunEvent = (repo: Repo, check: CheckRun, action: string) => ({
  action,
  check_run: { ...presentCheckRun(repo, check), check_suite: presentSuite(repo, check.suite) },
});

export const presentStatus = (repo: Repo, { id, sha, state, context, description, ...status }: Status) => ({
  id,
  node_id: `SC_${id}`,
  url: `${repo.url}/statuses/${sha}`,
  state,
  context,
  description,
  avatar_url: null,
  target_url: status.targetUrl,
  creator: presentAccount(status.creator),
  created_at: time(status.createdAt),
  updated_at: time(status.createdAt),
});
