import { Octokit } from "@octokit/rest";
import nock from "nock";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { connect } from "../../src/github/http/connection.ts";
import { Ledger } from "../../src/core/formats/ledger.ts";

const API = "http://127.0.0.1:9";
export const TASK = { repo: "acme/widget", key: "1" };
export const LONG_AGO = "2026-01-01T00:00:00Z";
export const sha = (letter: string) => letter.repeat(40);

beforeEach(() => nock.disableNetConnect());
afterEach(() => {
  nock.cleanAll();
  vi.useRealTimers();
});

export const skipTime = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

export const user = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });
export const comment = (id: number, login: string, body: string, more = {}) => ({
  id,
  node_id: `IC_${id}`,
  user: user(login),
  body,
  created_at: LONG_AGO,
  ...more,
});
export const labelled = (id: number, login: string, name = "ralph", created_at = LONG_AGO) => ({
  id,
  event: "labeled",
  actor: user(login),
  label: { name },
  created_at,
});

export const anIssue = (more = {}) => ({
  ...{ number: 1, node_id: "I_1", title: "Fix it", state: "open", user: user("reader"), labels: [{ name: "ralph" }] },
  ...{ repository_url: `${API}/repos/acme/widget`, created_at: LONG_AGO, updated_at: LONG_AGO, ...more },
});

export const aPull = (more = {}) => ({
  ...{ number: 2, node_id: "PR_2", title: "Fix it", body: "", user: user("ralph[bot]"), state: "open", labels: [] },
  head: { ref: "ralph/issue-1", repo: { full_name: TASK.repo } },
  ...{ base: { ref: "main" }, mergeable: true, mergeable_state: "clean", ...more },
});

export const aLedger = (more = {}) =>
  Ledger.parse({
    ...{ version: 1, status: "running", reason: "", attempt: 2, maxAttempts: 3, iteration: 2, costUsd: 0 },
    ...{ task: TASK, title: "", seq: 4, writer: "a.b", createdAt: 0, updatedAt: 0, asker: "writer", grant: "7" },
    ...{ mode: "implement", iterations: "until-complete", branch: "ralph/issue-1", start: sha("a") },
    ...{ items: [], inFlight: [], history: [], streaks: { lost: 0, malformed: 0, idle: 0 }, ...more },
  });

/** A reply other than a plain 200. */
export class Answer {
  parts: [number, unknown, object];
  constructor(status: number, body: unknown = {}, headers = {}) {
    this.parts = [status, typeof body === "string" && status >= 400 ? { message: body } : body, headers];
  }
}

/** Gives each reply in turn, and the last from then on. */
export const inTurn =
  (...replies: unknown[]) =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0];

const OVERVIEW = "GET the overview";

/** GraphQL's answer to mutations that succeed. */
export const mutated = ({ body }) => ({
  data: Object.fromEntries(
    Object.entries<{ body?: string }>(body.variables).map(([name, input]) => {
      const author = { __typename: "Bot", login: "ralph" };
      const node = {
        fullDatabaseId: `${++lastId}`,
        author,
        body: input.body,
        createdAt: LONG_AGO,
        reactions: { totalCount: 0 },
      };
      return [name, { commentEdge: { node } }];
    }),
  ),
});
let lastId = 1000;

/** An issue that a writer has labelled, and nothing else, on a server that is too old for the overview. */
const quiet = () => ({
  [OVERVIEW]: { errors: [{ message: "Field 'issueDependenciesSummary' doesn't exist on type 'Issue'" }] },
  "GET ~/labels/ralph:running": { node_id: "LA_running" },
  "GET ~": { full_name: TASK.repo, node_id: "R_1", default_branch: "main", private: true },
  "GET ~/git/ref/heads/main": { object: { sha: sha("a") } },
  "GET ~/git/matching-refs/ralph/1/": [],
  "GET ~/issues/1": anIssue(),
  "GET ~/issues/1/events": [labelled(7, "writer")],
  "GET ~/collaborators/writer/permission": { permission: "write" },
  "GET ~/collaborators/reader/permission": { permission: "read" },
  ...Object.fromEntries(
    ["pulls", "issues/1/comments", "issues/2/comments", "rules/branches/main"]
      .concat([1, 2].flatMap((number) => [`pulls/${number}/comments`, `pulls/${number}/reviews`]))
      .map((path) => [`GET ~/${path}`, []]),
  ),
});

export const withPull = (more = {}) => ({ "GET ~/pulls": [aPull(more)], "GET ~/pulls/2": aPull(more) });

/** GitHub as a table of replies, where `~` is the repository. What is not in it answers 404. */
export function aGitHub(given = {}, { asJob = false } = {}) {
  const replies = { ...quiet(), ...given };
  const calls = [];
  for (const method of ["GET", "POST", "PATCH", "PUT", "DELETE"]) {
    nock(API)
      .persist()
      .intercept(/.*/, method)
      .reply(function (uri, body) {
        const url = new URL(uri, API);
        const route = `${method} ${decodeURIComponent(url.pathname).replace("/repos/acme/widget", "~")}`;
        const line = body.query?.includes("issueOrPullRequest") ? OVERVIEW : route;
        const call = { line, body, headers: this.req.headers, query: Object.fromEntries(url.searchParams) };
        calls.push(call);
        const reply =
          typeof replies[line] === "function" ? replies[line](call) : (replies[line] ?? new Answer(404, "Not Found"));
        return reply instanceof Answer ? reply.parts : [200, reply];
      });
  }
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const client = (auth) => new Octokit({ baseUrl: API, auth, log });
  const connection = connect(client("token"), { job: asJob ? { github: client("job"), repo: TASK.repo } : undefined });
  return {
    replies,
    calls,
    repository: connection.repository(TASK.repo),
    open: () => connection.open(TASK),
    /** The inputs of each request's mutations. */
    mutations: () =>
      calls.filter(({ body }) => body.query?.startsWith("mutation")).map(({ body }) => Object.values(body.variables)),
    sent: (line: string) => calls.filter((call) => call.line === line),
  };
}

/** What a call that must fail throws. */
export async function failureOf(call: Promise<unknown>) {
  const failure = await call.then(
    () => undefined,
    (error) => error,
  );
  expect(failure).toBeInstanceOf(Error);
  return failure;
}
