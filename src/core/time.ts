export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** How long a read from GitHub may fail to show a write. */
export const LAG_MS = 30 * SECOND;

const UNITS = { d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: 1 };
const DURATION = /^(\d{1,9}(?:\.\d{1,3})?) ?(ms|s|m|h|d)$/i;

/** `30s`, `10m` or `2h` in milliseconds; NaN for anything else. */
export function parseDuration(text: string): number {
  const [, amount, unit] = DURATION.exec(text) ?? [];
  return unit ? Math.round(Number(amount) * UNITS[unit.toLowerCase() as keyof typeof UNITS]) : NaN;
}

/** The two largest units of a span of time, such as `1h 5m`. */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / SECOND);
  const parts = [`${Math.floor(seconds / 3600)}h`, `${Math.floor(seconds / 60) % 60}m`, `${seconds % 60}s`];
  const largest = seconds >= 3600 ? parts.slice(0, 2) : parts.slice(1);
  return largest.filter((part) => !part.startsWith("0")).join(" ") || "0s";
}

/** The UTC day, such as `2026-01-31`. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const startOfNextDay = (time: number): number => (Math.floor(time / DAY) + 1) * DAY;

export const formatTime = (time: number): string =>
  `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
