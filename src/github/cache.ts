import { LRUCache } from "lru-cache";
import { HOUR, SECOND } from "../core/time.ts";

/** For all repositories together, counted as JSON. What was used longest ago goes first. */
const MAX_MEMORY_CHARACTERS = 48_000_000;

/** How long a read may fail to show a write. */
export const LAG_MS = 30 * SECOND;

export type Shelf = LRUCache<string, { value: unknown }>;

export const newShelf = (): Shelf =>
  new LRUCache({
    maxSize: MAX_MEMORY_CHARACTERS,
    // One huge result must not push out everything else.
    maxEntrySize: MAX_MEMORY_CHARACTERS / 4,
    perf: { now: () => Date.now() },
    ttlResolution: 0,
    sizeCalculation: (entry, key) => 200 + key.length + JSON.stringify(entry).length,
  });

/** What this process has read and written. All of it may be forgotten at any time, at the price of a call. */
export class Memory {
  readonly #shelf: Shelf;
  readonly #prefix: string;
  readonly #loading = new Map<string, Promise<unknown>>();

  constructor(shelf: Shelf, owner: string) {
    this.#shelf = shelf;
    this.#prefix = `${owner} `;
  }

  get<T>(key: string): T | undefined {
    return this.#shelf.get(this.#prefix + key)?.value as T | undefined;
  }

  set<T>(key: string, value: T, ttl?: number): T {
    this.#shelf.set(this.#prefix + key, { value }, { ttl });
    return value;
  }

  forget(key: string): void {
    this.#shelf.delete(this.#prefix + key);
  }

  /** Loads a value once, however many ask at the same time. With no `ttl` it must be one that never changes. */
  async keep<T>(key: string, load: () => Promise<T>, ttl?: number): Promise<T> {
    const kept = this.#shelf.get(this.#prefix + key);
    if (kept) return kept.value as T;
    const loading =
      this.#loading.get(key) ??
      load()
        .then((value) => this.set(key, value, ttl))
        .finally(() => this.#loading.delete(key));
    this.#loading.set(key, loading);
    return loading as Promise<T>;
  }

  /** When this was first noted in the past hour, which tells what lasts from what only lags. */
  firstNoted(key: string): number {
    return this.get<number>(key) ?? this.set(key, Date.now(), HOUR);
  }

  /** Notes a write, so that `corrected` can see through reads that lag behind it. */
  wrote<T>(key: string, was: T, now: T): void {
    const earlier = this.get<Written<T>>(`wrote ${key}`)?.was ?? [];
    this.set<Written<T>>(`wrote ${key}`, { was: [...earlier.slice(-3), was], now }, LAG_MS);
  }

  /** What was read, unless it is a value that Ralph has just replaced. Once a read has moved on, reads are believed. */
  corrected<T>(key: string, read: T): T {
    const written = this.get<Written<T>>(`wrote ${key}`);
    if (written?.was.includes(read) && read !== written.now) return written.now;
    if (written) this.forget(`wrote ${key}`);
    return read;
  }
}

interface Written<T> {
  was: T[];
  now: T;
}

/** A read that is made when first wanted, and then shared. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => (loading ??= load());
}
