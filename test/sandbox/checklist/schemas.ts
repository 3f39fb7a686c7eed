import { expect, test } from "vitest";
import { aRepository, inOwnSandbox } from "./shared.ts";

const breaking = (story) =>
  expect(inOwnSandbox({}, async (sandbox) => void (await story(aRepository({}, sandbox))))).rejects;

test("a request that breaks GitHub's description fails the test", async () => {
  await breaking(({ app }) => app.call("POST ~/git/blobs", { content: "x", encoding: 64 })).toThrow(
    /request POST .*blobs: data\/encoding must be string/,
  );
});

test("so do a reply and a webhook that break it", async () => {
  await breaking(async ({ app, maintainer, repo }) => {
    const issue = await maintainer.opensIssue("Task");
    repo.issues[0].title = 7;
    await app.ask("GET ~/issues/1");
    await maintainer.comments(issue, "Hello");
  }).toThrow(
    /reply 200 to GET .*: data\/title must be string\nThe webhook issue-comment-created: data\/issue\/title must be string/,
  );
});

test("so do an unknown GraphQL field, route and parameter", async () => {
  await breaking(async ({ app }) => {
    await app.graphql("{ viewer { nickname } }");
    await app.call("GET ~/tickets");
    await app.call("GET ~/issues?label=ralph");
  }).toThrow(/Cannot query field "nickname"[^]*no such route[^]*no parameter "label"/);
});

test("what a repository holds can be read back in GitHub's shapes", async () => {
  const { admin, maintainer, ciService, aPull, head } = aRepository();
  const pull = await aPull();
  await maintainer.labels(pull, "bug");
  await maintainer.comments(pull, "Hello");
  await maintainer.ask("POST ~/pulls/1/requested_reviewers", { reviewers: ["admin"] });
  await admin.approves(pull);
  await admin.protects({ approvals: 1 });
  await admin.addsRules({ type: "deletion" });
  await ciService.postsStatus(head(), "lint", "success");
  await maintainer.merges(pull, "rebase");
  const paths = `/user /users/admin /rate_limit ~ ~/labels ~/collaborators ~/issues/1/timeline ~/issues/comments ~/issues/events ~/pulls?state=all
    ~/pulls/1/files ~/pulls/1/commits ~/pulls/1/reviews ~/commits ~/commits/main ~/commits/${pull.head.sha}/pulls ~/commits/${pull.base.sha}/statuses
    ~/contents/.github ~/contents/a.txt ~/branches ~/branches/main ~/branches/main/protection ~/rules/branches/main`;

  for (const path of paths.split(/\s+/)) expect(Object.keys(await admin.ask(`GET ${path}`)), path).not.toEqual([]);
});
