import { formatTime, MINUTE, SECOND } from "../time.ts";

/** So many rewrites may follow each other quickly. After those, there is one in each interval. */
const RATES = {
  /** What needs a person has changed, or a loop has, or something has merged. */
  news: { burst: 30, interval: 5 * MINUTE },
  progress: { burst: 6, interval: 30 * MINUTE },
};
/** Changes that come together share a rewrite. */
const GAP = 5 * SECOND;

const STAMP = /\s{0,4}As of [^\n]{20}\. <!-- ralph:dashboard 1 (\d{1,15}) (\d{1,15}) (\d{1,15}) -->\s*$/;

/**
 * What to do about a dashboard that should show `text`: nothing, wait, or write a body. The body ends with a stamp of
 * when it was written and when each rate is paid off, so all replicas keep to one rate without a record for each rewrite.
 */
export function rewriteOf(shown: string, text: string, kind: keyof typeof RATES | "command", now: number) {
  if (shown.replace(STAMP, "").replaceAll("\r\n", "\n") === text) return {};
  const [, writtenAt = 0, news = 0, progress = 0] = (STAMP.exec(shown) ?? []).map(Number);
  const paidOffAt = { news, progress };
  if (kind !== "command") {
    const { burst, interval } = RATES[kind];
    const dueAt = Math.max(writtenAt + GAP, paidOffAt[kind] - (burst - 1) * interval);
    // Anything later comes from an edited stamp.
    if (now < dueAt && dueAt <= now + interval) return { wakeAt: dueAt };
  }
  const times = (["news", "progress"] as const).map((rate) => {
    const { burst, interval } = RATES[rate];
    return Math.min(Math.max(paidOffAt[rate], now) + interval, now + burst * interval);
  });
  return { body: `${text}\n\nAs of ${formatTime(now)}. <!-- ralph:dashboard 1 ${now} ${times.join(" ")} -->` };
}
