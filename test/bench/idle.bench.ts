import { formatDuration, HOUR, MINUTE } from "../../src/core/time.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { limitThenIdle } from "../scenarios/waiting.ts";

/** Without a server, on a clock that skips: a two-hour usage limit, and then 31 days with a ready pull request. */
export default async () => {
  const sandbox = await startSandbox({ mode: "actions", skipsIdleTime: true, validate: false });
  try {
    const { world, lateMs, limitMinutes, idleMinutes } = await limitThenIdle(sandbox, {
      limitMs: 2 * HOUR,
      idleDays: 31,
    });
    return [
      {
        figure: "From the end of a two-hour usage limit to the next run",
        value: `${formatDuration(lateMs)}, after ${limitMinutes} billed minutes of waiting`,
        target: "10m",
        met: lateMs >= 0 && lateMs <= 10 * MINUTE && world.ledger().status === "ready",
      },
      {
        figure: "Billed minutes in an idle month",
        value: idleMinutes,
        baseline: "744 with an hourly cron",
        target: "35",
        met: idleMinutes <= 35,
      },
    ];
  } finally {
    await sandbox.close();
  }
};
