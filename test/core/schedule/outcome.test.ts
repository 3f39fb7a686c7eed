import { expect, test } from "vitest";
import { outcomeOf } from "../../../src/core/schedule/outcome.ts";
import { aSettledTask } from "../../simulation/story.ts";

test("research that hands over stays open between its merge and the record of it", async () => {
  const { latest } = (await aSettledTask({ research: true })).task;
  const isOpen = (handOver, pull) => outcomeOf({ ...latest, origin: { loop: "a", handOver } }, false, pull).open;

  expect([isOpen(true, "merged"), isOpen(true, "closed"), isOpen(undefined, "merged")]).toEqual([true, false, false]);
});
