import { describe, expect, test } from "vitest";
import { aGate } from "./orders.ts";
import { aRepository, filesOf } from "./repository.ts";

describe("a `setup` that fails on the branch", () => {
  const setup = "cmp -s manifest lock || { echo 'Error: stale lock'; false; }";
  function aStaleLock() {
    const repo = aRepository({ manifest: "1\n", lock: "1\n" });
    const commit = repo.sh("echo 2 > manifest; git commit -qam work; git rev-parse HEAD");
    return { repo, order: { commit, base: repo.commit, setup, gates: [aGate("true")] } };
  }

  test("and passes on the base is shown to the agent, and runs again before the gates", async () => {
    const { repo, order } = aStaleLock();
    const result = await repo.run("cat; cp manifest lock", order);

    expect(result.message).toMatch(/Setup passes on the base.*stale lock/s);
    expect(filesOf(result)).toEqual({ lock: "2\n" });
    expect(result.gates).toMatchObject([{ command: setup, passed: true }, { passed: true }]);
  });

  test("is a failed gate if the agent leaves it so", async () => {
    const { repo, order } = aStaleLock();

    expect((await repo.run("true", order)).gates).toMatchObject([{ command: setup, passed: false }]);
  });

  test("leaves a merge of the base under way", async () => {
    const { repo, order } = aStaleLock();
    const base = repo.sh(
      `git checkout -q ${repo.commit}; touch new; git add new; git commit -qm base; git rev-parse HEAD`,
    );
    const result = await repo.run("test -e new && cp manifest lock", { ...order, base, mergeWith: base });

    expect([result.failure, filesOf(result)]).toEqual([undefined, { manifest: "2\n", lock: "2\n" }]);
  });

  test.each([
    ["fails on the base too", { setup: "false" }],
    ["has no base to be tried on", { base: undefined }],
  ])("and %s needs a person", async (_name, more) => {
    const { repo, order } = aStaleLock();

    expect(await repo.run("touch ran", { ...order, ...more })).toMatchObject({
      changes: [],
      failure: { kind: "setup" },
    });
  });
});

describe("a gate that fails at the baseline", () => {
  const gates = [aGate(`echo "Error: no database at $(date +%T) (pid $$)"; cat errors; false`), aGate("true")];
  const aRun = (script, order) => aRepository({ errors: "" }).run(script, { gates, ...order });

  test("is marked when it fails in the same way, also in a later run, and the next gate runs", async () => {
    const first = await aRun("touch x", { baseline: true, baselineFailures: [] });
    const later = await aRun("touch y", { baselineFailures: first.baselineFailures });

    for (const { gates } of [first, later]) expect(gates).toMatchObject([{ asAtBaseline: true }, { passed: true }]);
  });

  test.each([
    ["fails in a new way", "echo 'TypeError: x is not a function' > errors", []],
    ["is for a controller that did not ask", "touch x", undefined],
  ])("is not when it %s", async (_name, script, baselineFailures) => {
    const result = await aRun(script, { baseline: true, baselineFailures });

    expect(result.gates).toEqual([{ command: gates[0].command, passed: false, output: expect.any(String) }]);
    expect(result.baselineFailures?.length).toBe(baselineFailures && 1);
  });
});
