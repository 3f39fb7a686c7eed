// Pins what the controller does in seeded histories, wording aside, while the rules are being restructured.
import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "./history.ts";
import { scripts } from "./script.ts";

/** Port calls by the names that they had when the pins were made. */
const OLD_NAMES = {
  tracker: "desk",
  "repo.merge": "repo.land",
  "repo.openPullRequest": "repo.propose",
  addTriggerLabel: "enlist",
  recentMerges: "usual",
};

test("300 histories have the effects that they had", async () => {
  const pins = [];
  for (let seed = 1; seed <= 300; seed++) {
    const hash = createHash("sha1");
    const trace = (line) =>
      hash.update(
        line
          .replace(/(, attempt \d+, at \w+):[^]*| is refused:[^]*/, "$1")
          .replace(
            /tracker|repo\.merge|repo\.openPullRequest|addTriggerLabel|recentMerges/g,
            (name) => OLD_NAMES[name],
          ),
      );
    await play(fc.sample(scripts, { seed, numRuns: 1, unbiased: true })[0], { trace });
    pins.push(`${seed} ${hash.digest("hex").slice(0, 12)}\n`);
  }
  await expect(pins.join("")).toMatchFileSnapshot("pins.txt");
});
