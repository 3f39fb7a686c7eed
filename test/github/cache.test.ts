import { afterEach, expect, test, vi } from "vitest";
import { LAG_MS } from "../../src/core/time.ts";
import { Cache, createCacheStore, WriteCache } from "../../src/github/cache.ts";

afterEach(() => vi.useRealTimers());

const aScope = (store = createCacheStore(), owner = "acme/widget") => ({ store, owner });
const skipTime = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

test("caches and owners that share a store do not share entries", () => {
  const [scope, cache] = [aScope(), new Cache()];
  cache.set(scope, ["a b", "c"], 1);

  expect(cache.get(scope, ["a b", "c"])).toBe(1);
  expect(cache.get(scope, ["a", "b c"])).toBeUndefined();
  expect(new Cache().get(scope, ["a b", "c"])).toBeUndefined();
  expect(cache.get(aScope(scope.store, "acme/other"), ["a b", "c"])).toBeUndefined();
});

test("a value is loaded once in its lifetime, even when it is undefined", async () => {
  const [scope, cache, load] = [aScope(), new Cache({ ttl: 1000 }), vi.fn(async () => undefined)];
  await Promise.all([cache.fetch(scope, 1, load), cache.fetch(scope, 1, load)]);
  await cache.fetch(scope, 1, load);
  expect(load).toHaveBeenCalledTimes(1);

  skipTime(2000);
  await cache.fetch(scope, 1, load);
  expect(load).toHaveBeenCalledTimes(2);
});

test("a failed load is not cached", async () => {
  const [scope, cache] = [aScope(), new Cache()];

  await expect(cache.fetch(scope, 1, () => Promise.reject(new Error("502")))).rejects.toThrow("502");
  expect(await cache.fetch(scope, 1, async () => "loaded")).toBe("loaded");
});

test.each([
  ["replaced", (cache, scope) => cache.set(scope, 1, "set")],
  ["deleted", (cache, scope) => cache.delete(scope, 1)],
  ["evicted", (_, scope) => scope.store.clear()],
])("a load still answers when its entry is %s meanwhile", async (_, disturb) => {
  const [scope, cache] = [aScope(), new Cache()];
  const loading = cache.fetch(scope, 1, async () => "loaded");
  disturb(cache, scope);

  expect(await loading).toBe("loaded");
});

test("a value that is too large to cache is still returned", async () => {
  const [scope, cache, huge] = [aScope(), new Cache(), "x".repeat(13_000_000)];

  expect(await cache.fetch(scope, 1, async () => huge)).toHaveLength(huge.length);
  expect(cache.get(scope, 1)).toBeUndefined();
});

test("a lagging read is corrected until a read shows the write, or the lag is over", () => {
  const [scope, writes] = [aScope(), new WriteCache()];
  for (const key of [1, 2]) writes.record(scope, key, { was: "old", now: "new" });

  expect(["old", "new", "old"].map((read) => writes.correct(scope, 1, read))).toEqual(["new", "new", "old"]);
  skipTime(LAG_MS + 1000);
  expect(writes.correct(scope, 2, "old")).toBe("old");
});
