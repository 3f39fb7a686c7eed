import { expect, test } from "vitest";
import { aRepository, refused } from "./shared.ts";

const inRepository = ({ owner, name }, fields) =>
  `{ repository(owner: "${owner.login}", name: "${name}") { ${fields} } }`;

test("triage users and templates can apply labels, and readers cannot", async () => {
  const { app, triager, reader } = aRepository();
  const issue = await reader.opensIssue("Plain", { labels: ["ralph"] });
  expect(issue.labels).toEqual([]);
  await expect(reader.handsToRalph(issue)).rejects.toThrow("403");
  await triager.handsToRalph(issue);
  reader.opensIssueFromTemplate("Templated");

  expect(await app.ask("GET ~/issues/1/events")).toMatchObject([{ event: "labeled", actor: { login: "triager" } }]);
  expect(await app.ask("GET ~/issues/2/events")).toMatchObject([{ event: "labeled", actor: { login: "reader" } }]);
  expect(await app.ask("GET ~/collaborators/triager/permission")).toMatchObject({
    permission: "read",
    role_name: "triage",
  });
});

test("an issue's id is not its number, and a bot has two spellings", async () => {
  const { app, repo } = aRepository();
  const [parent, child] = [
    await app.ask("POST ~/issues", { title: "A" }),
    await app.ask("POST ~/issues", { title: "B" }),
  ];

  expect(await app.call("POST ~/issues/1/sub_issues", { sub_issue_id: child.number })).toMatchObject({ status: 404 });
  expect(await app.call("POST ~/issues/1/sub_issues", { sub_issue_id: child.id })).toMatchObject({ status: 201 });
  const { data } = await app.graphql(inRepository(repo, "issue(number: 1) { author { login } }"));
  expect([parent.user.login, data.repository.issue.author.login]).toEqual(["ralph[bot]", "ralph"]);
});

test("the last writer of a body wins, its history shows who, and it has a cap", async () => {
  const { app, maintainer, repo, aPull } = aRepository();
  const pull = await aPull({ body: "first" });
  await app.ask("PATCH ~/pulls/1", { body: "ledger" });
  await maintainer.editsOnTheWeb(pull, "a\nb");
  const { data } = await app.graphql(
    inRepository(repo, "pullRequest(number: 1) { editor { login } userContentEdits(first: 9) { nodes { diff } } }"),
  );

  expect(data.repository.pullRequest).toEqual({
    editor: { login: "writer" },
    userContentEdits: { nodes: [{ diff: "a\r\nb" }, { diff: "ledger" }, { diff: "first" }] },
  });
  expect(await app.call("PATCH ~/pulls/1", { body: "x".repeat(65_536) })).toMatchObject({ status: 200 });
  expect(await app.call("POST ~/issues/1/comments", { body: "x".repeat(65_537) })).toMatchObject(
    refused(422, "too long"),
  );
});

test("lists come in pages", async () => {
  const { app, reader } = aRepository();
  for (const title of "abc") reader.opensIssueFromTemplate(title);
  const first = await app.call("GET ~/issues?labels=ralph&per_page=2");

  expect(first.data.map(({ title }) => title)).toEqual(["c", "b"]);
  expect(first.headers.get("link")).toContain('page=2>; rel="next"');
  expect(await app.ask("GET ~/issues?labels=ralph&per_page=2&page=2")).toMatchObject([{ title: "a" }]);
});

test("a pull request needs a commit, is opened once, and may be refused as a draft", async () => {
  const { maintainer, aPull, head } = aRepository({ quirks: { noDrafts: true } });
  await maintainer.ask("POST ~/git/refs", { ref: "refs/heads/topic", sha: head() });

  await expect(maintainer.opensPull("topic")).rejects.toThrow("No commits between main and topic");
  await expect(aPull({ draft: true })).rejects.toThrow("Draft pull requests are not supported");
  await maintainer.opensPull("topic");
  await expect(maintainer.opensPull("topic")).rejects.toThrow("A pull request already exists");
  await maintainer.ask("PATCH ~/git/refs/heads/topic", { sha: head(), force: true });
  expect((await maintainer.ask("GET ~/pulls/1")).state).toBe("closed");
});

test("a pull request from a fork has no branch here, and a deleted issue is gone", async () => {
  const { app, admin, reader, repo, ciRuns } = aRepository({ ci: "true" });
  const { head } = reader.opensPullFromFork({ branch: "main" });
  admin.deletesIssue(await reader.opensIssue("Spam"));

  expect(head).toMatchObject({ label: "reader:main", ref: "main", repo: { full_name: "reader/widget" } });
  expect(await app.ask(`GET ~/pulls?head=${repo.owner.login}:main`)).toEqual([]);
  expect(await app.ask(`GET ~/actions/runs/${ciRuns()[1].id}`)).toMatchObject({
    head_repository: { fork: true },
    pull_requests: [],
  });
  expect(await app.call("GET ~/issues/2/comments")).toMatchObject({ status: 410 });
});

test("a moved issue redirects those who can follow it, and is not found by the others", async () => {
  const { app, as, maintainer, repo, sandbox } = aRepository();
  const elsewhere = sandbox.addRepository({ owner: repo.owner.login, name: "elsewhere", files: { a: "a" } });
  maintainer.movesIssue(await maintainer.opensIssue("Misplaced"), elsewhere);
  const { status, headers } = await app.call("GET ~/issues/1/comments?page=1");
  const narrow = as(sandbox.hub.grantInstallation(repo.owner.login, { repositories: [repo.name] }).token);

  expect([status, headers.get("location")]).toEqual([301, `${elsewhere.url}/issues/1/comments?page=1`]);
  expect(await narrow.call("GET ~/issues/1")).toMatchObject({ status: 404 });
  expect(await app.ask("GET ~/issues?state=all")).toEqual([]);
});

test("review threads take replies on their first comment, and are resolved through GraphQL", async () => {
  const { app, admin, aPull, repo } = aRepository();
  const pull = await aPull();
  await expect(admin.reviews(pull, { comments: [{ path: "a.txt", line: 9, body: "Where?" }] })).rejects.toThrow(
    "could not be resolved",
  );
  await admin.reviews(pull, { body: "No", comments: [{ path: "a.txt", line: 1, body: "Why?" }] });
  const [first] = await app.ask("GET ~/pulls/1/comments");
  const reply = await app.ask(`POST ~/pulls/1/comments/${first.id}/replies`, { body: "Because." });
  await app.ask(`POST ~/pulls/comments/${first.id}/reactions`, { content: "eyes" });

  await expect(admin.repliesInThread(pull, reply, "Deeper")).rejects.toThrow("422");
  const { data } = await app.graphql(
    inRepository(repo, "pullRequest(number: 1) { reviewThreads(first: 9) { nodes { id } } }"),
  );
  const [{ id }] = data.repository.pullRequest.reviewThreads.nodes;
  const resolved = await app.graphql(
    `mutation { resolveReviewThread(input: { threadId: "${id}" }) { thread { isResolved comments { totalCount } } } }`,
  );
  expect(resolved.data.resolveReviewThread.thread).toEqual({ isResolved: true, comments: { totalCount: 2 } });
});

test("mergeability is unknown at first, an update comes later, and a merge obeys the rules and the SHA", async () => {
  const world = aRepository({ quirks: { mergeableDelayMs: 600_000 } });
  const { app, maintainer, admin, until } = world;
  const issue = await maintainer.opensIssue("Task");
  const pull = await world.aPull({ body: "Closes #1" });
  const merge = (sha = world.head("topic")) => app.call("PUT ~/pulls/2/merge", { sha, merge_method: "squash" });
  expect(await app.ask("GET ~/pulls/2")).toMatchObject({ mergeable: null, mergeable_state: "unknown" });

  world.quirks.mergeableDelayMs = 0;
  maintainer.pushes("main", { "b.txt": "b" });
  await admin.protects({ checks: ["lint"], strict: true, approvals: 1 });
  expect(world.pull(pull).mergeable_state).toBe("behind");
  expect(await app.call("PUT ~/pulls/2/update-branch", { expected_head_sha: pull.head.sha })).toMatchObject({
    status: 202,
  });
  await until(() => world.file("b.txt", "topic"));
  expect(await merge(pull.head.sha)).toMatchObject({ status: 409 });
  expect(await merge()).toMatchObject(refused(405, "lint"));
  await world.ciService.postsStatus(world.head("topic"), "lint", "success");
  expect(await merge()).toMatchObject(refused(405, "approving review"));
  await admin.approves(pull);
  expect(await merge()).toMatchObject({ status: 200 });
  expect([world.file("a.txt"), world.issue(issue).state]).toEqual(["a\n", "closed"]);
});

test("edits to different lines merge, and edits to the same line conflict", async () => {
  const { maintainer, app, file } = aRepository({ files: { list: "1\n2\n3\n4\n5\n" } });
  maintainer.pushes("near", { list: "uno\n2\n3\n4\n5\n" });
  maintainer.pushes("far", { list: "1\n2\n3\n4\nfive\n" });
  maintainer.pushes("main", { list: "one\n2\n3\n4\n5\n" });
  const merge = async (head) => (await app.call("POST ~/merges", { base: "main", head })).status;

  expect([await merge("near"), await merge("far"), await merge("far")]).toEqual([409, 201, 204]);
  expect(file("list")).toBe("one\n2\n3\n4\nfive\n");
});

test("a branch whose merge commit has changes of its own cannot be rebased", async () => {
  const world = aRepository();
  const { head } = await world.aPull();
  const { app } = world;
  world.maintainer.pushes("main", { other: "1\n" });
  const { tree } = await app.ask(`GET ~/git/commits/${head.sha}`);
  const parents = [head.sha, world.head("main")];
  const { sha } = await app.ask("POST ~/git/commits", { message: "Merge", tree: tree.sha, parents });
  await app.ask(`PATCH ~/git/refs/heads/${head.ref}`, { sha });
  await world.until(() => world.repo.issues[0].pull.headSha === sha);

  const merge = (method) => app.call("PUT ~/pulls/1/merge", { merge_method: method });
  expect(await merge("rebase")).toMatchObject(refused(405, "can't be rebased"));
  expect((await merge("squash")).status).toBe(200);
});

test("a merge queue takes a pull request without merging it, and may eject it", async () => {
  const world = aRepository({ quirks: { mergeQueue: "holds" } });
  const { app, until } = world;
  const pull = await world.aPull();
  await world.admin.addsRules({ type: "merge_queue" });
  expect(await app.call("PUT ~/pulls/1/merge", {})).toMatchObject(refused(405, "merge queue"));
  const { details } = await app.ask("PUT ~/pulls/1/merge-async", { sha: pull.head.sha });
  await until(async () => (await app.ask(`GET ~/pulls/1/merge-async/${details.uuid}`)).status === "enqueued");
  expect(world.pull(pull).merged).toBe(false);
  expect(await app.call("PUT ~/pulls/1/update-branch", {})).toMatchObject(refused(422, "queued for merging"));

  world.quirks.mergeQueue = "ejects";
  const removals =
    "timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) { nodes { ... on RemovedFromMergeQueueEvent { reason } } }";
  const removal = async () =>
    (await app.graphql(inRepository(world.repo, `pullRequest(number: 1) { ${removals} }`))).data.repository.pullRequest
      .timelineItems.nodes[0];
  expect(await until(removal)).toEqual({ reason: "failed_checks" });
  world.quirks.mergeQueue = "merges";
  await app.graphql(
    `mutation { enqueuePullRequest(input: { pullRequestId: "${pull.node_id}" }) { mergeQueueEntry { state } } }`,
  );
  await until(() => world.pull(pull).merged);
});
