import { commitsBetween, history, mergeBase, readCommit, treeOf } from "../git/commits.ts";
import { diffFiles, diffText } from "../git/diff.ts";
import { entryAt } from "../git/trees.ts";
import { presentCommit, presentFile } from "../present/commits.ts";
import { commitsOf, presentListedPull } from "../present/pulls.ts";
import { found, ApiError } from "../state/errors.ts";
import { resolve } from "../state/refs.ts";
import { paged, raw, Reply, route, type Call } from "./route.ts";

const MOST_FILES = 300;
const MOST_COMMITS = 250;

export function commitOf({ repo }: Call, name: string) {
  const sha = resolve(repo, name);
  if (!sha) throw new ApiError(422, `No commit found for SHA: ${name}`);
  return sha;
}

function listCommits(call: Call) {
  const { repo, query } = call;
  const at = (sha: string) => entryAt(repo.git, treeOf(repo.git, sha), query.path)?.sha;
  const commits = history(repo.git, found(resolve(repo, query.sha))).filter((sha) => {
    const { parents, committer } = readCommit(repo.git, sha);
    return (!query.path || at(sha) !== at(parents[0])) && !(committer.time < Date.parse(query.since));
  });
  return paged(call, commits, (sha) => presentCommit(repo, sha));
}

function getCommit(call: Call) {
  const { repo, accept } = call;
  const sha = commitOf(call, call.params.ref);
  const [parent] = readCommit(repo.git, sha).parents;
  if (accept.includes(".sha")) return raw(sha);
  if (accept.includes("diff")) return raw(diffText(repo.git, parent, sha));
  const files = diffFiles(repo.git, parent, sha);
  const [additions, deletions, total] = ["additions", "deletions", "changes"].map((field) =>
    files.reduce((sum, file) => sum + file[field], 0),
  );
  return {
    ...presentCommit(repo, sha),
    stats: { additions, deletions, total },
    files: files.slice(0, MOST_FILES).map((file) => presentFile(repo, sha, file)),
  };
}

function compare(call: Call) {
  const { repo, params, query } = call;
  const [base, head] = params.basehead
    .split("...")
    .map((name) => found(resolve(repo, name.replace(`${repo.owner.login}:`, ""))));
  const common = found(head && mergeBase(repo.git, base, head), `No common ancestor between ${base} and ${head}.`);
  if (call.accept.includes("diff")) return raw(diffText(repo.git, common, head));
  const [ahead, behind] = [commitsBetween(repo.git, base, head), commitsBetween(repo.git, head, base)];
  const present = (sha: string) => presentCommit(repo, sha);
  const commits =
    query.page || query.per_page
      ? paged(call, ahead, present)
      : new Reply(200, ahead.slice(-MOST_COMMITS).map(present));
  // Only the first page has files, and nothing says that their list was cut.
  const files = Number(query.page) > 1 ? [] : diffFiles(repo.git, common, head).slice(0, MOST_FILES);
  const page = `${repo.htmlUrl}/compare/${base}...${head}`;
  const body = {
    url: `${repo.url}/compare/${base}...${head}`,
    html_url: page,
    permalink_url: page,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    status: ahead.length ? (behind.length ? "diverged" : "ahead") : behind.length ? "behind" : "identical",
    ahead_by: ahead.length,
    behind_by: behind.length,
    total_commits: ahead.length,
    commits: commits.body,

    base_commit: present(base),
    merge_base_commit: present(common),
    files: files.map((file) => presentFile(repo, head, file)),
  };
  return new Reply(200, body, commits.headers);
}

export const commitRoutes = [
  route("GET ~/commits", "contents:read", listCommits),
  route("GET ~/commits/{commit_sha}/pulls", "pull_requests:read", (call) => {
    const { repo } = call;
    const sha = commitOf(call, call.params.commit_sha);
    const pulls = repo.issues.filter(
      ({ pull }) => pull && (pull.merged?.sha === sha || commitsOf(repo, pull).includes(sha)),
    );
    return paged(call, pulls, (issue) => presentListedPull(repo, issue));
  }),
  route("GET ~/commits/{ref}", "contents:read", getCommit),
  route("GET ~/compare/{basehead}", "contents:read", compare),
];
