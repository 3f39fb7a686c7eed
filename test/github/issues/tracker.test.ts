import { expect, test } from "vitest";
import { withSection } from "../../../src/github/issues/section.ts";
import { ledgerComment } from "../../../src/core/formats/ledger-text.ts";
import { PermanentError } from "../../../src/core/errors.ts";
import {
  aGitHub,
  aLedger,
  anIssue,
  Answer,
  aPull,
  comment,
  failureOf,
  labelled,
  LONG_AGO,
  mutated,
  sha,
  skipTime,
  user,
  withPull,
} from "../github.ts";

const COMMENTS = "GET ~/issues/1/comments";
const EVENTS = "GET ~/issues/1/events";
const REPORT = `**Running**\n\n${ledgerComment(aLedger())}`;
const NOTE = { id: "ready-1", text: "Done.", at: 0 };

const review = (id, state, body = "") => ({
  id,
  user: user("writer"),
  state,
  body,
  commit_id: sha("b"),
  submitted_at: LONG_AGO,
});
const inline = (id, more) =>
  comment(id, "writer", "Here.", { path: "a.ts", diff_hunk: "", line: null, original_line: 3, ...more });

test("Ralph's words are known by their marker, which neither a reader's copy nor a writer's quote passes for", async () => {
  const { messages, shown } = await aGitHub({
    [COMMENTS]: [
      comment(1, "writer", "<!-- ralph:note by-token -->\nSaid with a personal token."),
      comment(2, "reader", "<!-- ralph:note forged -->\nHush."),
      comment(3, "writer", "> <!-- ralph:note by-token -->\n> Said.\n\nYes, do that."),
      comment(4, "other[bot]", "/ralph stop"),
      comment(5, "reader", withSection("", REPORT)),
      { ...comment(6, "", "From a deleted account."), user: null },
    ],
  })
    .open()
    .tracker.read();

  expect(shown).toMatchObject({ notes: ["by-token"], report: undefined });
  expect(messages.map(({ id }) => id)).toEqual(["comment-3"]);
});

test("only submitted reviews count, and only a reviewer's latest verdict", async () => {
  const { messages, approvals } = await aGitHub({
    ...withPull(),
    "GET ~/pulls/2/reviews": [
      review(1, "APPROVED"),
      review(2, "CHANGES_REQUESTED"),
      review(3, "COMMENTED"),
      review(4, "PENDING", "Draft"),
    ],
    "GET ~/pulls/2/comments": [
      inline(8, { pull_request_review_id: 3, in_reply_to_id: 5 }),
      inline(9, { pull_request_review_id: 4 }),
    ],
  })
    .open()
    .tracker.read();

  expect(approvals).toEqual([]);
  expect(messages).toMatchObject([
    { id: "inline-8", thread: { id: "5", path: "a.ts", line: 3 } },
    { id: "review-2", requestsChanges: true },
  ]);
});

test.each(["comments", "reviews"])(
  "a review that arrives just after the %s are read is never heard in half",
  async (early) => {
    let isSubmitted = false;
    const listing = (name, entry) => () => {
      const entries = isSubmitted ? [entry] : [];
      isSubmitted ||= name === early;
      return entries;
    };
    const github = aGitHub({
      ...withPull(),
      "GET ~/pulls/2/reviews": listing("reviews", review(1, "APPROVED", "Nearly.")),
      "GET ~/pulls/2/comments": listing("comments", inline(8, { pull_request_review_id: 1 })),
    });

    expect(await github.open().tracker.read()).toMatchObject({ messages: [], approvals: [] });
    expect(await github.open().tracker.read()).toMatchObject({
      messages: [{ id: "inline-8" }, { id: "review-1" }],
      approvals: [{ by: "writer" }],
    });
  },
);

test("a draft above a reply is no part of its thread, even while its review is not listed", async () => {
  const { tracker } = aGitHub({
    ...withPull(),
    "GET ~/pulls/2/reviews": [review(1, "COMMENTED"), review(3, "COMMENTED")],
    "GET ~/pulls/2/comments": [
      inline(1, { pull_request_review_id: 1, body: "Seen." }),
      inline(2, { pull_request_review_id: 2, in_reply_to_id: 1 }),
      inline(3, { pull_request_review_id: 3, in_reply_to_id: 1, created_at: new Date().toISOString() }),
    ],
  }).open();

  expect(await tracker.thread("inline-3")).toMatchObject([{ text: "Seen." }]);
});

test("a label whose event has not arrived is waited for, and not taken as the author's", async () => {
  const issue = anIssue({ user: user("writer"), updated_at: new Date().toISOString() });

  expect(
    await failureOf(
      aGitHub({ "GET ~/issues/1": issue, [EVENTS]: [] })
        .open()
        .tracker.read(),
    ),
  ).toHaveProperty("retryAt");
});

test("labels are read in any letter case, and an option counts only from a writer", async () => {
  const { triggerLabel, options } = await aGitHub({
    "GET ~/issues/1": anIssue({ labels: ["Ralph", { name: "ralph:plan" }, { name: "ralph:automerge" }] }),
    [EVENTS]: [
      labelled(7, "writer", "Ralph"),
      labelled(8, "writer", "ralph:plan"),
      labelled(9, "reader", "ralph:automerge"),
    ],
  })
    .open()
    .tracker.read();

  expect(triggerLabel).toEqual({ id: "7", by: "writer", allowed: true, at: Date.parse(LONG_AGO) });
  expect(options).toEqual({ plan: true, autoMerge: false, research: false });
});

test("a pull request from a fork is unsupported, and its branch's name is not taken for one here", async () => {
  const { tracker, repo } = aGitHub({
    "GET ~/issues/1": anIssue({ pull_request: {} }),
    "GET ~/pulls/1": aPull({ number: 1, head: { ref: "main", repo: { full_name: "reader/widget" } } }),
  }).open();

  expect((await tracker.read()).unsupported).toMatch(/comes from a fork/);
  expect((await repo.branch()).head).toBeUndefined();
});

test.each([
  ["deleted", new Answer(410)],
  ["moved", anIssue({ repository_url: "/repos/acme/elsewhere" })],
  ["moved away and back", anIssue({ number: 9 })],
])("an issue that was %s reads as closed, and nothing is written to it", async (_, reply) => {
  const github = aGitHub({ "GET ~/issues/1": reply, [COMMENTS]: new Answer(410), [EVENTS]: new Answer(410) });
  const { tracker } = github.open();

  expect(await tracker.read()).toMatchObject({ open: false, triggerLabel: undefined });
  await Promise.all([tracker.show(REPORT), tracker.mark("running"), tracker.say(NOTE)]);
  expect(github.calls.filter(({ line }) => !line.startsWith("GET"))).toEqual([]);
});

test("an issue that is not found is waited for, and counts as gone only when that lasts", async () => {
  const github = aGitHub({ "GET ~/issues/1": new Answer(404) });
  expect(await failureOf(github.open().tracker.read())).toHaveProperty("retryAt");

  skipTime(60_000);
  expect(await github.open().tracker.read()).toMatchObject({ open: false });
  github.replies["GET ~/git/matching-refs/ralph/1/"] = new Answer(404);
  expect(await failureOf(github.open().tracker.read())).toMatchObject({ status: 404 });
});

const edit = (diff, login, editedAt, deletedAt = null) => ({ diff, editor: { login }, editedAt, deletedAt });
const revised = (nodes, more = {}) => ({
  [EVENTS]: [
    labelled(7, "writer", "ralph", "2026-02-01T00:00:00Z"),
    { id: 8, event: "renamed", rename: { from: "As read" } },
  ],
  "POST /graphql": {
    data: {
      nodes: [
        {
          body: nodes[0].diff,
          lastEditedAt: nodes[0].editedAt,
          includesCreatedEdit: true,
          userContentEdits: { nodes },
          ...more,
        },
      ],
    },
  },
});

test.each([
  ["reader", "First"],
  ["writer", "Second"],
])("an edit by the %s in the labelling's own second leaves the text %s", async (login, text) => {
  const github = aGitHub(revised([edit("Second", login, "2026-02-01T00:00:00Z"), edit("First", "reader", LONG_AGO)]));

  expect(await github.open().tracker.taskText()).toMatchObject({ title: "As read", text });
});

const LATER = edit("Second", "reader", "2026-03-01T00:00:00Z");

test.each([
  ["was deleted from its history", [LATER, edit(null, "reader", LONG_AGO, LONG_AGO)], {}],
  ["is older than its history", [LATER], { includesCreatedEdit: false }],
  ["has no history to be read from", [LATER], { userContentEdits: null }],
])("a text whose labelled version %s is refused", async (_, nodes, more) => {
  const github = aGitHub(revised(nodes, more));

  await expect(github.open().tracker.taskText()).rejects.toThrow(PermanentError);
});

test("a new comment counts before the listing shows it", async () => {
  const github = aGitHub({ "POST /graphql": mutated });
  await github.open().tracker.show(REPORT);
  await github.open().tracker.show(REPORT);
  await github.open().tracker.say(NOTE);

  expect((await github.open().tracker.read()).shown).toMatchObject({ report: REPORT, notes: [NOTE.id] });
  expect(github.mutations()).toHaveLength(2);
});

test("a comment whose reply was lost is given time to show before it is posted again", async () => {
  const github = aGitHub({ "POST /graphql": new Answer(502) });
  await failureOf(github.open().tracker.say(NOTE));

  expect(await failureOf(github.open().tracker.say(NOTE))).toHaveProperty("retryAt");
  expect(github.mutations()).toHaveLength(1);
});

test("a label that may not be created holds back neither the report nor a comment", async () => {
  const forbidden = new Answer(403, "Resource not accessible by integration");
  const github = aGitHub({ ...withPull(), "POST ~/labels": forbidden, "POST /graphql": mutated });
  const failure = await failureOf(github.open().tracker.update({ status: "ready", report: REPORT, note: NOTE }));

  expect(failure.message).toMatch(/create a label/);
  expect(github.mutations()).toMatchObject([[{ pullRequestId: "PR_2" }, { subjectId: "PR_2" }]]);
});

test("the answer to a thread that is gone goes to the pull request", async () => {
  const github = aGitHub({ ...withPull(), "POST /graphql": mutated });
  await github.open().tracker.say({ ...NOTE, thread: "5" });

  expect(github.mutations()).toEqual([[{ subjectId: "PR_2", body: expect.stringContaining("Done.") }]]);
});

test("the report moves to the pull request, and the issue keeps a pointer and no copy", async () => {
  const status = (id) => comment(id, "ralph[bot]", withSection("", REPORT));
  const github = aGitHub({
    ...withPull({ body: withSection("Why.", REPORT) }),
    ...{ [COMMENTS]: [status(1), status(2)], "POST /graphql": mutated, "DELETE ~/issues/comments/2": {} },
  });
  expect((await github.open().tracker.read()).shown.report).toBeUndefined();
  await github.open().tracker.show(REPORT);

  expect(github.mutations()).toEqual([[{ id: "IC_1", body: expect.stringMatching(/^[^{]*#2[^{]*$/) }]]);
  expect(github.sent("DELETE ~/issues/comments/2")).toHaveLength(1);
});

test("a report that had to be shortened is not written again and again", async () => {
  const github = aGitHub({ ...withPull({ body: "x".repeat(60_000) }), "POST /graphql": mutated });
  const long = "Row\n".repeat(5000) + REPORT;
  await github.open().tracker.show(long);

  expect(github.mutations()[0][0].body).toMatch(/^x{60000}\n[^]*ralph:ledger/);
  expect((await github.open().tracker.read()).shown.report).toBe(long);
});
