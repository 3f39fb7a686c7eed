import { expect, test } from "vitest";
import { admitOwn } from "../../../src/core/decide/intake/admit.ts";
import { outcomeOf } from "../../../src/core/schedule/outcome.ts";
import { aSettledTask } from "../../simulation/story.ts";

test("a task that has only just been taken on counts as running", () => {
  const request = { asker: "writer", origin: { loop: "a" }, mode: "implement", iterations: "until-complete" };

  expect(outcomeOf(admitOwn({ repo: "acme/app", key: "1" }, request, "one", 0), true, undefined).running).toBe(true);
});

test("research that hands over stays open between its merge and the record of it", async () => {
  const { latest } = (await aSettledTask({ research: true })).task;
  const isOpen = (handOver, pull) => outcomeOf({ ...latest, origin: { loop: "a", handOver } }, false, pull).open;

  expect([isOpen(true, "merged"), isOpen(true, "closed"), isOpen(undefined, "merged")]).toEqual([true, false, false]);
});
