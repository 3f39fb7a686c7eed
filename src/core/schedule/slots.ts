import { Cron } from "croner";
import { memoize } from "../collections.ts";
import type { Loop } from "../settings/settings.ts";
import { DAY, SECOND } from "../time.ts";

export type Schedule = Pick<Loop, "cron" | "timezone">;

const MAX_REST = 7 * DAY;
const MAX_SLOTS_RESTED = 63;

/** Croner runs a time that daylight saving skips when the clocks change, and one that it repeats only the first time. */
const cronOf = ({ cron, timezone }: Schedule) => new Cron(cron, { timezone });

/** The latest slot that is not after `now`. */
export function latestSlot(schedule: Schedule, now: number): number | undefined {
  const nextSecond = (Math.floor(now / SECOND) + 1) * SECOND;
  return cronOf(schedule).previousRuns(1, new Date(nextSecond))[0]?.getTime();
}

export function nextSlot(schedule: Schedule, after: number): number | undefined {
  return cronOf(schedule).nextRun(new Date(after))?.getTime();
}

/** When a loop may run again after `idle` idle runs in a row: it sits out 1, 3, 7… slots, but a week at most. */
export function endOfRest(schedule: Schedule, slot: number, idle: number): number {
  const slots = cronOf(schedule).nextRuns(Math.min(2 ** idle, MAX_SLOTS_RESTED + 1), new Date(slot));
  // An hour's slack keeps a weekly loop weekly when the clocks change.
  return slots.map((date) => date.getTime()).findLast((time) => time <= slot + MAX_REST + DAY / 24) ?? slot;
}

/** Making a format takes far longer than using it, and each look at the dashboard needs one. */
const formatIn = memoize(
  (timeZone: string) => new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" }),
);

/** The slot as the loop's own clock shows it, such as `2027-01-31 02:00`. */
export function localTime({ timezone }: Schedule, slot: number): string {
  return formatIn(timezone).format(slot);
}
