import { MINUTE, SECOND } from "../time.ts";

/** A few changes show at once. After those, there is one rewrite in each interval. */
const BURST = 12;
const INTERVAL = 10 * MINUTE;
/** Changes that come together share a rewrite. */
const GAP = 5 * SECOND;

const STAMP = /\s*<!-- ralph:dashboard 1 (\d{1,15}) (\d{1,15}) -->\s*$/;

/**
 * What to do about a dashboard that should show `text`: nothing, wait, or write a body. The body ends with a stamp of
 * when it was written and when its rewrites are paid off, so all replicas keep to one rate without a record for each.
 */
export function rewriteOf(shown: string, text: string, now: number, { urgent }: { urgent: boolean }) {
  if (shown.replace(STAMP, "").replaceAll("\r\n", "\n") === text) return {};
  const [, writtenAt = 0, paidOffAt = 0] = (STAMP.exec(shown) ?? []).map(Number);
  const dueAt = Math.max(writtenAt + GAP, paidOffAt - (BURST - 1) * INTERVAL);
  // Anything later comes from an edited stamp.
  if (!urgent && now < dueAt && dueAt <= now + INTERVAL) return { wakeAt: dueAt };
  const paidOff = Math.min(Math.max(paidOffAt, now) + INTERVAL, now + BURST * INTERVAL);
  return { body: `${text}\n\n<!-- ralph:dashboard 1 ${now} ${paidOff} -->` };
}
