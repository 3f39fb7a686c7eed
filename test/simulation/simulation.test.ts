import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

test("the promises hold in 100 histories, which meet every fault and every ending", async () => {
  const { tally, violation } = await simulate({ runs: 100, seed: 1 });

  expect(violation, `Replay: npm run simulate -- --runs 1 --seed ${violation?.seed}`).toBeUndefined();
  const faults = ["crash", "error", "lostReply", "staleRead", "stall", "lostWakeUp", "repeatedWakeUp"];
  const overnight = ["dashboards", "scheduled tasks", "tasks of /ralph run", "adopted"];
  for (const name of [...faults, "ready", "merged", "blocked", "waiting", "stopped", "reverted", ...overnight]) {
    expect(tally[name], name).toBeGreaterThan(0);
  }
});

test.each([57867, 59079])("a replica that takes over does not repeat a comment under way (seed %i)", async (seed) => {
  expect((await simulate({ runs: 1, seed, plain: true })).violation).toBeUndefined();
});

test("tasks that are green alone and red together never turn the base red", async () => {
  const { tally, violation } = await simulate({ runs: 15, seed: 1, clashing: true });

  expect(violation, `Replay: npm run simulate -- --clashing --runs 1 --seed ${violation?.seed}`).toBeUndefined();
  expect(tally.merged).toBeGreaterThan(15);
});

test.each([
  ["whose label went while it was under way", 5325],
  ["that follows one whose check is flaky", 16207],
])("a merge %s is watched", async (_name, seed) => {
  expect((await simulate({ runs: 1, seed, plain: true })).violation).toBeUndefined();
});

test("a merge whose re-run passed is not reverted for a later commit's failure", async () => {
  expect((await simulate({ runs: 1, seed: 985, plain: true })).violation).toBeUndefined();
});

test("a control job does not open a second dashboard just after the last one died", async () => {
  expect((await simulate({ runs: 1, seed: 725 })).violation).toBeUndefined();
});

test("a retry in the instant of the merge does not reopen the issue that the merge closed", async () => {
  expect((await simulate({ runs: 1, seed: 24522 })).violation).toBeUndefined();
});
