import { execa } from "execa";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GIT_ENV, NO_COMMIT } from "../git/store.ts";
import { aRepository, refused } from "./shared.ts";

const file = (path, content) => ({ path, mode: "100644", type: "blob", content });

async function commitOn(app, parents, ...entries) {
  const tree = await app.ask("POST ~/git/trees", { tree: entries });
  return (await app.ask("POST ~/git/commits", { message: "Work", tree: tree.sha, parents })).sha;
}

async function cloneOf({ sandbox, repo }, token?) {
  const cwd = join(sandbox.hub.dir, `clone-${sandbox.hub.nextId()}`);
  const env = { ...GIT_ENV, EMAIL: "writer@example.com", GIT_AUTHOR_NAME: "writer", GIT_COMMITTER_NAME: "writer" };
  await execa("git", ["clone", sandbox.cloneUrl(repo.fullName, token), cwd], { env, extendEnv: false });
  return async (script) => (await execa("sh", ["-ec", script], { cwd, env, extendEnv: false })).stdout;
}

test("custom refs hold real objects, can be fetched, make no noise and match by prefix", async () => {
  const world = aRepository();
  const { app, sandbox } = world;
  const events = [];
  sandbox.hub.on("event", ({ repo, name }) => repo === world.repo && events.push(name));
  const sha = await commitOn(app, [], file("order/task.md", "Do it"));
  for (const name of ["12/2", "12/10", "1/1"]) await app.ask("POST ~/git/refs", { ref: `refs/ralph/${name}`, sha });

  expect((await app.ask("GET /api/v3~/git/ref/ralph%2F12%2F2")).object.sha).toBe(sha);
  expect((await app.ask("GET ~/git/matching-refs/ralph/1")).map(({ ref }) => ref.slice(11))).toEqual([
    "1/1",
    "12/10",
    "12/2",
  ]);
  expect(await app.call("POST ~/git/refs", { ref: "refs/ralph/12", sha })).toMatchObject({ status: 422 });
  const shell = await cloneOf(world);
  expect(
    await shell(
      "git fetch -q origin refs/ralph/12/2; git fsck --strict --no-dangling; git show FETCH_HEAD:order/task.md",
    ),
  ).toBe("Do it");
  expect(await world.maintainer.call("DELETE ~/git/refs/ralph/12/2")).toMatchObject({ status: 204 });
  expect(events).toEqual([]);
});

test("a push moves the pull request, and needs the right to write", async () => {
  const world = aRepository();
  const pull = await world.aPull();
  const push = "git checkout -q topic; echo b > b.txt; git add .; git commit -qm More; git push -q; git rev-parse HEAD";

  await expect((await cloneOf(world, world.sandbox.tokens.read))(push)).rejects.toThrow("403");
  expect(await (await cloneOf(world))(push)).toBe(world.pull(pull).head.sha);
  expect(world.changedFiles(pull)).toEqual(["a.txt", "b.txt"]);
  await world.admin.protects({ approvals: 1 });
  await expect((await cloneOf(world))("git push origin origin/topic:main")).rejects.toThrow("through a pull request");
});

test("one creator of a ref wins, and only branches must move forward", async () => {
  const { app, head } = aRepository();
  const [next, unrelated] = [await commitOn(app, [head()], file("a", "1")), await commitOn(app, [], file("b", "2"))];
  const racers = await Promise.all(
    [1, 2, 3].map(() => app.call("POST ~/git/refs", { ref: "refs/ralph/1/1", sha: next })),
  );
  expect(racers.map(({ status }) => status).sort()).toEqual([201, 422, 422]);
  expect(await app.call("PATCH ~/git/refs/ralph/1/1", { sha: unrelated })).toMatchObject({ status: 200 });

  await app.ask("POST ~/git/refs", { ref: "refs/heads/x", sha: next });
  expect(await app.call("PATCH ~/git/refs/heads/x", { sha: unrelated })).toMatchObject(
    refused(422, "not a fast forward"),
  );
  await app.ask("PATCH ~/git/refs/heads/x", { sha: head(), force: true });
  expect(await app.call("PATCH ~/git/refs/heads/x", { sha: next })).toMatchObject({ status: 200 });
});

test("updateRefs compares before it swaps, and fails inside a 200", async () => {
  const { app, head, repo } = aRepository();
  const swap = () =>
    app.graphql("mutation($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }", {
      input: {
        repositoryId: `R_${repo.id}`,
        refUpdates: [{ name: "refs/heads/x", beforeOid: NO_COMMIT, afterOid: head() }],
      },
    });

  expect((await swap()).errors).toBeUndefined();
  expect((await swap()).errors[0].message).toContain("Something went wrong");
  expect(head("x")).toBe(head());
});

test("after a write, the controller may read old answers and miss a new ref", async () => {
  const { app, maintainer, quirks } = aRepository({ quirks: { lagMs: 600_000 } });
  const issue = await maintainer.opensIssue("Old");
  await app.ask("GET ~/issues/1");
  await maintainer.edits(issue, { title: "New" });
  maintainer.pushes("topic", { a: "1" });

  expect((await app.ask("GET ~/issues/1")).title).toBe("Old");
  expect(await app.call("GET ~/git/ref/heads/topic")).toMatchObject({ status: 404 });
  expect(await app.call("POST ~/pulls", { title: "T", head: "topic", base: "main" })).toMatchObject(
    refused(422, "No commits between"),
  );
  quirks.lagMs = 0;
  expect((await app.ask("GET ~/issues/1")).title).toBe("New");
});

test("GraphQL lags as REST does", async () => {
  const { app, maintainer, repo } = aRepository({ quirks: { lagMs: 600_000 } });
  const issue = await maintainer.opensIssue("Old");
  const query =
    "query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { issue(number: 1) { title } } }";
  const title = async () =>
    (await app.ask("POST /graphql", { query, variables: { owner: repo.owner.login, repo: repo.name } })).data.repository
      .issue.title;
  await title();
  await maintainer.edits(issue, { title: "New" });

  expect(await title()).toBe("Old");
});

test("trees keep bytes and modes, forget what a missing base leaves out, and refuse what GitHub does", async () => {
  const { app, head, bytes } = aRepository({ quirks: { pushProtection: /SECRET/ } });
  const content = Buffer.from([0xff, 0, 0xfe]);
  const blob = await app.ask("POST ~/git/blobs", { content: content.toString("base64"), encoding: "base64" });
  const sha = await commitOn(app, [head()], { path: "bin/é", mode: "100755", type: "blob", sha: blob.sha });
  const tree = (...entries) => app.call("POST ~/git/trees", { base_tree: head(), tree: entries });

  expect(bytes("bin/é", sha)).toEqual(content);
  expect((await app.ask(`GET ~/git/trees/${sha}?recursive=1`)).tree.map(({ path, mode }) => `${mode} ${path}`)).toEqual(
    ["040000 bin", "100755 bin/é"],
  );
  expect(await tree({ path: "absent", mode: "100644", sha: null })).toMatchObject(refused(422, "BadObjectState"));
  expect(await tree({ ...file("a", "1"), sha: blob.sha })).toMatchObject(refused(422, "Must supply either"));
  expect(await tree(...Array.from({ length: 201 }, (_, n) => file(`f${n}`, "x")))).toMatchObject(
    refused(422, "timed out"),
  );
  expect(await app.call("POST ~/git/blobs", { content: "a SECRET" })).toMatchObject(refused(422, "secret_scanning"));
});

test("workflow files are refused in trees, refs and merges, each by its own switch", async () => {
  const { app, maintainer, quirks, head, aPull } = aRepository();
  const path = ".github/workflows/x.yml";
  const tree = (content) => app.call("POST ~/git/trees", { base_tree: head(), tree: [file(path, content)] });
  await aPull();
  const sha = maintainer.pushes("main", { [path]: "name: x" });

  expect(await tree("name: y")).toMatchObject(refused(403, "not accessible by integration"));
  expect(await tree("name: x")).toMatchObject({ status: 201 });
  quirks.workflowRefusals = { trees: true, merges: true };
  expect(await tree("name: x")).toMatchObject({ status: 403 });
  expect(await app.call("PUT ~/pulls/1/update-branch", {})).toMatchObject(
    refused(403, "without `workflows` permission"),
  );
  maintainer.pushes("main", { [path]: "name: z" });
  expect(await app.call("POST ~/git/refs", { ref: "refs/ralph/1/1", sha })).toMatchObject({ status: 403 });
  quirks.workflowRefusals = { refs: false };
  expect(await app.call("POST ~/git/refs", { ref: "refs/ralph/1/1", sha })).toMatchObject({ status: 201 });
});

test("contents can be read, written and deleted, and a comparison shows patches and stops at 300 files", async () => {
  const { maintainer, head } = aRepository({ files: { "old.txt": "same\n" } });
  const base = head();
  const put = (sha?) => maintainer.call("PUT ~/contents/docs/a.md", { message: "Write", content: btoa("one\n"), sha });
  const { data } = await put();
  maintainer.pushes("main", { "old.txt": null, "new.txt": "same\n" });

  expect([(await put()).status, (await put(base)).status]).toEqual([422, 409]);
  expect(
    (await maintainer.call("GET ~/contents/docs/a.md", undefined, { accept: "application/vnd.github.raw" })).data,
  ).toBe("one\n");
  expect((await maintainer.ask(`GET ~/compare/${base}...main`)).files).toMatchObject([
    { filename: "docs/a.md", status: "added", patch: "@@ -0,0 +1 @@\n+one" },
    { filename: "new.txt", previous_filename: "old.txt", status: "renamed" },
  ]);
  await maintainer.ask("DELETE ~/contents/docs/a.md", { message: "Remove", sha: data.content.sha });
  expect(await maintainer.call("GET ~/contents/docs")).toMatchObject({ status: 404 });
  maintainer.pushes("main", Object.fromEntries(Array.from({ length: 301 }, (_, n) => [`f${n}`, "x"])));
  expect((await maintainer.ask(`GET ~/compare/${base}...main`)).files).toHaveLength(300);
});
