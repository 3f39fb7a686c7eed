import { expect, test } from "vitest";
import { endOfRest, latestSlot, localTime } from "../../../src/core/schedule/slots.ts";
import { backlogRoom, backlogShare } from "../../../src/core/schedule/loop-record.ts";
import { DAY, MINUTE } from "../../../src/core/time.ts";

test.each([
  ["30 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", ["2027-03-28 03:00", "2027-03-29 02:30"]],
  ["30 2 * * *", "Europe/Berlin", "2027-10-30T12:00Z", ["2027-10-31 02:30", "2027-11-01 02:30"]],
  ["30 1 * * *", "America/New_York", "2027-11-06T12:00Z", ["2027-11-07 01:30", "2027-11-08 01:30"]],
  ["0 0 * * *", "America/Santiago", "2027-09-04T12:00Z", ["2027-09-05 01:00", "2027-09-06 00:00"]],
  ["45 1 * * *", "Australia/Lord_Howe", "2027-04-03T00:00Z", ["2027-04-04 01:45", "2027-04-05 01:45"]],
])("%s in %s is due once a night while the clocks change after %s", (cron, timezone, from, nights) => {
  const schedule = { cron, timezone };
  const start = Date.parse(from);
  const seen = new Set<number>();
  for (let now = start; now < start + 2 * DAY; now += 25 * MINUTE) {
    const slot = latestSlot(schedule, now) ?? 0;
    expect(slot).toBeLessThanOrEqual(now);
    if (slot > start) seen.add(slot);
  }
  expect([...seen].map((slot) => localTime(schedule, slot))).toEqual(nights);
});

test("a slot is due from its first millisecond", () => {
  const [schedule, slot] = [{ cron: "0 2 * * *", timezone: "UTC" }, Date.parse("2027-01-05T02:00Z")];
  expect([latestSlot(schedule, slot - 1), latestSlot(schedule, slot)]).toEqual([slot - DAY, slot]);
});

test("rest grows with each idle run, up to a week", () => {
  const slot = Date.parse("2027-01-03T02:00Z");
  const days = (cron: string, idle: number) => (endOfRest({ cron, timezone: "UTC" }, slot, idle) - slot) / DAY;
  expect([1, 2, 3, 2000].map((idle) => days("0 2 * * *", idle))).toEqual([2, 4, 7, 7]);
  expect(days("0 2 * * 0", 3)).toBe(7);
});

test("a backlog's shares never pass its budget, nor get too small to use", () => {
  expect([1, 5, 1000, undefined].map(backlogRoom)).toEqual([1, 2, 10, 10]);
  expect([backlogShare(10, 3), backlogShare(0.005, 1), backlogShare(undefined, 3)]).toEqual([3.33, 0.005, undefined]);
});
