import { CronPattern } from "croner";
import type { Schedule } from "../../core/schedule/slots.ts";

/** Just after a day's budget starts anew. It makes up for lost events, at a minute a day. */
export const DAILY = "7 0 * * *";
/** As often as GitHub allows, and off the hour, when it drops the most. */
export const EVERY_FIVE_MINUTES = "3-58/5 * * * *";

/** Marks the entries that follow the settings. Any other is the user's own. */
export const FOR_A_LOOP = "# for a loop in the settings";

/** An entry of `on.schedule` that fires at each of a loop's times. Where GitHub cannot say the same, it fires more often. */
export function triggerFor({ cron, timezone }: Schedule, enterprise = false): { cron: string; timezone?: string } {
  const pattern = new CronPattern(cron.trim());
  const minutes = numbersIn(pattern.minute);
  const isDense = minutes.some((one) => minutes.some((other) => other !== one && (other - one + 60) % 60 < 5));
  const minute = isDense ? EVERY_FIVE_MINUTES.split(" ")[0] : minutes.join();
  // Enterprise Server knows no time zones.
  if (enterprise && timezone !== "UTC") return { cron: `${minute} * * * *` };

  const hasMovingDay = pattern.lastDayOfMonth || pattern.lastWeekday || pattern.nearestWeekdays.some(Boolean);
  const day = pattern.starDOM || hasMovingDay ? "*" : numbersIn(pattern.day, 1).join();
  const weekday = pattern.starDOW || hasMovingDay ? "*" : numbersIn(pattern.dayOfWeek).join();
  const fields = [minute, fieldOf(pattern.hour), day, fieldOf(pattern.month, 1), weekday];
  return { cron: fields.join(" "), ...(timezone !== "UTC" && { timezone }) };
}

const numbersIn = (flags: number[], first = 0) => flags.flatMap((flag, index) => (flag ? index + first : []));
const fieldOf = (flags: number[], first = 0) => (flags.every(Boolean) ? "*" : numbersIn(flags, first).join());
