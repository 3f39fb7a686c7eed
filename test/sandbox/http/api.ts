import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Reply, type Call, type Route, type Services } from "../rest/route.ts";
import { findRoute } from "../rest/router.ts";
import type { Inspector } from "../schemas/inspector.ts";
import { authorize, type Need } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import type { Actor, Repo } from "../state/model.ts";
import { authenticate } from "./authenticate.ts";
import type { Faults } from "./faults.ts";
import { readBody } from "./listen.ts";
import { RateLimited } from "./rate-limits.ts";

const API_PREFIX = /^\/api(\/v3)?(?=\/)/;
/** What the controller polls is served by replicas that may lag. Objects named by their hash never change. */
const LAGGING = /\/(issues|pulls|git\/ref|git\/matching-refs|branches|actions\/runs|check-runs|status)\b/;
const LAGGING_FIELDS = /\b(issue|pullRequest)\w*\(/i;

export interface LoggedCall {
  method: string;
  path: string;
  status: number;
  time: number;
  /** Whether it is a write. A GraphQL query is a POST, but not one. */
  writes: boolean;
  /** A GraphQL call has no repository in its path. This is the owner of the one that it is about, where that shows. */
  owner?: string;
}

const refusal = ({ status, message, details, headers }: ApiError) =>
  new Reply(
    status,
    { message, ...details, documentation_url: "https://docs.github.com/rest", status: String(status) },
    headers,
  );

/** GraphQL reports a limit inside a 200. GitHub documents no type for a secondary one, so that has none. */
const limitInGraphql = ({ kind, message, headers }: RateLimited) =>
  new Reply(200, { errors: [{ type: kind === "primary" ? "RATE_LIMIT" : undefined, message }] }, headers);

const serverError = (status = 502) => new Reply(status, { message: "Server Error" });

function parse(text: string) {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    throw new ApiError(400, "Problems parsing JSON");
  }
}

/** Where a route serves both, an issue takes the Issues permission and a pull request takes Pull requests. */
function narrowed(need: Need, { repo, params }: Call) {
  const issue = repo.issues[Number(params.issue_number) - 1];
  return issue ? (need.replace("issues|pull_requests", issue.pull ? "pull_requests" : "issues") as Need) : need;
}

function admit({ need, role, path }: Route, call: Call) {
  const { actor, repo } = call;
  if (need === "jwt" && actor?.kind !== "jwt") throw new ApiError(401, "A JSON web token could not be decoded");
  if (need !== "jwt" && actor?.kind === "jwt" && need !== "anyone") throw new ApiError(401, "Bad credentials");
  if (need === "token" && !actor) throw new ApiError(401, "Requires authentication");
  if (path.startsWith("/repos/")) found(repo);
  if (need !== "jwt" && need !== "token" && need !== "anyone") authorize(repo, actor, narrowed(need, call), role);
}

/** REST and GraphQL, with all that surrounds a call: tokens, limits, faults, lag and ETags. */
export class Api {
  /** The controller's calls, in order of arrival. */
  readonly calls: LoggedCall[] = [];
  readonly #services: Services;
  readonly #faults: Faults;
  readonly #inspector: Inspector | undefined;
  readonly #lastAnswers = new Map<string, { reply: Reply; outdatedAt?: number }>();
  #inFlight = 0;

  constructor(services: Services, faults: Faults, inspector?: Inspector) {
    this.#services = services;
    this.#faults = faults;
    this.#inspector = inspector;
  }

  async answer(request: IncomingMessage, url: URL): Promise<Reply> {
    const path = url.pathname.replace(API_PREFIX, "").replace(/(?<!matching-refs)\/$/, "");
    const logged = { method: request.method, path, status: 0, time: Date.now(), writes: request.method !== "GET" };
    const text = (await readBody(request)).toString();
    let actor: Actor | undefined;
    let reply: Reply;
    this.#inFlight++;
    try {
      actor = authenticate(this.#services.hub, request.headers.authorization);
      if (actor?.controller) this.calls.push(logged);
      if (actor?.controller && this.#faults.latencyMs) await sleep(this.#faults.latencyMs);
      reply = await this.#serve(request, url, logged, actor, parse(text));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      reply = path === "/graphql" && error instanceof RateLimited ? limitInGraphql(error) : refusal(error);
    } finally {
      this.#inFlight--;
    }
    reply = this.#encode(request, reply);
    logged.status = reply.status;
    const { limits, hub } = this.#services;
    const resource = path === "/graphql" ? "graphql" : "core";
    const free =
      !actor || reply.status === 304 || path === "/rate_limit" || limits.quota(actor, resource).remaining <= 0;
    if (!free) limits.charge(actor, resource);
    const headers = {
      date: new Date(hub.now()).toUTCString(),
      ...(actor && limits.headers(actor, resource)),
      ...reply.headers,
    };
    return new Reply(reply.status, reply.body, headers);
  }

  async #serve(request: IncomingMessage, url: URL, logged: LoggedCall, actor: Actor | undefined, body: Call["body"]) {
    const { hub, limits } = this.#services;
    const { method, path } = logged;
    const graphql = path === "/graphql" && method === "POST";
    if (graphql) logged.writes = /^\s*mutation\b/m.test(body?.query);
    if (graphql) logged.owner = body?.variables?.owner ?? actor?.owner;
    const match = graphql ? undefined : findRoute(method, path);
    if (!graphql && !match) this.#inspector?.unknownRoute(method, path, actor);
    const repo = match && hub.repos.get(`${match.params.owner}/${match.params.repo}`.toLowerCase());
    const query = Object.fromEntries(url.searchParams);
    const call = {
      ...this.#services,
      actor,
      repo,
      url,
      query,
      params: match?.params,
      body: body ?? {},
      accept: request.headers.accept ?? "",
    };
    if (actor && actor.kind !== "jwt" && path !== "/rate_limit")
      limits.admit(actor, graphql ? "graphql" : "core", logged.writes, this.#inFlight);

    const failure = actor?.controller && this.#failure(call, logged);
    if (failure && !failure.lostReply) return serverError(failure.status);
    // The GraphQL schema is large, so it is loaded only when it is needed.
    const reply = graphql
      ? await (await import("../graphql/execute.ts")).answerGraphql(call, this.#inspector)
      : this.#rest(found(match).route, call, body);
    if (failure) return serverError(failure.status);
    const { owner, repo: name } = body?.variables ?? {};
    const source = repo ?? hub.repos.get(`${owner}/${name}`.toLowerCase());
    const mayLag =
      !logged.writes && actor?.controller && (graphql ? LAGGING_FIELDS.test(body.query) : LAGGING.test(path));
    return mayLag && source?.quirks.lagMs ? this.#lagged(source, url.href + JSON.stringify(body), reply) : reply;
  }

  #rest(route: Route, call: Call, body: Call["body"]) {
    this.#inspector?.request(route, call.query, body);
    let reply: Reply;
    try {
      admit(route, call);
      const result = route.handle(call);
      reply = result instanceof Reply ? result : new Reply(200, result);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      reply = refusal(error);
    }
    this.#inspector?.reply(route, reply);
    return reply;
  }

  #failure({ hub, repo, actor, body }: Call, { method, path, writes }: LoggedCall) {
    // A GraphQL call names no repository in its path, so its query is matched too.
    const repos = repo
      ? [repo]
      : [...hub.repos.values()].filter(
          ({ owner, quirks }) => quirks.failures && owner.login === (actor.owner ?? owner.login),
        );
    for (const { quirks } of repos) {
      const index = quirks.failures?.findIndex(({ call }) =>
        call.test(`${method} ${path}${body.query ? ` ${body.query}` : ""}`),
      );
      if (index >= 0) return quirks.failures.splice(index, 1)[0];
    }
    if (this.#faults.strikes("serverErrors")) return { status: 500, lostReply: false };
    return writes && this.#faults.strikes("lostReplies") ? { status: 502, lostReply: true } : undefined;
  }

  /** Once an answer has changed, the old one is still given for a while. */
  #lagged(repo: Repo, question: string, reply: Reply) {
    const last = this.#lastAnswers.get(question);
    if (last && JSON.stringify(last.reply) !== JSON.stringify(reply)) {
      last.outdatedAt ??= repo.changedAt;
      if (repo.hub.now() - last.outdatedAt < repo.quirks.lagMs) return last.reply;
    }
    this.#lastAnswers.set(question, { reply });
    return reply;
  }

  #encode({ method, headers }: IncomingMessage, reply: Reply) {
    if (reply.body === undefined) return reply;
    const body = Buffer.isBuffer(reply.body) ? reply.body : Buffer.from(JSON.stringify(reply.body));
    const typed = { "content-type": "application/json; charset=utf-8", ...reply.headers };
    if (method !== "GET" || reply.status !== 200) return new Reply(reply.status, body, typed);
    // An ETag holds only for the token that it was given to.
    const etag = `W/"${createHash("sha1")
      .update(headers.authorization ?? "")
      .update(body)
      .digest("hex")}"`;
    return headers["if-none-match"] === etag
      ? new Reply(304, undefined, { etag })
      : new Reply(200, body, { ...typed, etag });
  }
}
