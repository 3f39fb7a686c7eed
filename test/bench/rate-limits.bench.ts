import { isDeepStrictEqual } from "node:util";
import { mergeCrowd } from "../sandbox/crowd.ts";
import { GITHUB_LIMITS } from "../sandbox/http/rate-limits.ts";
import { startSandbox } from "../sandbox/sandbox.ts";

const HOUR = 3_600_000;

/** A hundred tasks labelled at once in one installation, under GitHub's limits. Idle time is skipped. */
export default async () => {
  const sandbox = await startSandbox({ rateLimits: true, skipsIdleTime: true, validate: false });
  try {
    const { clock } = sandbox.hub;
    const began = clock.now();
    const { counted, expected } = await mergeCrowd(sandbox, { tasks: 100, hard: 0, patienceMs: 1_800_000 });
    const hours = (clock.now() - began) / HOUR;
    const { primary, secondary } = sandbox.limits.refused;
    const writes =
      sandbox.requests.filter((call) => call.writes && !call.path.startsWith("/app/")).length / counted.agentRuns;
    return [
      {
        figure: "100 tasks labelled at once",
        value: `${counted.merged} merged with ${counted.agentRuns} agent runs, in ${hours.toFixed(1)} hours`,
        baseline: "100 and 100",
        target: "the same",
        met: isDeepStrictEqual(counted, expected),
      },
      {
        figure: "calls refused by a rate limit",
        value: `${secondary} secondary, ${primary} primary`,
        baseline: `${sandbox.requests.length} calls`,
        target: "no secondary",
        met: secondary === 0,
      },
      {
        figure: "iterations an hour for one installation, each a whole task from label to merge",
        value: `${Math.round(counted.agentRuns / hours)}, at ${writes.toFixed(1)} writes each`,
        baseline: `${Math.floor(GITHUB_LIMITS.writesPerHour / writes)} if every allowed write were used`,
        target: "within the limits",
        met: primary + secondary === 0,
      },
    ];
  } finally {
    await sandbox.close();
  }
};
