import type { Account, App, Repo } from "../state/model.ts";

const ACCOUNT_LINKS = "followers following gists starred subscriptions organizations repos events received_events";
const REPO_LINKS = `archive assignees blobs branches collaborators comments commits compare contents contributors
  deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels
  languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags teams trees`;
const REPO_COUNTS = "forks forks_count size stargazers_count watchers watchers_count network_count subscribers_count";
const MINIMAL_KEYS =
  /^(id|node_id|name|full_name|owner|private|description|fork|url|(?!clone_url|git_url|ssh_url|svn_url|mirror_url)\w+_url)$/;
const APP_CREATED = "2026-01-01T00:00:00Z";

/** GitHub's times are whole seconds, so two things often happen "at once". */
export const time = (ms: number | undefined) =>
  ms === undefined ? null : `${new Date(ms).toISOString().slice(0, 19)}Z`;

export const links = (base: string, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [`${name}_url`, `${base}/${name.replace("_", "/")}`]));

export function presentAccount(account: Account | undefined) {
  if (!account) return null;
  const { id, login, type, origin } = account;
  const url = `${origin}/users/${encodeURIComponent(login)}`;
  return {
    login,
    id,
    node_id: `U_${id}`,
    type,
    site_admin: false,
    gravatar_id: "",
    url,
    html_url: `${origin}/${encodeURIComponent(login)}`,
    avatar_url: `${origin}/avatars/${id}`,
    ...links(url, ACCOUNT_LINKS),
  };
}

export function presentApp(app: App | undefined) {
  if (!app) return null;
  const { id, slug, name, permissions, events, owner } = app;
  const page = `${owner.origin}/apps/${slug}`;
  return {
    id,
    slug,
    name,
    permissions,
    events,
    node_id: `A_${id}`,
    client_id: `Iv1.${id}`,
    description: "",

    owner: presentAccount(owner),
    external_url: page,
    html_url: page,
    created_at: APP_CREATED,
    updated_at: APP_CREATED,
  };
}

export function presentRepo(repo: Repo) {
  const { id, name, url, htmlUrl, fullName } = repo;
  const open = repo.issues.filter((issue) => issue.state === "open").length;
  return {
    id,
    node_id: `R_${id}`,
    name,
    full_name: fullName,
    owner: presentAccount(repo.owner),
    url,
    html_url: htmlUrl,
    ...repo.settings,
    visibility: repo.settings.private ? "private" : "public",
    default_branch: repo.defaultBranch,
    created_at: time(repo.createdAt),
    updated_at: time(repo.createdAt),
    pushed_at: time(repo.pushedAt),

    clone_url: `${htmlUrl}.git`,
    git_url: `${htmlUrl}.git`,
    ssh_url: `git@localhost:${fullName}.git`,
    svn_url: htmlUrl,
    open_issues: open,
    open_issues_count: open,
    fork: false,
    disabled: false,
    is_template: false,
    topics: [],

    has_projects: false,
    has_wiki: false,
    has_pages: false,
    has_downloads: true,
    has_discussions: false,
    homepage: null,
    language: null,
    license: null,
    mirror_url: null,
    ...repo.git.remember("links", () => ({
      ...links(url, REPO_LINKS),
      ...Object.fromEntries(REPO_COUNTS.split(" ").map((count) => [count, 0])),
    })),
  };
}

/** Inside a run or a combined status, a repository comes without its counts, times and settings. */
export const minimal = (repository: object) =>
  Object.fromEntries(Object.entries(repository).filter(([key]) => MINIMAL_KEYS.test(key)));

/** Where the head of a pull request or a run lives. A fork shares its parent's objects, and has nothing else here. */
export function presentHead(repo: Repo, head: string) {
  const [ref, login] = head.split(":").reverse();
  if (!login) return { ref, repository: presentRepo(repo) };
  const owner = presentAccount(repo.hub.account(login));
  return {
    ref,
    repository: { ...presentRepo(repo), id: repo.id + owner.id, owner, full_name: `${login}/${repo.name}`, fork: true },
  };
}

export const association = (repo: Repo, account: Account) =>
  !repo.roles.has(account.login) ? "NONE" : repo.roles.get(account.login) === "admin" ? "MEMBER" : "COLLABORATOR";
