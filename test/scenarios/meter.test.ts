import { expect, onTestFinished, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { ANSWER, aProvider, asks, KEY } from "../worker/meter/provider.ts";

test("an agent that never reports its cost is held to the task's budget, and its work is kept", async () => {
  const [sandbox, provider] = await Promise.all([startSandbox(), aProvider((reply) => reply.end(ANSWER))]);
  onTestFinished(() => (provider.close(), sandbox.close()));
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    secrets: { ANTHROPIC_API_KEY: KEY },
    env: { ANTHROPIC_BASE_URL: provider.url },
    settings: { budget: { task: 1 } },
    agent: `echo "$ANTHROPIC_API_KEY" > key.txt; ${asks(60)} && complete || exit 1`,
  });
  await world.maintainer.opensIssue("Think hard", { labels: ["ralph"] });

  expect(await world.reaches("blocked")).toMatchObject({ costUsd: 1.2, iteration: 1 });
  expect(provider.requests.map(({ headers }) => headers["x-api-key"])).toEqual(Array(4).fill(KEY));
  expect(world.file("key.txt", "ralph/issue-1")).toMatch(/^ralph-/);
});
