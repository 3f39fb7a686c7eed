import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Quota } from "../../../src/github/http/quota.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: 1_000_000 }));
afterEach(() => void vi.useRealTimers());

const ONE_WRITE = { reads: 0, writes: 1 };

async function writeFlatOut(quota, count) {
  const times = [];
  while (times.length < count) {
    vi.setSystemTime(Math.max(Date.now(), quota.readyAt(ONE_WRITE, "under way")));
    await quota.spend("write");
    times.push(Date.now());
  }
  return times;
}
const mostWithin = (times, span) =>
  Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + span).length));

test.each([
  [1, 76, 475],
  [1 / 2, 38, 237],
])("with a share of %d, at most %i writes go in any minute and %i in any hour", async (share, minute, hour) => {
  const times = await writeFlatOut(new Quota(share), 1000);

  expect([mostWithin(times, 60_000), mostWithin(times, 3_600_000)]).toEqual([minute, hour]);
});

test("without pacing, nothing waits", async () => {
  expect(new Set(await writeFlatOut(new Quota(), 1000)).size).toBe(1);
});

test("the last of the hour's writes are kept for work that is under way", async () => {
  const quota = new Quota(1);
  await writeFlatOut(quota, 400);

  expect(quota.readyAt(ONE_WRITE, "under way")).toBeLessThanOrEqual(Date.now());
  expect(quota.readyAt(ONE_WRITE, "new")).toBeGreaterThan(Date.now());
});

test("so are the last of the hour's calls", () => {
  const quota = new Quota();
  quota.note({ "x-ratelimit-remaining": "500", "x-ratelimit-limit": "5000", "x-ratelimit-reset": "2000" });

  expect([quota.readyAt(ONE_WRITE, "under way"), quota.readyAt(ONE_WRITE, "new")]).toEqual([0, 2_000_000]);
});

test("a burst that reaches GitHub late does not run into the next", async () => {
  const times = await writeFlatOut(new Quota(1), 200);
  const arrivals = times.map((sent) => (sent === times[0] ? sent + 9000 : sent));

  expect(mostWithin(arrivals, 60_000)).toBe(76);
});

test("a limit that names no time is waited for twice as long each time that it comes straight back", () => {
  const quota = new Quota();
  function minutesAfter(calmMs) {
    vi.setSystemTime(Math.max(Date.now(), quota.readyAt(ONE_WRITE, "new")) + calmMs);
    quota.limitIn({ status: 429 });
    return (quota.limitIn({ status: 429 }).retryAt - Date.now()) / 60_000;
  }

  expect([0, 0, 0, 0, 0, 0, 0, 600_000].map(minutesAfter)).toEqual([1, 2, 4, 8, 16, 32, 60, 1]);
});
