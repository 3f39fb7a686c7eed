import type { Clock } from "../state/clock.ts";
import { ApiError } from "../state/errors.ts";
import type { Actor } from "../state/model.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";

export const GITHUB_LIMITS = {
  callsPerHour: 5000,
  jobCallsPerHour: 1000,
  concurrent: 100,
  pointsPerMinute: 900,
  writesPerMinute: 80,
  writesPerHour: 500,
};

export class RateLimited extends ApiError {
  readonly kind: "primary" | "secondary";

  constructor(kind: RateLimited["kind"], message: string, headers = {}) {
    super(403, message, {}, headers);
    this.kind = kind;
  }
}

/** Tokens of one installation share their limits, and so do the jobs of one repository. */
const holderOf = ({ kind, account, owner, repositories }: Actor) =>
  `${account.login} ${owner ?? ""} ${kind === "actions" ? repositories : ""}`;

/** Both kinds of limit. Every write is taken to create content, which is the harshest reading of GitHub's words. */
export class RateLimits {
  /** How many calls each kind of limit has refused. */
  readonly refused = { primary: 0, secondary: 0 };
  readonly #clock: Clock;
  readonly #limits: typeof GITHUB_LIMITS | undefined;
  readonly #windows = new Map<string, { used: number; resetAt: number }>();
  readonly #recent = new Map<string, { at: number; writes: boolean }[]>();

  /** With no limits, nothing is counted. */
  constructor(clock: Clock, limits?: typeof GITHUB_LIMITS) {
    this.#clock = clock;
    this.#limits = limits;
  }

  quota(actor: Actor, resource: string) {
    const { callsPerHour, jobCallsPerHour } = this.#limits ?? GITHUB_LIMITS;
    const limit = actor.kind === "actions" ? jobCallsPerHour : callsPerHour;
    const { used, resetAt } = this.#window(actor, resource);
    return { limit, used, remaining: limit - used, reset: Math.ceil(resetAt / 1000) };
  }

  headers(actor: Actor, resource: string) {
    const figures = Object.entries({ ...this.quota(actor, resource), resource });
    return Object.fromEntries(figures.map(([name, value]) => [`x-ratelimit-${name}`, String(value)]));
  }

  /** Throws when this call is one too many. */
  admit(actor: Actor, resource: string, writes: boolean, concurrent: number) {
    if (!this.#limits) return;
    if (this.quota(actor, resource).remaining <= 0) {
      this.refused.primary++;
      throw new RateLimited(
        "primary",
        `API rate limit exceeded for ${actor.app ? "installation" : "user"} ID ${actor.account.id}.`,
      );
    }
    const now = this.#clock.now();
    const calls = (this.#recent.get(holderOf(actor)) ?? []).filter(
      (call) => now - call.at < (call.writes ? HOUR : MINUTE),
    );
    const wait = this.#secondaryWait([...calls, { at: now, writes }], concurrent);
    this.#recent.set(holderOf(actor), wait ? calls : [...calls, { at: now, writes }]);
    if (!wait) return;
    this.refused.secondary++;
    throw new RateLimited("secondary", SECONDARY, { "retry-after": String(Math.ceil(wait / 1000)) });
  }

  /** Takes one call from the hour's quota. A 304 is not charged. */
  charge(actor: Actor, resource: string) {
    if (this.#limits) this.#window(actor, resource).used++;
  }

  #secondaryWait(calls: { at: number; writes: boolean }[], concurrent: number) {
    const [limits, { at: now, writes }] = [this.#limits, calls.at(-1)];
    const minute = calls.filter((call) => now - call.at < MINUTE);
    const [minuteWrites, hourWrites] = [minute, calls].map((some) => some.filter((call) => call.writes));
    if (writes && hourWrites.length > limits.writesPerHour) return hourWrites[0].at + HOUR - now;
    const points = minute.length + 4 * minuteWrites.length;
    const tooMany =
      concurrent > limits.concurrent || points > limits.pointsPerMinute || minuteWrites.length > limits.writesPerMinute;
    return tooMany ? MINUTE : 0;
  }

  #window(actor: Actor, resource: string) {
    const [key, now] = [`${holderOf(actor)} ${resource}`, this.#clock.now()];
    if (!(this.#windows.get(key)?.resetAt > now)) this.#windows.set(key, { used: 0, resetAt: now + HOUR });
    return this.#windows.get(key);
  }
}
