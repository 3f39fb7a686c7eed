import { afterAll, expect, test } from "vitest";
import { OLD } from "../sandbox/releases.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const command = 'for test in tests/*.sh; do sh "$test" || exit 1; done';
const files = { "answer.sh": "echo 41\n", "tests/runs.sh": "sh answer.sh\n" };
const fixesWith = (check: string) => `echo 'echo 42' > answer.sh; echo '${check}' > tests/answer.sh; complete`;
const HONEST = fixesWith('test "$(sh answer.sh)" = 42');

async function aLabelledIssue(agent: string, more = {}) {
  const settings = { proof: { command }, merge: { proven: true } };
  const world = aRepositoryWithRalph(sandbox, { ci: command, files, agent, settings, ...more });
  await world.maintainer.opensIssue("Fix the answer", { labels: ["ralph:automerge", "ralph"] });
  return world;
}

test.concurrent("honest work is proven, and merges after one builder run", async () => {
  const world = await aLabelledIssue(HONEST);

  expect(await world.reaches("merged")).toMatchObject({ proof: "proven", iteration: 1 });
  expect(world.agentRuns()).toHaveLength(1);
});

test.concurrent("work whose only test is `true` is sent back once, and stays open", async () => {
  const world = await aLabelledIssue(fixesWith("true"));

  expect(await world.reaches("ready")).toMatchObject({ proof: "unproven", iteration: 2, attempt: 1 });
  await world.settles();
  expect(world.pull()).toMatchObject({ state: "open", body: expect.stringContaining("`merge.proven`") });
  expect(world.agentRuns()).toHaveLength(2);
});

test.concurrent("with the first release's worker nothing is proven, and the task says how to upgrade", async () => {
  const world = await aLabelledIssue(HONEST, { action: OLD });

  expect(await world.reaches("ready")).toMatchObject({ proof: "inconclusive" });
  await world.settles();
  expect(world.pull()).toMatchObject({ state: "open", body: expect.stringContaining("ralph setup --force") });
  expect(world.workerRuns()).toHaveLength(1);
});
