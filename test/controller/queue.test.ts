import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Queue } from "../../src/controller/queue.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const after = (ms) => vi.advanceTimersByTimeAsync(ms);
const takes = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, {}));
const fails = () => Promise.reject(new Error("502"));

/** A task's name is its group's letter and a number. */
function aQueue(run, options = {}) {
  const passes = [];
  const queue = new Queue({
    run: (task) => (passes.push({ name: task.repo + task.key, at: Date.now() }), run(task)),
    ...{ groupOf: ({ repo }) => repo, workOf: () => "new", progressOf: () => 0, readyAt: () => 0, onError() {} },
    ...{ concurrency: { total: 1, group: 1 }, ...options },
  });
  const wake = (...names) => names.forEach((name) => queue.wake({ repo: name[0], key: name.slice(1) }));
  return { queue, wake, order: () => passes.map(({ name }) => name), times: () => passes.map(({ at }) => at) };
}

test("wake-ups during a pass bring one more pass, after it", async () => {
  const { wake, times } = aQueue(takes(100), { concurrency: { total: 9, group: 9 } });
  wake("a1", "a1", "A1", "a1");
  await after(1000);

  expect(times()).toEqual([0, 101]);
});

test("a task is looked at when it asks to be, or sooner when it is woken", async () => {
  const { wake, times } = aQueue(async () => (Date.now() < 5000 ? { wakeAt: 5000 } : {}));
  wake("a1");
  await after(1000);
  wake("a1");
  await after(60_000);

  expect(times()).toEqual([0, 1000, 5001]);
});

test("a task that keeps failing is tried again at once, and then rarely, however often it is woken", async () => {
  const { wake, times } = aQueue(fails);
  for (let minute = 0; minute < 60; minute++) await (wake("a1"), after(60_000));

  expect(times()[1]).toBeLessThan(250);
  expect(times()).toHaveLength(13);
});

test("a failing pass that still made progress does not lengthen the back-off", async () => {
  const { wake, times } = aQueue(fails, { progressOf: () => times().length });
  wake("a1");
  await after(2100);

  expect(times()).toHaveLength(11);
});

test("an error that names a time is obeyed", async () => {
  const { wake, times } = aQueue(() => Promise.reject({ retryAt: 30_000 }));
  wake("a1");
  await after(30_100);

  expect(times()).toEqual([0, 30_001]);
});

test("a busy group does not starve another", async () => {
  const { wake, order } = aQueue(takes(10));
  wake("a1", "a2", "a3", "a4", "b1", "b2");
  await after(100);

  expect(order()).toEqual(["a1", "a2", "b1", "a3", "b2", "a4"]);
});

test("when quota is low, work under way goes on, other groups go on, and new work waits", async () => {
  const { wake, order, times } = aQueue(takes(0), {
    workOf: ({ key }) => (key === "2" ? "under way" : "new"),
    readyAt: (group, work) => (group === "a" && work === "new" ? 9000 : 0),
  });
  wake("a1", "a2", "b1");
  await after(10_000);

  expect(order()).toEqual(["a2", "b1", "a1"]);
  expect(times()[2]).toBe(9000);
});

test("it is idle once the only timers lie beyond the horizon", async () => {
  const { queue, wake } = aQueue(async () => ({ wakeAt: Date.now() < 500 ? 500 : 99_000 }));
  wake("a1");
  const idleAt = queue.idle(1000).then(() => Date.now());
  await after(2000);

  expect(await idleAt).toBe(501);
});

test("a stop lets the running pass end, and starts no other", async () => {
  const { queue, wake, order } = aQueue(takes(100));
  wake("a1", "a2");
  const stoppedAt = queue.stop().then(() => Date.now());
  await after(1000);

  expect([await stoppedAt, order(), vi.getTimerCount()]).toEqual([100, ["a1"], 0]);
});

test("a pass is told the most pressing cause since the last one began", async () => {
  const causes = [];
  const run = (_task, cause) => (
    causes.push(cause),
    takes(100)().then(() => (causes.length === 3 ? { wakeAt: 900 } : {}))
  );
  const { queue } = aQueue(undefined, { run });
  const wake = (...some) => some.forEach((cause) => queue.wake({ repo: "a", key: "1" }, cause));
  wake("event", "request", "event", "timer");
  await after(150);
  wake("event", "timer");
  await after(1000);

  expect(causes).toEqual(["event", "request", "event", "timer"]);
});
