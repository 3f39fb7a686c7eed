import { expect, test } from "vitest";
import { triggerFor } from "../../../src/setup/workflows/schedules.ts";

test.each([
  ["0 2 * * *", "0 2 * * *"],
  ["@weekly", "0 0 * * 0"],
  [" 15 9-11 * JAN,JUL MON-FRI ", "15 9,10,11 * 1,7 1,2,3,4,5"],
  ["*/20 3 1 * 7", "0,20,40 3 1 * 0"],
  ["* 3 * * *", "3-58/5 3 * * *"],
  ["1,58 * * * *", "3-58/5 * * * *"],
  ["0 2 L * MON", "0 2 * * *"],
  ["0 2 15W * *", "0 2 * * *"],
  ["0 2 * * FRI#2", "0 2 * * 5"],
])("a loop at %s is woken at %s, which GitHub can read", (cron, expected) => {
  expect(triggerFor({ cron, timezone: "UTC" })).toEqual({ cron: expected });
});

test("a time zone is passed on, except to Enterprise Server, which gets every hour", () => {
  const loop = { cron: "30 2 * * 1", timezone: "Europe/Berlin" };

  expect(triggerFor(loop)).toEqual(loop);
  expect(triggerFor(loop, true)).toEqual({ cron: "30 * * * *" });
});
