import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "../../core/time.ts";
import { headersOf, NotYet, says, statusOf } from "./errors.ts";

/** GitHub's secondary limits for one installation or token. A read is 1 point and a write 5. */
const LIMITS = [
  { span: MINUTE, most: 80, read: 0, write: 1 },
  { span: HOUR, most: 500, read: 0, write: 1 },
  { span: MINUTE, most: 900, read: 1, write: 5 },
];
const MARGIN = 0.95;
/** GitHub counts a request when it arrives, so a burst stays in its window longer than it seems to here. */
const ARRIVAL_MS = 10 * SECOND;
/** The part of each hourly allowance that is kept for tasks under way. */
const RESERVE = 0.2;
/** How GitHub words a limit whose status does not show it: inside GraphQL's 200, or as a 422 for new content. */
const LIMIT_MESSAGE = /(secondary|API) rate limit|submitted too quickly/i;
/** A limit that comes back this soon after a pause is the same limit. */
const SAME_LIMIT_MS = 5 * MINUTE;

type Headers = Record<string, string | number | undefined>;

/** What one installation or token may still ask of GitHub, and when. */
export class Quota {
  readonly #windows;
  #pausedUntil = 0;
  #backOffMs = MINUTE;
  #primary = { remaining: Infinity, limit: 0, resetAt: 0 };

  /** `share` is this process's part of the secondary limits; without one, nothing is paced. */
  constructor(share?: number) {
    this.#windows = (share ? LIMITS : []).map((limit) => ({
      ...limit,
      most: Math.max(limit.write, Math.floor(limit.most * MARGIN * (share ?? 1))),
      spent: [] as number[],
    }));
  }

  get remaining(): number {
    return this.#primary.remaining;
  }

  /** When work that needs this many calls can start and not stall half-way. New work leaves a reserve. */
  readyAt(calls: { reads: number; writes: number }, work: "under way" | "new"): number {
    const { remaining, limit, resetAt } = this.#primary;
    const reserve = work === "new" ? RESERVE : 0;
    const short = remaining < Math.min(calls.reads + calls.writes, limit / 2) + reserve * limit;
    return Math.max(this.#pausedUntil, short ? resetAt : 0, this.#roomAt(calls, reserve));
  }

  /** Waits for room for one request. Throws `NotYet` while GitHub has asked for a pause. */
  async spend(kind: "read" | "write"): Promise<void> {
    const calls = kind === "read" ? { reads: 1, writes: 0 } : { reads: 0, writes: 1 };
    for (let at = this.#roomAt(calls); at > Date.now(); at = this.#roomAt(calls)) await sleep(at - Date.now());
    if (this.#pausedUntil > Date.now()) throw this.#pause();
    for (const window of this.#windows) window.spent.push(...Array<number>(window[kind]).fill(Date.now()));
  }

  note(headers: Headers): void {
    const header = (name: string) => headers[`x-ratelimit-${name}`];
    if (header("remaining") === undefined || (header("resource") ?? "core") !== "core") return;
    const resetAt = Number(header("reset")) * SECOND || 0;
    this.#primary = { remaining: Number(header("remaining")), limit: Number(header("limit")) || 0, resetAt };
  }

  /** If the failure is a rate limit, pauses every request for as long as GitHub asks, and says until when. */
  limitIn(error: unknown): NotYet | undefined {
    const headers = headersOf(error);
    const spent = headers["x-ratelimit-remaining"] === "0";
    const after = Number(headers["retry-after"]) * SECOND;
    const status = statusOf(error);
    const forbidden = status === 403 && (spent || says(error, /rate limit|abuse/i));
    if (!(status === 429 || after > 0 || forbidden || says(error, LIMIT_MESSAGE))) return;
    const reset = spent ? Number(headers["x-ratelimit-reset"]) * SECOND - Date.now() : NaN;
    const wait = [after, reset + SECOND].find((ms) => !Number.isNaN(ms)) ?? this.#backOff();
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + Math.min(Math.max(wait, SECOND), HOUR));
    return this.#pause();
  }

  /** Where GitHub names no time it asks for a minute, and for exponentially more while the limit lasts. */
  #backOff(): number {
    const sincePause = Date.now() - this.#pausedUntil;
    // Requests that were already on their way fail together, and count as one.
    if (sincePause >= 0) this.#backOffMs = sincePause < SAME_LIMIT_MS ? 2 * this.#backOffMs : MINUTE;
    return this.#backOffMs;
  }

  #pause(): NotYet {
    const until = new Date(this.#pausedUntil).toISOString();
    return new NotYet(`GitHub's rate limit holds until ${until}.`, this.#pausedUntil);
  }

  #roomAt(calls: { reads: number; writes: number }, reserve = 0): number {
    const now = Date.now();
    const times = this.#windows.map(({ span, most, read, write, spent }) => {
      while ((spent[0] ?? now) <= now - span - ARRIVAL_MS) spent.shift();
      const cost = calls.reads * read + calls.writes * write;
      const wanted = Math.min(most, cost + (span === HOUR ? Math.floor(reserve * most) : 0));
      const mustExpire = spent[spent.length + wanted - most - 1];
      return cost && mustExpire !== undefined ? mustExpire + span + ARRIVAL_MS : 0;
    });
    return Math.max(0, ...times);
  }
}
