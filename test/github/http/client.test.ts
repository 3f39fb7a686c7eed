import { expect, test } from "vitest";
import { PermanentError } from "../../../src/core/errors.ts";
import { aGitHub, Answer, comment, failureOf, inTurn, sha, skipTime } from "../github.ts";

const MAIN = "GET ~/git/ref/heads/main";
const at = (letter) => ({ object: { sha: sha(letter) } });

test("a repeated read is conditional, and names the API's version", async () => {
  const github = aGitHub({ [MAIN]: inTurn(new Answer(200, at("a"), { etag: '"1"' }), new Answer(304, "")) });

  expect([await github.repository.head("main"), await github.repository.head("main")]).toEqual([sha("a"), sha("a")]);
  expect(github.calls[1].headers).toMatchObject({ "if-none-match": '"1"', "x-github-api-version": "2022-11-28" });
});

test("a read is tried again after a 502, and a write is not", async () => {
  const github = aGitHub({ [MAIN]: inTurn(new Answer(502), at("b")), "POST /graphql": new Answer(502) });

  expect(await github.repository.head("main")).toBe(sha("b"));
  expect(await failureOf(github.open().tracker.mark("running"))).not.toBeInstanceOf(PermanentError);
  expect(github.sent("POST /graphql")).toHaveLength(1);
});

test("a reply that breaks off is an error, never an empty answer", async () => {
  const github = aGitHub({ [MAIN]: new Answer(200, '{"object": {"sh', { "content-type": "application/json" }) });

  await expect(github.repository.head("main")).rejects.toThrow(/cut short/);
});

test.each([
  ["retry-after", 429, () => ({ "retry-after": "30" }), 30],
  [
    "a spent quota",
    403,
    () => ({ "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Date.now() / 1000 + 599}` }),
    600,
  ],
  ["a limit that names no time", 403, () => ({}), 60],
])("nothing is sent for as long as %s says", async (_, status, headers, seconds) => {
  skipTime(0);
  const limit = new Answer(status, "You have exceeded a secondary rate limit", headers());
  const github = aGitHub({ [MAIN]: inTurn(limit, at("b")) });

  expect((await failureOf(github.repository.head("main"))).retryAt - Date.now()).toBeCloseTo(seconds * 1000, -1);
  expect(await failureOf(github.repository.head("main"))).not.toBeInstanceOf(PermanentError);
  expect(github.calls).toHaveLength(1);
  skipTime(seconds * 1000 + 5);
  expect(await github.repository.head("main")).toBe(sha("b"));
});

test.each([
  ["RATE_LIMITED", "Exceeded"],
  ["RATE_LIMIT", "Exceeded"],
  [undefined, "You have exceeded a secondary rate limit."],
])("GraphQL's rate limit, inside a 200 and of the type %s, pauses requests too", async (type, message) => {
  const github = aGitHub({ "POST /graphql": { errors: [{ type, message }] } });
  const { retryAt } = await failureOf(github.repository.client.graphql("query { viewer { login } }", {}));

  expect(retryAt).toBeGreaterThan(Date.now());
});

test("so does a 422 for content that came too quickly", async () => {
  const reply = new Answer(422, { message: "Validation Failed", errors: [{ message: "was submitted too quickly" }] });
  const github = aGitHub({ "POST /graphql": reply });

  expect((await failureOf(github.open().tracker.mark("running"))).retryAt).toBeGreaterThan(Date.now());
});

test("a comment that begins a new page is seen, although the full page before it is unchanged", async () => {
  const full = Array.from({ length: 100 }, (_, id) => comment(id, "reader", "+1"));
  const second = [];
  const github = aGitHub({
    "GET ~/issues/1/comments": ({ query, headers }) =>
      query.page === "2"
        ? second
        : headers["if-none-match"]
          ? new Answer(304, "")
          : new Answer(200, full, { etag: '"1"' }),
  });
  await github.open().tracker.read();
  second.push(comment(100, "writer", "/ralph stop"));

  expect((await github.open().tracker.read()).messages).toMatchObject([{ text: "/ralph stop" }]);
});

test("a missing settings file is asked for once for each commit", async () => {
  const github = aGitHub();
  await github.open().repo.settings();

  expect((await github.open().repo.settings()).problems).toEqual([]);
  expect(github.sent("GET ~/contents/.github/ralph.yml")).toHaveLength(1);
});

test("a file over 1 MB is refused, and as settings it is a problem", async () => {
  const github = aGitHub({
    "GET ~/contents/.github/ralph.yml": { type: "file", size: 2e6, encoding: "none", content: "" },
  });

  await expect(github.open().repo.read(sha("a"), ".github/ralph.yml")).rejects.toThrow(PermanentError);
  expect((await github.open().repo.settings()).problems).toEqual([expect.stringContaining("over 1 MB")]);
});

test("a listing may have 10,000 entries, and no more", async () => {
  const listOf = (length) => {
    const read = async ({ page }) => ({
      data: Array.from({ length }).slice(100 * page - 100, 100 * page),
      headers: {},
    });
    read.endpoint = { DEFAULTS: { url: "/things" } };
    return aGitHub({}).repository.client.list(read, {}, (entries) => entries);
  };

  expect(await listOf(10_000)).toHaveLength(10_000);
  await expect(listOf(10_001)).rejects.toThrow("over 10000 entries at `/things`");
});
