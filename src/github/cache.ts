import { LRUCache } from "lru-cache";
import { LAG_MS } from "../core/time.ts";

/** For all caches of all repositories together, counted as JSON. */
const MAX_CHARACTERS = 48_000_000;

/** Values are wrapped, so that `undefined` can be cached. */
export type CacheStore = LRUCache<string, { value: unknown }, () => Promise<unknown>>;

/** The one bounded store behind every `Cache`. Any entry may be evicted at any time, at the price of an API call. */
export const createCacheStore = (): CacheStore =>
  new LRUCache({
    maxSize: MAX_CHARACTERS,
    // One huge result must not evict everything else.
    maxEntrySize: MAX_CHARACTERS / 4,
    sizeCalculation: (entry, key) => 200 + key.length + JSON.stringify(entry).length,
    perf: { now: () => Date.now() },
    ttlResolution: 0,
    fetchMethod: async (_key, _stale, { context: load }) => ({ value: await load() }),
    // An entry that is evicted or replaced while it loads must still answer those who wait for it.
    ignoreFetchAbort: true,
  });

/** The part of a store that belongs to one repository or one client. */
export interface CacheScope {
  store: CacheStore;
  owner: string;
}

/** `void` is the key of a cache with one value for each scope. */
type CacheKey = string | number | (string | number)[] | void;

/** One kind of cached value, with its key and its lifetime. It holds nothing itself: entries live in a scope's store. */
export class Cache<Key extends CacheKey, Value> {
  static #count = 0;
  readonly #id = Cache.#count++;
  readonly #ttl?: number;

  /** Without a `ttl`, an entry stays until it is replaced or evicted. */
  constructor({ ttl }: { ttl?: number } = {}) {
    this.#ttl = ttl;
  }

  get(scope: CacheScope, key: Key): Value | undefined {
    return scope.store.get(this.#keyIn(scope, key))?.value as Value | undefined;
  }

  set(scope: CacheScope, key: Key, value: Value, ttl = this.#ttl): Value {
    scope.store.set(this.#keyIn(scope, key), { value }, { ttl });
    return value;
  }

  /** A load that is under way is left alone, so that the next caller shares it. */
  delete(scope: CacheScope, key: Key): void {
    if (scope.store.has(this.#keyIn(scope, key))) scope.store.delete(this.#keyIn(scope, key));
  }

  /** The cached value, or else the result of `load`, which runs once however many callers wait for it. */
  async fetch(scope: CacheScope, key: Key, load: () => Promise<Value>): Promise<Value> {
    return (await scope.store.forceFetch(this.#keyIn(scope, key), { context: load, ttl: this.#ttl })).value as Value;
  }

  #keyIn({ owner }: CacheScope, key: Key): string {
    return JSON.stringify([owner, this.#id, key]);
  }
}

/** Ralph's recent writes to one field, kept so that a read that lags behind them can be corrected. */
export class WriteCache<Key extends CacheKey, Value> extends Cache<Key, { replaced: Value[]; now: Value }> {
  constructor() {
    super({ ttl: LAG_MS });
  }

  record(scope: CacheScope, key: Key, { was, now }: { was: Value; now: Value }): void {
    const earlier = this.get(scope, key)?.replaced ?? [];
    this.set(scope, key, { replaced: [...earlier.slice(-3), was], now });
  }

  /** What was read, unless Ralph has just replaced that value. After one read that is up to date, reads are trusted. */
  correct(scope: CacheScope, key: Key, read: Value): Value {
    const write = this.get(scope, key);
    if (write?.replaced.includes(read) && read !== write.now) return write.now;
    this.delete(scope, key);
    return read;
  }
}

/** A read that is made when it is first needed, and then shared. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => (loading ??= load());
}
