import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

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
  ["choreLock", /two dashboards/, ({ night, replicas }) => night?.dashboard && replicas > 1],
  ["issueMarker", /two dashboards/, ({ night, faults }) => night?.dashboard && faults.lostReply > 0.1 && !faults.stall],
  ["lastOutcome", /two open runs/, ({ night }) => night?.loop === "prompt"],
  [
    "maxReady",
    /past `maxReady`/,
    ({ night, autoMerge, faults }) => night?.maxReady === 1 && night.loop && !autoMerge && !faults.stall,
  ],
  [
    "lastingRecords",
    /force-push renewed/,
    ({ night, ci, faults }) =>
      night?.bump?.forcePushes === 12 &&
      !night.bump.isLabelled &&
      !night.maxReady &&
      ci === "plain" &&
      !faults.lostWakeUp,
  ],
])("without the %s a promise is broken, and the seed replays it", async (safeguard, promise, only) => {
  const safeguards = { [safeguard]: false };
  const { violation } = await simulate({ runs: 5000, seed: 1, safeguards, only, plain: true });
  expect(violation.error.message).toMatch(promise);

  const replay = await simulate({ runs: 1, seed: violation.seed, safeguards, plain: true });
  expect(replay.violation.error.message).toBe(violation.error.message);
});

test.each(["oneAtATime", "baseClaim"])(
  "without %s, tasks that are green alone turn the base red",
  async (safeguard) => {
    // Once a revert is merged, a branch that took in the red base breaks another promise first.
    const only = ({ replicas, acts, onRevert }) => replicas > 1 && acts.length === 0 && onRevert.act !== "merge";
    const { violation } = await simulate({
      runs: 2000,
      seed: 1,
      clashing: true,
      plain: true,
      safeguards: { [safeguard]: false },
      only,
    });

    expect(violation.error.message).toBe("Ralph's merge turned a green base red.");
  },
);
