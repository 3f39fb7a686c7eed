import { createHmac, sign } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { listen, readBody } from "../http/listen.ts";
import { aRepository, inOwnSandbox, job, refused } from "./shared.ts";

function jwtFor({ appEnv, hub }) {
  const parts = [{ alg: "RS256" }, { iss: appEnv.APP_ID, exp: hub.now() / 1000 + 500 }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${sign("sha256", Buffer.from(text), appEnv.PRIVATE_KEY).toString("base64url")}`;
}

test("a token has its own permissions, one installation and an hour to live, and only an App's commits are signed", () =>
  inOwnSandbox({}, async (sandbox) => {
    const { as, head, maintainer, repo } = aRepository({}, sandbox);
    const other = aRepository({}, sandbox);
    const asApp = as(jwtFor(sandbox));
    const { id } = await asApp.ask("GET ~/installation");
    const app = as((await asApp.ask(`POST /app/installations/${id}/access_tokens`)).token);
    const { tree } = await app.ask(`GET ~/git/commits/${head()}`);
    const verified = async (client) =>
      (await client.ask("POST ~/git/commits", { message: "M", tree: tree.sha })).verification.verified;

    expect(await asApp.ask("GET /app/installations")).toHaveLength(2);
    expect((await app.ask("GET /installation/repositories")).repositories).toMatchObject([{ id: repo.id }]);
    expect(await app.call(`GET /repos/${other.repo.fullName}`)).toMatchObject({ status: 404 });
    expect(await app.call(`POST ~/statuses/${head()}`, { state: "success" })).toMatchObject(
      refused(403, "not accessible by integration"),
    );
    expect([await verified(app), await verified(maintainer)]).toEqual([true, false]);
    sandbox.hub.clock.skip(3_601_000);
    expect(await app.call("GET ~")).toMatchObject(refused(401, "Bad credentials"));
  }));

test("a fine-grained personal token cannot read checks, nor statuses without that permission", () =>
  inOwnSandbox({ mode: "actions" }, async (sandbox) => {
    const { as, repo } = aRepository({ controlToken: "pat" }, sandbox);
    const pat = as(repo.secrets.RALPH_TOKEN);

    expect(await pat.call("GET ~/commits/main/check-runs")).toMatchObject(refused(403, "personal access token"));
    expect(await pat.call("GET ~/commits/main/status")).toMatchObject(refused(403, "personal access token"));
    expect(await pat.call("GET ~/actions/runs")).toMatchObject({ status: 200 });
  }));

test("Issues and Pull requests do not stand in for each other, and some calls take a second permission", async () => {
  const { app, as, aPull, maintainer, repo, sandbox } = aRepository();
  const only = (name) =>
    as(sandbox.hub.grantInstallation(repo.owner.login, { permissions: { [name]: "write" } }).token);
  await aPull();
  await maintainer.opensIssue("Task");
  const statuses = (client) =>
    Promise.all([1, 2].map(async (n) => (await client.call(`POST ~/issues/${n}/comments`, { body: "Hello" })).status));

  expect(await statuses(only("issues"))).toEqual([403, 201]);
  expect(await statuses(only("pull_requests"))).toEqual([201, 403]);
  expect(await only("pull_requests").call("GET ~/issues")).toMatchObject({ status: 403 });
  expect(await only("pull_requests").call("PUT ~/pulls/1/update-branch", {})).toMatchObject({ status: 403 });
  expect(await only("issues").ask("GET ~")).not.toHaveProperty("allow_squash_merge");
  expect(await app.call("POST ~/pulls/1/requested_reviewers", { team_reviewers: ["core"] })).toMatchObject({
    status: 422,
  });
});

test("a job's token has the permissions it asked for, and its writes start no workflow", async () => {
  const post = (path, body) =>
    `node -e 'fetch("\${{ github.api_url }}/repos/\${{ github.repository }}/${path}", { method: "POST", body: JSON.stringify(${body}), ` +
    `headers: { authorization: "token \${{ github.token }}" } }).then((reply) => console.log("${path}", reply.status))'`;
  const steps = job({ run: post("issues", '{ title: "Echo" }') }, { run: post("git/blobs", '{ content: "x" }') });
  const world = aRepository({
    workflows: { echo: { on: "issues", permissions: { issues: "write" }, jobs: { steps } } },
  });
  await world.maintainer.opensIssue("First");
  await world.runsEnd();

  expect(world.repo.runs).toHaveLength(1);
  expect(world.repo.runs[0].jobs[0].log.join("\n")).toMatch(/token \*\*\*[^]*issues 201[^]*git\/blobs 403/);
});

test("a write can take effect and still answer 502, for the controller only", () =>
  inOwnSandbox({}, async (sandbox) => {
    const world = aRepository({ workflows: { w: { on: "workflow_dispatch", jobs: {} } } }, sandbox);
    const { app, maintainer } = world;
    await maintainer.ask("POST /_sandbox/faults", { seed: 1, lostReplies: 1 });
    await maintainer.opensIssue("Task");
    maintainer.pushes("topic", { a: "1" });
    const writes = {
      "POST ~/git/refs": { ref: "refs/ralph/1/1", sha: world.head() },
      "POST ~/actions/workflows/w.yml/dispatches": { ref: "main" },
      "POST ~/pulls": { title: "T", head: "topic", base: "main" },
      "POST ~/issues/1/comments": { body: "Hello" },
      "PUT ~/pulls/2/merge": {},
    };
    for (const [line, body] of Object.entries(writes)) await app.call(line, body);

    expect((await maintainer.ask("GET /_sandbox/requests")).map(({ status }) => status)).toEqual([
      502, 502, 502, 502, 502,
    ]);
    expect([world.head("ralph/1/1"), world.repo.runs[0], world.comments()[0], world.file("a")].every(Boolean)).toBe(
      true,
    );
    await maintainer.ask("POST /_sandbox/faults", { serverErrors: 1 });
    expect(await app.call("POST ~/issues/1/comments", { body: "Again" })).toMatchObject({ status: 500 });
    expect(world.comments()).toHaveLength(1);
    expect(await maintainer.call("POST /_sandbox/faults", { dropWebhook: 1 })).toMatchObject(
      refused(400, "dropWebhook"),
    );
  }));

test("webhooks are signed, echo the App's own writes, and can be lost, repeated, reordered and sent again", async () => {
  const heard = [];
  const receiver = await listen(async (request, response) => {
    const body = await readBody(request);
    heard.push({ headers: request.headers, body, title: JSON.parse(String(body)).issue?.title });
    response.end();
  });
  onTestFinished(async () => void (await receiver.close()));
  await inOwnSandbox({ webhookUrl: receiver.origin }, async (sandbox) => {
    const { app, as, until } = aRepository({}, sandbox);
    const open = (title, faults) => (sandbox.faults.set(faults), app.ask("POST ~/issues", { title }));
    const titles = () => heard.map(({ title }) => title).filter(Boolean);
    await open("lost", { dropWebhooks: 1 });
    await open("late", { reorderWebhooks: 1 });
    expect(sandbox.faults.struck.reorderWebhooks).toBe(1);
    await open("twice", { duplicateWebhooks: 1 });
    await until(() => titles().length === 3);

    expect(titles().sort()).toEqual(["late", "twice", "twice"]);
    const { headers, body } = heard.at(-1);
    expect(headers["x-hub-signature-256"]).toBe(
      `sha256=${createHmac("sha256", sandbox.appEnv.WEBHOOK_SECRET).update(body).digest("hex")}`,
    );
    const lost = sandbox.webhooks.deliveries.find(({ status }) => status === 0);
    expect(lost.id).toBeGreaterThan(2 ** 53);
    await as(jwtFor(sandbox)).ask(`POST /app/hook/deliveries/${lost.id}/attempts`);
    expect((await until(() => heard.find(({ title }) => title === "lost"))).headers["x-github-delivery"]).toBe(
      lost.guid,
    );
  });
});

test("both rate limits refuse with their headers, and a 304 is free", () =>
  inOwnSandbox({ rateLimits: { callsPerHour: 6, writesPerMinute: 1 } }, async (sandbox) => {
    const { app } = aRepository({}, sandbox);
    const { headers } = await app.call("GET ~/issues");
    const again = await app.call("GET ~/issues", undefined, { "if-none-match": headers.get("etag") });
    expect([again.status, again.headers.get("x-ratelimit-remaining")]).toEqual([304, "5"]);

    await app.ask("POST ~/issues", { title: "One" });
    const second = await app.call("POST ~/issues", { title: "Two" });
    expect(second).toMatchObject(refused(403, "secondary rate limit"));
    sandbox.hub.clock.skip(Number(second.headers.get("retry-after")) * 1000);
    await app.ask("POST ~/issues", { title: "Two" });

    await Promise.all([app.ask("GET ~"), app.ask("GET ~")]);
    const spent = await app.call("GET ~");
    expect([spent.status, spent.headers.get("x-ratelimit-remaining"), spent.headers.get("retry-after")]).toEqual([
      403,
      "0",
      null,
    ]);
    expect(sandbox.limits.refused).toEqual({ primary: 1, secondary: 1 });
  }));

test("GraphQL has a quota of its own, and reports its limit inside a 200", () =>
  inOwnSandbox({ rateLimits: { callsPerHour: 1 } }, async (sandbox) => {
    const { app } = aRepository({}, sandbox);
    const ask = () => app.call("POST /graphql", { query: "{ viewer { login } }" });
    await ask();

    expect(await ask()).toMatchObject({ status: 200, data: { errors: [{ type: "RATE_LIMIT" }] } });
    expect(await app.call("GET ~")).toMatchObject({ status: 200 });
  }));
