import { expect, test } from "vitest";
import { PermanentError } from "../../src/core/errors.ts";
import { Settings } from "../../src/core/settings/settings.ts";
import { aGitHub, Answer, aPull, failureOf, inTurn, sha, skipTime, user, withPull } from "./github.ts";

const BRANCH = "GET ~/git/matching-refs/heads/ralph/issue-1";
const MERGE = "PUT ~/pulls/2/merge";
/** The listing matches by prefix, so it holds another task's branch too. */
const at = (letter) => [
  { ref: "refs/heads/ralph/issue-10", object: { sha: sha("9") } },
  { ref: "refs/heads/ralph/issue-1", object: { sha: sha(letter) } },
];
const file = (path, content) => ({ path, mode: "100644", content: Buffer.from(content).toString("base64") });
const VAGUE = { data: null, errors: [{ message: "Something went wrong while executing your query" }] };
const GIT = {
  [`GET ~/git/commits/${sha("b")}`]: { tree: { sha: sha("e") } },
  "POST ~/git/blobs": { sha: sha("d") },
  "POST ~/git/trees": { sha: sha("f") },
  "POST ~/git/commits": { sha: sha("c"), author: { name: "ralph[bot]", email: "bot@example.com" } },
  "POST /graphql": { data: {} },
};
const publish = (github, more = {}) =>
  github.open().repo.publish({
    ...{ branch: "ralph/issue-1", expected: sha("b"), parents: [sha("b")], treeOf: sha("b") },
    ...{ changes: [file("a.txt", "a")], message: "Fix\n\nRalph-Iteration: 1", signoff: false, ...more },
  });
const standing = (pullRequest) => ({ data: { repository: { pullRequest } } });
const NO_QUEUE = { "POST /graphql": standing({ isMergeQueueEnabled: false }) };
const PROPOSAL = { base: "main", title: "Fix it", description: "Why.", report: "Report", pr: Settings.parse({}).pr };

test("text goes inline in chained batches, and what JSON would alter goes as a blob", async () => {
  const github = aGitHub(GIT);
  const texts = Array.from({ length: 120 }, (_, index) => file(`${index}.txt`, "é"));
  await publish(github, { changes: [...texts, file("bom", "\uFEFFa"), file("latin", [0xe9]), file("empty", "")] });

  const trees = github.sent("POST ~/git/trees").map(({ body }) => [body.base_tree, body.tree.length]);
  expect(trees).toEqual([
    [sha("e"), 100],
    [sha("f"), 23],
  ]);
  expect(github.sent("POST ~/git/blobs")).toHaveLength(3);
});

test("deleting a file that is already gone is no error", async () => {
  const github = aGitHub({
    ...GIT,
    "POST ~/git/trees": inTurn(new Answer(422, "GitRPC::BadObjectState"), { sha: sha("f") }),
    [`GET ~/git/trees/${sha("e")}`]: { tree: [], truncated: false },
  });

  expect(await publish(github, { changes: [{ path: "gone", mode: "deleted" }, file("a.txt", "a")] })).toBe(sha("c"));
});

test("a sign-off names whoever GitHub says made the commit, and no author is sent", async () => {
  const github = aGitHub(GIT);
  await publish(github, { signoff: true });

  const { body } = github.sent("POST ~/git/commits").at(-1);
  expect(body.message).toMatch(/Iteration: 1\nSigned-off-by: ralph\[bot\] <bot@example.com>$/);
  expect(body).not.toHaveProperty("author");
});

test.each([
  ["Ralph's commit was published", "c", sha("c")],
  ["a person's commit was not", "d", undefined],
])("after a vague error, a branch at %s", async (_, head, published) => {
  expect(await publish(aGitHub({ ...GIT, "POST /graphql": VAGUE, [BRANCH]: at(head) }))).toBe(published);
});

test("the branch is at Ralph's commit although a read still shows the one before", async () => {
  const github = aGitHub({ ...GIT, [BRANCH]: at("b") });
  await publish(github);

  expect((await github.open().repo.branch()).head).toBe(sha("c"));
});

test.each([
  [".github/workflows/ci.yml", 403, "Resource not accessible by integration", /Workflows: write/],
  ["a.txt", 403, "Resource not accessible by integration", /Contents: write/],
  ["a.txt", 409, "Repository rule violations found\n\nSecret detected in content", /Push protection/],
])("a change to %s that is answered %i is refused with its fix", async (path, status, message, fix) => {
  const github = aGitHub({ ...GIT, "POST ~/git/trees": new Answer(status, message) });
  const failure = await failureOf(publish(github, { changes: [file(path, "a")] }));

  expect(failure).toBeInstanceOf(PermanentError);
  expect(failure.message).toMatch(fix);
});

test("where there are no drafts an ordinary pull request is opened, and is seen before GitHub shows it", async () => {
  const noDrafts = new Answer(422, "Draft pull requests are not supported in this repository.");
  const github = aGitHub({ "POST ~/pulls": inTurn(noDrafts, aPull()) });
  await github.open().repo.openPullRequest(PROPOSAL);
  await github.open().repo.openPullRequest(PROPOSAL);

  expect(github.sent("POST ~/pulls").map(({ body }) => body.draft)).toEqual([true, false]);
  expect((await github.open().repo.branch()).pullRequest).toMatchObject({ number: 2, state: "open" });
});

test("a reader's pull request from Ralph's branch is not taken for Ralph's, and one in its way is named", async () => {
  const github = aGitHub({
    ...withPull({ user: user("reader"), base: { ref: "release" } }),
    "POST ~/pulls": new Answer(422, "A pull request already exists for acme:ralph/issue-1."),
  });

  expect(await github.open().repo.branch()).toMatchObject({ base: { name: "main" }, pullRequest: undefined });
  expect(await failureOf(github.open().repo.openPullRequest(PROPOSAL))).toHaveProperty("retryAt");
  skipTime(60_000);
  await expect(github.open().repo.openPullRequest(PROPOSAL)).rejects.toThrow(/without write access/);
});

test("`No commits between`, just after a commit, is only lag", async () => {
  const reply = new Answer(422, {
    message: "Validation Failed",
    errors: [{ message: "No commits between main and x" }],
  });

  expect(await failureOf(aGitHub({ "POST ~/pulls": reply }).open().repo.openPullRequest(PROPOSAL))).toHaveProperty(
    "retryAt",
  );
});

test("leaving the draft keeps a person's title, and one unknown reviewer does not stop the others", async () => {
  const github = aGitHub({
    ...withPull({ draft: true, title: "Mine", body: "Old words.\r\n\r\nMy note." }),
    ...{ "PATCH ~/pulls/2": {}, "POST /graphql": { data: {} } },
    "POST ~/pulls/2/requested_reviewers": ({ body }) => (body.reviewers.includes("nobody") ? new Answer(422) : {}),
  });
  const [title, description] = [
    { was: "Old", now: "New" },
    { was: "Old words.", now: "New $& words." },
  ];
  await github.open().repo.undraft({ reviewers: ["nobody", "acme/core"], title, description });

  expect(github.sent("PATCH ~/pulls/2")[0].body).toEqual({ body: "New $& words.\r\n\r\nMy note." });
  expect(github.sent("POST ~/pulls/2/requested_reviewers").at(-1).body).toEqual({
    reviewers: [],
    team_reviewers: ["core"],
  });
  expect((await github.open().repo.branch()).pullRequest.draft).toBe(false);
});

test.each([
  [409, "Head branch was modified.", "nothing"],
  [405, "Base branch was modified. Review and try the merge again.", "another try"],
  [405, "Squash merges are not allowed on this repository.", "a refusal"],
  [405, "At least 1 approving review is required.", "a refusal"],
])("a merge that is answered %i, %s, comes to %s", async (status, message, outcome) => {
  const github = aGitHub({ ...withPull(), ...NO_QUEUE, [MERGE]: new Answer(status, message) });
  const ending = github.open().repo.merge(sha("b"), "squash");

  expect(
    await ending.then(
      () => "nothing",
      (error) => (error instanceof PermanentError ? "a refusal" : "another try"),
    ),
  ).toBe(outcome);
  expect(github.sent(MERGE)).toMatchObject([{ body: { sha: sha("b") } }]);
});

test.each([
  ["Rebase merges are not allowed on this repository.", "one that the repository allows"],
  ["This branch can't be rebased", "Rebase the branch by hand"],
  ["At least 1 approving review is required.", "Meet that rule"],
])("the refusal %j comes with its fix", async (message, fix) => {
  const github = aGitHub({ ...withPull(), ...NO_QUEUE, [MERGE]: new Answer(405, message) });
  await expect(github.open().repo.merge(sha("b"), "rebase")).rejects.toThrow(fix);
});

test("a merge queue that only the merge's refusal reveals is joined, with the verified commit", async () => {
  const github = aGitHub({
    ...withPull(),
    ...NO_QUEUE,
    [MERGE]: new Answer(405, "Changes must be made through the merge queue"),
  });
  await github.open().repo.merge(sha("b"), "squash");

  expect(github.sent("POST /graphql").at(-1).body.variables.input).toEqual({
    pullRequestId: "PR_2",
    expectedHeadOid: sha("b"),
  });
});

test.each([
  [null, "clean"],
  ["REVIEW_REQUIRED", "blocked"],
])("under a merge queue, `blocked` with the review decision %s reads %s", async (reviewDecision, merge) => {
  const github = aGitHub({
    ...withPull({ mergeable_state: "blocked" }),
    "POST /graphql": standing({ isMergeQueueEnabled: true, reviewDecision }),
  });

  expect((await github.open().repo.branch()).pullRequest.merge).toBe(merge);
});

test.each([
  ["merged", 0, { queued: true }],
  ["merged", 60_000, { queued: false }],
  ["failed_checks", 0, { queued: false, ejected: { at: expect.any(Number), reason: "failed_checks", manual: false } }],
])("an open pull request that left the queue as %s %i ms ago", async (reason, age, mergeQueue) => {
  const nodes = [{ reason, createdAt: new Date(Date.now() - age).toISOString() }];
  const github = aGitHub({
    ...withPull(),
    "POST /graphql": standing({ isInMergeQueue: false, timelineItems: { nodes } }),
  });

  expect(await github.open().repo.mergeQueue()).toEqual({ approved: false, ...mergeQueue });
});

test("a refusal to leave the queue counts while the pull request is still in it", async () => {
  const forbidden = { errors: [{ type: "FORBIDDEN", message: "Resource not accessible by integration" }] };
  const github = aGitHub({ ...withPull(), "POST /graphql": inTurn(forbidden, standing({ isInMergeQueue: true })) });

  await expect(github.open().repo.dequeue()).rejects.toThrow(
    "GitHub would not let Ralph leave the merge queue: Resource not accessible by integration. Give",
  );
});

test.each([
  [undefined, "Repository rule violations found", /Change that rule/],
  ["INSUFFICIENT_SCOPES", "Your token has not been granted the required scopes", /Contents: write/],
])("a GraphQL error of the type %s that says %s is refused with its fix", async (type, message, fix) => {
  const github = aGitHub({ ...GIT, "POST /graphql": { errors: [{ type, message }] }, [BRANCH]: at("b") });

  await expect(publish(github)).rejects.toThrow(fix);
});

test("so is GraphQL's 401 for a missing permission, but not one for an expired token", async () => {
  const replies = inTurn(new Answer(401, "Resource not accessible by integration"), new Answer(401, "Bad credentials"));
  const github = aGitHub({ ...GIT, "POST /graphql": replies, [BRANCH]: at("b") });

  expect(await failureOf(publish(github))).toBeInstanceOf(PermanentError);
  expect(await failureOf(publish(github))).not.toBeInstanceOf(PermanentError);
});

test("where GraphQL will not delete records, REST deletes all but the last", async () => {
  const refs = [1, 2].map((seq) => ({ ref: `refs/ralph/1/${seq}`, object: { type: "commit", sha: sha("b") } }));
  const merged = withPull({ state: "closed", merged: true });
  const github = aGitHub({ ...merged, "GET ~/git/matching-refs/ralph/1/": refs, "POST /graphql": VAGUE });
  await github.open().repo.cleanUp(undefined);

  expect(github.calls.map(({ line }) => line).filter((line) => line.startsWith("DELETE"))).toEqual([
    "DELETE ~/git/refs/ralph/1/1",
  ]);
});
