import { createHmac } from "node:crypto";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const [hosted, serverless] = await Promise.all([startSandbox(), startSandbox({ mode: "actions" })]);
afterAll(() => Promise.all([hosted.close(), serverless.close()]));

describe("the App", () => {
  const [replica] = hosted.controller.replicas;
  const get = (path) => fetch(`http://127.0.0.1:${replica.port}${path}`);

  function deliver(secret, payload) {
    const body = JSON.stringify(payload);
    const headers = {
      ...{ "content-type": "application/json", "x-github-event": "issues", "x-github-delivery": "1" },
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    return fetch(hosted.controller.webhookUrls[0], { method: "POST", headers, body });
  }

  test("makes no call for an unrelated webhook, refuses a forged one, and counts what it took", async () => {
    const world = aRepositoryWithRalph(hosted);
    await world.reader.opensIssue("A question");
    const { event } = await world.until(() =>
      world.deliveries().find(({ event, status }) => event.name === "issues" && status),
    );

    expect((await deliver("development", event.payload)).status).toBe(400);
    expect((await deliver(hosted.appEnv.WEBHOOK_SECRET, event.payload)).status).toBe(200);
    expect(await (await get("/metrics")).text()).toContain('ralph_webhooks_total{event="issues",woke="false"} 2');
    expect(world.requests().filter(({ path }) => path.includes("/issues/1"))).toEqual([]);
    expect([(await get("/healthz")).status, (await get("/other")).status]).toEqual([200, 404]);
  });

  test("gets a new token when its own is revoked", async () => {
    const world = aRepositoryWithRalph(hosted);
    const refused = async () => {
      const issue = world.reader.opensIssueFromTemplate("Not a writer's");
      return world.until(() => world.comments(issue)[0]);
    };
    await refused();
    for (const [token, { controller }] of hosted.hub.tokens) if (controller) hosted.hub.tokens.delete(token);

    expect((await refused()).user.type).toBe("Bot");
  });

  test("goes on when its first look at a task fails", async () => {
    const world = aRepositoryWithRalph(hosted, { quirks: { failures: [{ call: /issueOrPullRequest/, status: 403 }] } });
    const issue = world.reader.opensIssueFromTemplate("Not a writer's");
    await world.until(() => world.comments(issue)[0] || replica.child.exitCode !== null);

    expect(replica.child.exitCode).toBeNull();
    expect(world.quirks.failures).toEqual([]);
  });

  test("says on the issue when it may not keep its record, and pays for no agent", async () => {
    const world = aRepositoryWithRalph(hosted, {
      quirks: { failures: [{ call: /^POST .*git\/trees$/, status: 403 }] },
    });
    await world.maintainer.opensIssue("Write a file", { labels: ["ralph"] });

    expect((await world.until(() => world.comments()[0])).body).toMatch(/cannot go on[^]*Contents: write/);
    expect(world.agentRuns()).toEqual([]);
  });

  test("does not wake on its own writes, though it started before its first installation", async () => {
    const sandbox = await startSandbox({ sweepSeconds: 3600 });
    onTestFinished(() => sandbox.close());
    await vi.waitUntil(() => sandbox.requests.some(({ path }) => path.startsWith("/app/installations")), 60_000);
    const world = aRepositoryWithRalph(sandbox);
    const issue = world.reader.opensIssueFromTemplate("Not a writer's");
    await world.until(() => world.deliveries().some(({ event, status }) => event.name === "issue_comment" && status));

    const metrics = await fetch(`http://127.0.0.1:${sandbox.controller.replicas[0].port}/metrics`);
    expect(world.comments(issue)).toHaveLength(1);
    expect(await metrics.text()).toContain('ralph_webhooks_total{event="issue_comment",woke="false"} 1');
  });

  test("ends cleanly on SIGTERM, having logged only JSON", async () => {
    await hosted.controller.stop("SIGTERM");

    expect(replica.child.exitCode).toBe(0);
    expect(hosted.controller.log.filter((line) => !line.startsWith('{"level"'))).toEqual([]);
  });
});

describe("the control job", () => {
  test("with a fine-grained personal token reads checks and statuses with the job's own", async () => {
    const settings = { ci: { required: ["coverage"] } };
    const world = aRepositoryWithRalph(serverless, { ci: "true", controlToken: "pat", settings });
    await world.maintainer.opensIssue("Write a file", { labels: ["ralph"] });
    await world.ciService.postsStatus((await world.until(() => world.pull())).head.sha, "coverage", "success");

    await world.reaches("ready");
    expect(world.agentRuns()).toHaveLength(1);
  });

  test("with only the job's token fails, and says what is missing", async () => {
    const world = aRepositoryWithRalph(serverless, { controlToken: "none" });
    await world.maintainer.opensIssue("Write a file", { labels: ["ralph"] });

    const job = await world.until(() => world.controlJobs().find(({ check }) => check.conclusion === "failure"));
    expect(job.log.join("\n")).toContain("needs a token of its own");
    expect(world.workerRuns()).toEqual([]);
  });
});
