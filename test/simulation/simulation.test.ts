import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

test("the promises hold in 100 histories, which meet every fault and every ending", async () => {
  const { tally, violation } = await simulate({ runs: 100, seed: 1 });

  expect(violation, `Replay: npm run simulate -- --runs 1 --seed ${violation?.seed}`).toBeUndefined();
  const faults = ["crash", "error", "lostReply", "staleRead", "stall", "lostWakeUp", "repeatedWakeUp"];
  for (const name of [...faults, "ready", "merged", "blocked", "waiting", "stopped", "reverted"]) {
    expect(tally[name], name).toBeGreaterThan(0);
  }
});

test.each([
  ["recordLock", /twice|The ledger is wrong/, ({ replicas, faults }) => replicas === 3 && faults.repeatedWakeUp > 0],
  [
    "revertBranch",
    /One revert at most/,
    ({ autoMerge, baseCheck, faults }) => autoMerge && baseCheck === "fails" && faults.staleRead > 0,
  ],
  ["nonceCheck", /paid for twice/, ({ replicas }) => replicas > 1],
  [
    "shaCheck",
    /No false done|turned a green base red/,
    ({ acts }) => acts.some(({ act, when }) => /^pushes/.test(act) && when === "repo.merge"),
  ],
])("without the %s a promise is broken, and the seed replays it", async (safeguard, promise, only) => {
  const safeguards = { [safeguard]: false };
  const { violation } = await simulate({ runs: 5000, seed: 1, safeguards, only });
  expect(violation.error.message).toMatch(promise);

  const replay = await simulate({ runs: 1, seed: violation.seed, safeguards });
  expect(replay.violation.error.message).toBe(violation.error.message);
});

test.each([57867, 59079])("a replica that takes over does not repeat a comment under way (seed %i)", async (seed) => {
  expect((await simulate({ runs: 1, seed })).violation).toBeUndefined();
});

test("tasks that are green alone and red together never turn the base red", async () => {
  const { tally, violation } = await simulate({ runs: 15, seed: 1, clashing: true });

  expect(violation, `Replay: npm run simulate -- --clashing --runs 1 --seed ${violation?.seed}`).toBeUndefined();
  expect(tally.merged).toBeGreaterThan(15);
});

test.each(["oneAtATime", "baseClaim"])("without %s they do", async (safeguard) => {
  const { violation } = await simulate({ runs: 500, seed: 1, clashing: true, safeguards: { [safeguard]: false } });

  expect(violation.error.message).toBe("Ralph's merge turned a green base red.");
});

test("a merge whose re-run passed is not reverted for a later commit's failure", async () => {
  expect((await simulate({ runs: 1, seed: 985 })).violation).toBeUndefined();
});
