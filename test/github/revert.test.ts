import { expect, test } from "vitest";
import { aGitHub, Answer, aPull, sha, user } from "./github.ts";

const MERGED = { state: "closed", merged: true, merge_commit_sha: sha("b"), merged_by: user("ralph[bot]") };
const OWN_BRANCH = { head: { ref: "ralph/revert-2", repo: { full_name: "acme/widget" } } };
const REVERT = {
  ...{ commit: sha("b"), before: sha("0"), message: "Revert it", signoff: false },
  ...{ title: "Revert it", body: "It failed.", conflictNote: "It conflicts." },
};

const afterMerge = ({ merged = {}, reverts = [], ...replies } = {}) =>
  aGitHub({
    "GET ~/pulls": ({ query }) => (query.head.includes("revert") ? reverts : [aPull(MERGED)]),
    "GET ~/pulls/2": aPull({ ...MERGED, ...merged }),
    "GET ~/pulls/3": reverts[0],
    [`GET ~/git/commits/${sha("0")}`]: { tree: { sha: sha("e") } },
    "POST ~/git/commits": { sha: sha("c") },
    "POST ~/git/refs": {},
    "POST ~/pulls": aPull({ number: 3, ...OWN_BRANCH }),
    ...replies,
  });
const sent = (github, line) => github.calls.find((call) => call.line === line)?.body;

test.each([
  ["Ralph's App", "ralph[bot]", "ralph[bot]", "ralph"],
  ["a person", "ralph[bot]", "writer", "other"],
  ["another App", "ralph[bot]", "merger[bot]", "other"],
  ["the owner of Ralph's personal token", "writer", "writer", "unknown"],
  ["the merge queue", "ralph[bot]", "github-merge-queue[bot]", "unknown"],
])("a merge by %s is told apart", async (_, login, merger, by) => {
  const github = afterMerge({ merged: { merged_by: user(merger) }, "POST /graphql": { data: { viewer: { login } } } });

  expect(await github.open().repo.merged()).toEqual({ commit: sha("b"), by });
});

test.each([
  ["merges cleanly", {}, "It failed."],
  ["conflicts", new Answer(409, "Merge conflict"), "It conflicts.\n\nIt failed."],
  ["may not be merged in", new Answer(403, "Resource not accessible by integration"), "It failed."],
])("a revert is opened on top of the merge commit, when the base has moved on and %s", async (_, reply, body) => {
  const github = afterMerge({ "POST ~/merges": reply });
  await github.open().repo.openRevert(REVERT);

  expect(sent(github, "POST ~/git/commits")).toMatchObject({ tree: sha("e"), parents: [sha("b")] });
  expect(sent(github, "POST ~/pulls")).toMatchObject({ head: "ralph/revert-2", base: "main", draft: false, body });
});

test("a revert that was closed, and whose branch is gone, is not opened again", async () => {
  const github = afterMerge({ reverts: [aPull({ number: 3, state: "closed", ...OWN_BRANCH })] });
  await github.open().repo.openRevert(REVERT);

  expect(github.calls.filter(({ line }) => !line.startsWith("GET"))).toEqual([]);
});
