import type { Runner } from "../actions/runner.ts";
import type { Storage } from "../http/storage.ts";
import type { Webhooks } from "../http/webhooks.ts";
import type { RateLimits } from "../http/rate-limits.ts";
import { canSee, type Need } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import type { Hub } from "../state/hub.ts";
import type { Actor, Json, Repo, Role } from "../state/model.ts";

const USUAL_PAGE = 30;
const LARGEST_PAGE = 100;

export interface Services {
  hub: Hub;
  runner: Runner;
  storage: Storage;
  webhooks: Webhooks;
  limits: RateLimits;
}

export interface Call extends Services {
  actor: Actor;
  repo: Repo;
  url: URL;
  params: Record<string, string>;
  query: Record<string, string>;
  body: Json;
  accept: string;
}

/** An answer other than a plain 200. A body of bytes is sent as it is, and anything else as JSON. */
export class Reply {
  readonly status: number;
  readonly body: Json;
  readonly headers: Record<string, string>;

  constructor(status: number, body?: Json, headers = {}) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export const created = (body: Json) => new Reply(201, body);
export const noContent = () => new Reply(204);
export const raw = (content: Buffer | string) =>
  new Reply(200, Buffer.from(content), { "content-type": "text/plain; charset=utf-8" });

export interface Route {
  method: string;
  /** As GitHub's OpenAPI description spells it. */
  path: string;
  /** `jwt` takes an App's own token, `token` any other, and `anyone` none. */
  need: Need | "jwt" | "token" | "anyone";
  role?: Role;
  handle: (call: Call) => Json;
}

/** `~` stands for `/repos/{owner}/{repo}`. A person needs the role that matches the level, unless one is given. */
export function route(line: string, need: Route["need"], handle: Route["handle"], role?: Role): Route {
  const [method, path] = line.split(" ");
  return { method, path: path.replace("~", "/repos/{owner}/{repo}"), need, role, handle };
}

/** One page of a list, with its `Link` header. With `key`, the page is wrapped beside a `total_count`. */
export function paged<T>({ url, query }: Call, items: T[], present: (item: T) => Json, key?: string) {
  const size = Math.min(Math.max(Number(query.per_page) || USUAL_PAGE, 1), LARGEST_PAGE);
  const page = Math.max(Number(query.page) || 1, 1);
  const last = Math.ceil(items.length / size);
  const others = { ...(page > 1 && { prev: page - 1, first: 1 }), ...(page < last && { next: page + 1, last }) };
  const link = Object.entries(others).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set("page", String(number));
    return `<${target}>; rel="${relation}"`;
  });
  const shown = items.slice((page - 1) * size, page * size).map((item) => present(item));
  return new Reply(
    200,
    key ? { total_count: items.length, [key]: shown } : shown,
    link.length ? { link: link.join(", ") } : {},
  );
}

/** Applies `since`, `sort` and `direction`, all to the second. */
export function sifted<T extends { createdAt: number; updatedAt: number }>(
  query: Call["query"],
  items: T[],
  direction: string,
) {
  const seconds = (ms: number) => Math.floor(ms / 1000);
  const field = query.sort === "updated" ? "updatedAt" : "createdAt";
  const kept = items
    .filter((item) => !query.since || seconds(item.updatedAt) >= seconds(Date.parse(query.since)))
    .sort((a, b) => seconds(a[field]) - seconds(b[field]));
  return (query.direction ?? direction) === "desc" ? kept.reverse() : kept;
}

export function issueOf({ repo, actor, params, url }: Call) {
  const issue = found(repo.issues[Number(params.issue_number) - 1]);
  if (!issue.gone) return issue;
  if (!issue.movedTo) throw new ApiError(410, "This issue was deleted");
  found(canSee(issue.movedTo.repo, actor));
  const rest = url.href.split(`/issues/${params.issue_number}`).at(-1);
  const location = `${issue.movedTo.repo.url}/issues/${issue.movedTo.issue.number}${rest}`;
  throw new ApiError(301, "Moved Permanently", { url: location }, { location });
}

export function pullOf({ repo, params }: Call) {
  const issue = repo.issues[Number(params.pull_number) - 1];
  return found(issue?.pull && issue);
}

export const byId = <T extends { id: number }>(items: T[], id: string | number) =>
  found(items.find((item) => item.id === Number(id)));
