import { expect, test } from "vitest";
import { needsTimer, nextMoveOf } from "../../../src/core/schedule/timer.ts";
import { DAY, HOUR } from "../../../src/core/time.ts";

const NOON = Date.parse("2027-01-15T12:00Z");

function aTask(status, { kind = "active", cause = undefined, stage = "building", ...more } = {}) {
  const lifecycle = { kind, cause: { kind: cause, status, reason: "" } };
  return { lifecycle, stage, runs: [], holds: [], updatedAt: NOON, ...more };
}
const heldFor = (ms) => aTask("waiting", { holds: [{ kind: "provider", since: NOON, until: NOON + ms }] } as object);
const isPending = (task, now = NOON) => needsTimer(nextMoveOf(task, now) ?? Infinity, task, now);

test("the timer runs for work, a merge queue and a hold, and not while a person must act", () => {
  const queued = aTask("ready", { stage: "ready", cause: "in-merge-queue" });
  const forPeople = [aTask("ready", { stage: "ready" }), aTask("waiting"), aTask("blocked", { kind: "blocked" })];

  expect([aTask("running"), queued, heldFor(2 * HOUR)].map((task) => isPending(task))).toEqual([true, true, true]);
  expect(forPeople.filter((task) => isPending(task))).toEqual([]);
});

test("a long hold is left to the daily job until its last day, and a short one across midnight is not", () => {
  expect([0, 2.5].map((days) => isPending(heldFor(3 * DAY), NOON + days * DAY))).toEqual([false, true]);
  expect(isPending(heldFor(13 * HOUR), NOON + 11 * HOUR)).toBe(true);
});

test("a task that has not moved for a day does not keep the timer on", () => {
  expect(isPending(aTask("running"), NOON + DAY + 1)).toBe(false);
});
