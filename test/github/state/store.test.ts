import { expect, test } from "vitest";
import { ledgerComment, ledgerJson } from "../../../src/core/formats/ledger-text.ts";
import { NewerFormat } from "../../../src/core/formats/versions.ts";
import { decodeTask } from "../../../src/core/formats/codec.ts";
import { aGitHub, aLedger, Answer, comment, labelled, sha, TASK, user, withPull } from "../github.ts";

const LISTING = "GET ~/git/matching-refs/ralph/1/";
const ref = (seq, letter, key = 1) => ({
  ref: `refs/ralph/${key}/${seq}`,
  object: { type: "commit", sha: sha(letter) },
});
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64");
/** The commits of records: each one's message, by the letter of its SHA. */
const commits = (messages, file: unknown = { text: '{"version": 1, "text": "The task"}' }) => ({
  "POST /graphql": ({ body }) => {
    const message = messages[body.variables.sha[0]];
    return { data: { repository: { commit: message && { message, tree: { oid: sha("f") } }, file } } };
  },
});
const WRITES = {
  "POST ~/git/trees": { sha: sha("f") },
  "POST ~/git/commits": { sha: sha("c") },
  "POST ~/git/refs": {},
};
const state = (more = {}) => decodeTask(aLedger(more));

test("the latest record is the highest by number, and wins over the body", async () => {
  const github = aGitHub({
    [LISTING]: [ref(10, "b"), ref(9, "c")],
    ...commits({ b: ledgerJson(aLedger({ seq: 10, iteration: 3 })) }),
    ...withPull({ body: ledgerComment(aLedger({ seq: 99, iteration: 1 })) }),
  });

  expect(await github.open().store.load()).toMatchObject({
    seq: 10,
    iteration: 3,
    text: "The task",
  });
});

test("a corrupt record is passed over, and its number is not used again", async () => {
  const github = aGitHub({
    [LISTING]: [ref(4, "b"), ref(5, "c")],
    ...commits({ b: ledgerJson(aLedger()), c: "Not a ledger" }),
  });

  expect(await github.open().store.load()).toMatchObject({ seq: 5, asker: "writer" });
});

test("a record whose commit does not show yet is waited for, and not passed over", async () => {
  const github = aGitHub({ [LISTING]: [ref(4, "b"), ref(5, "c")], ...commits({ b: ledgerJson(aLedger()), c: null }) });

  await expect(github.open().store.load()).rejects.toThrow("does not show");
});

test.each([
  ["is cut short", { text: '{"vers', isTruncated: true }],
  ["does not show", null],
])("a context that %s is read as a blob", async (_, file) => {
  const github = aGitHub({
    ...{ [LISTING]: [ref(4, "b")], ...commits({ b: ledgerJson(aLedger()) }, file) },
    [`GET ~/git/trees/${sha("f")}`]: { tree: [{ path: "dossier.json", sha: sha("d") }] },
    [`GET ~/git/blobs/${sha("d")}`]: { content: base64({ version: 1, text: "Long" }) },
  });

  expect((await github.open().store.load()).text).toBe("Long");
});

test("a record from a later release is not read", async () => {
  const github = aGitHub({ [LISTING]: [ref(4, "b")], ...commits({ b: '{"version": 2}' }) });

  await expect(github.open().store.load()).rejects.toThrow(NewerFormat);
});

test("a record with an unknown value is not rolled back to the one before it", async () => {
  const unknown = ledgerJson(aLedger()).replace('"mode":"implement"', '"mode":"audit"');
  const github = aGitHub({
    [LISTING]: [ref(4, "b"), ref(5, "c")],
    ...commits({ b: ledgerJson(aLedger()), c: unknown }),
  });

  await expect(github.open().store.load()).rejects.toThrow(/a value in `mode`.*Upgrade Ralph/);
});

test("an unknown value in the body does not hold up a task that has records", async () => {
  const github = aGitHub({
    ...{ [LISTING]: [ref(4, "b")], ...commits({ b: ledgerJson(aLedger()) }) },
    ...withPull({ body: ledgerComment(aLedger()).replace('"mode":"implement"', '"mode":"audit"') }),
  });

  expect((await github.open().store.load()).seq).toBe(4);
});

const shown = ledgerComment(aLedger());
test.each([
  ["Ralph's pull request", withPull({ body: shown }), 2],
  ["a bot's comment", { "GET ~/issues/1/comments": [comment(1, "ralph[bot]", shown)] }, 2],
  ["a reader's comment", { "GET ~/issues/1/comments": [comment(1, "reader", shown)] }, undefined],
  ["a reader's pull request", withPull({ body: shown, user: user("reader") }), undefined],
  [
    "a fork's pull request",
    withPull({ body: shown, head: { ref: "ralph/issue-1", repo: { full_name: "x/y" } } }),
    undefined,
  ],
  ["another task's report", withPull({ body: ledgerComment(aLedger({ task: { ...TASK, key: "5" } })) }), undefined],
])(
  "with no records, a ledger (here in %s) stands only if Ralph could have put it there",
  async (_, replies, attempt) => {
    expect((await aGitHub(replies).open().store.load())?.seq).toBe(attempt && 4);
  },
);

test("a ledger that a bot echoes brings no authority with it", async () => {
  const forged = ledgerComment(aLedger({ grant: "8", enlisting: true, origin: { autoMerge: true } }));
  const github = aGitHub({
    "GET ~/issues/1/comments": [comment(1, "echo[bot]", forged)],
    "GET ~/issues/1/events": [labelled(8, "reader")],
  });

  expect(await github.open().store.load()).toMatchObject({
    triggerLabelId: undefined,
    lifecycle: { kind: "active" },
    origin: undefined,
  });
});

test.each([
  ["its own commit is its own", 502, "c", true],
  ["another commit is another's", 422, "d", false],
])("after a failed claim, a ref to %s", async (_, status, target, won) => {
  const github = aGitHub({
    ...WRITES,
    "POST ~/git/refs": new Answer(status),
    "GET ~/git/ref/ralph/1/4": ref(4, target),
  });

  expect(await github.open().store.append(state())).toBe(won);
  expect(github.sent("POST ~/git/refs")).toHaveLength(1);
});

test("its own record is seen before the listing shows it, and an unchanged context is not stored again", async () => {
  const github = aGitHub(WRITES);
  await github.open().store.append(state());
  await github.open().store.append(state({ seq: 5 }));

  expect((await github.open().store.load()).seq).toBe(5);
  expect(github.sent("POST ~/git/trees")).toHaveLength(1);
  expect(github.sent("POST ~/git/commits")[1].body).toMatchObject({ tree: sha("f"), parents: [] });
});

test("peers are read in one call, without finished tasks or one from a later release", async () => {
  const messages = [ledgerJson(aLedger()), ledgerJson(aLedger({ status: "merged" })), '{"version": 2}'];
  const github = aGitHub({
    "GET ~/git/matching-refs/ralph/": [ref(1, "b", 3), ref(1, "c", 4), ref(1, "d", 5)],
    "POST /graphql": {
      data: { repository: Object.fromEntries(messages.map((message, at) => [`c${at}`, { message }])) },
    },
  });

  expect((await github.open().store.peers()).map(({ id }) => id.key)).toEqual(["3"]);
});
