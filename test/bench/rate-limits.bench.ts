// Tasks that are labelled at once in one installation, under GitHub's limits. Idle time is skipped.
import { isDeepStrictEqual } from "node:util";
import { HOUR } from "../../src/core/time.ts";
import { mergeCrowd } from "../sandbox/crowd.ts";
import { GITHUB_LIMITS } from "../sandbox/http/rate-limits.ts";
import { startSandbox } from "../sandbox/sandbox.ts";

const TASKS = 100;

async function measure(name: string, merge: object) {
  const sandbox = await startSandbox({ rateLimits: true, skipsIdleTime: true, validate: false });
  try {
    const { clock } = sandbox.hub;
    const began = clock.now();
    const { counted, expected } = await mergeCrowd(sandbox, { tasks: TASKS, hard: 0, patienceMs: 1_800_000, merge });
    const hours = (clock.now() - began) / HOUR;
    const { primary, secondary } = sandbox.limits.refused;
    const writes = sandbox.requests.filter((call) => call.writes && !call.path.startsWith("/app/")).length / TASKS;
    return [
      {
        figure: `${TASKS} tasks, ${name}`,
        value: `${counted.merged} merged with ${counted.agentRuns} agent runs, in ${hours.toFixed(1)} hours`,
        baseline: `${TASKS} and ${TASKS}`,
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
        figure: "whole tasks an hour, from label to merge",
        value: `${Math.round(TASKS / hours)}, at ${writes.toFixed(1)} writes each`,
        baseline: `${Math.floor(GITHUB_LIMITS.writesPerHour / writes)} if every allowed write were used`,
        target: "within the limits",
        met: primary + secondary === 0,
      },
    ];
  } finally {
    await sandbox.close();
  }
}

export default async () => [
  ...(await measure("merged one at a time and watched", {})),
  ...(await measure("with neither", { oneAtATime: false, watch: false })),
];
