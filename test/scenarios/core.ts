import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const CI = `if grep -q broken answer.txt; then echo "Error: expected 42, got $(cat answer.txt)"; exit 1; fi`;
const BREAKS = `echo "broken $RALPH_ITERATION" > answer.txt; note "Tried guessing."; cost 0.25; complete`;
const MENDS = "echo 42 > answer.txt; cost 0.5; complete";

/** The stories that every host of the controller must tell alike, through the real bundles. */
export async function coreScenarios(mode: "app" | "actions") {
  const sandbox = await startSandbox({ mode });
  afterAll(() => sandbox.close());

  async function aLabelledIssue(options, labels = []) {
    const world = aRepositoryWithRalph(sandbox, options);
    await world.maintainer.opensIssue("Find the answer", {
      body: "It goes in answer.txt.",
      labels: [...labels, "ralph"],
    });
    return world;
  }

  test.concurrent("red then green ends ready at attempt 2, with CI's error in the second prompt", async () => {
    const world = await aLabelledIssue({ ci: CI, agent: [BREAKS, MENDS], settings: { review: { when: "each" } } });

    expect(await world.reaches("ready")).toMatchObject({
      version: 1,
      attempt: 2,
      maxAttempts: 3,
      iteration: 3,
      costUsd: 0.75,
    });
    const [first, second, review] = world.agentRuns();
    expect(first.prompt).toContain("It goes in answer.txt.");
    expect(second).toMatchObject({ role: "builder", attempt: 2 });
    expect(second.prompt).toContain("Error: expected 42, got broken 1");
    expect(second.prompt).toContain("Tried guessing.");
    expect(review.role).toBe("reviewer");
    expect(world.changedFiles()).toEqual(["answer.txt"]);
    expect(world.pull()).toMatchObject({ draft: false, state: "open" });
    expect(world.pull().body.match(/ralph:ledger/g)).toHaveLength(1);
  });

  test.concurrent("three reds end blocked after exactly three agent runs, and a retry goes on", async () => {
    const world = await aLabelledIssue({ ci: CI, agent: [BREAKS, BREAKS, BREAKS, MENDS] });

    const blocked = await world.reaches("blocked");
    await world.settles();
    expect(blocked).toMatchObject({ attempt: 3, iteration: 3 });
    expect(blocked.reason).toBe(
      "The work still failed after 3 attempts. CI failed: test. To go on, comment `/ralph retry`; to steer it, comment `/ralph <directions>`.",
    );
    expect(world.agentRuns()).toHaveLength(3);
    expect(world.pull().draft).toBe(true);
    expect(world.comments(world.pull()).at(-1).body).toContain("Error: expected 42, got broken 3");

    await world.maintainer.comments(world.pull(), "/ralph retry The answer is 42.");
    expect(await world.reaches("ready")).toMatchObject({ attempt: 1, iteration: 4, costUsd: 1.25 });
    expect(world.agentRuns()[3].prompt).toContain("The answer is 42.");
  });

  test.concurrent("ralph:automerge merges the verified commit, closes the issue and deletes the branch", async () => {
    const world = await aLabelledIssue({ ci: CI, agent: MENDS }, ["ralph:automerge"]);

    await world.reaches("merged");
    await world.until(() => !world.head("ralph/issue-1"));
    const verified = world.ciRuns().filter((run) => run.conclusion === "success");
    expect(verified.map((run) => run.suite.sha)).toContain(world.pull().head.sha);
    expect(world.file("answer.txt")).toBe("42\n");
    expect(world.issue().state).toBe("closed");
    const said = [...world.comments(), ...world.comments(world.pull())];
    expect(said.filter(({ body }) => body.includes("@writer"))).toHaveLength(1);
  });

  test.concurrent('"complete" with no change is never ready', async () => {
    const world = await aLabelledIssue({ ci: CI, agent: "complete", settings: { maxAttempts: 2 } });

    expect((await world.reaches("blocked")).reason).toContain("Nothing changed");
    expect(world.pull()).toBeUndefined();
  });

  test.concurrent("removing the label stops the task and cancels its run", async () => {
    const world = await aLabelledIssue({ ci: CI, agent: "hold forever" });
    await world.until(() => world.agentRuns().length);

    await world.maintainer.unlabels({ number: 1 }, "ralph");

    await world.reaches("stopped");
    await world.until(() => world.workerRuns()[0].conclusion === "cancelled");
    expect(world.agentRuns()).toHaveLength(1);
  });
}
