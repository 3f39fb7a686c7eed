import { isDeepStrictEqual } from "node:util";
import { BAD_DAY, mergeCrowd } from "../sandbox/crowd.ts";
import { startSandbox } from "../sandbox/sandbox.ts";

const DAYS = {
  "30% of webhooks lost, 30% repeated, 5% server errors, 10% lost replies": BAD_DAY,
  "every webhook lost": { dropWebhooks: 1 },
};

const inWords = ({ merged, agentRuns, commits, pullRequests }) =>
  `${merged} merged, ${agentRuns} agent runs, ${commits} commits, ${pullRequests} pull requests`;

/** Fifty tasks, ten of them red at first, through three replicas of the real App. Idle time is skipped. */
export default async () => {
  const figures = [];
  for (const [day, faults] of Object.entries(DAYS)) {
    const sandbox = await startSandbox({ replicas: 3, sweepSeconds: 60, skipsIdleTime: true, validate: false });
    try {
      sandbox.faults.set(faults);
      const { counted, expected } = await mergeCrowd(sandbox, { tasks: 50, hard: 10, patienceMs: 1_200_000 });
      const struck = Object.values(sandbox.faults.struck).reduce((sum, count) => sum + count, 0);
      figures.push({
        figure: `50 tasks on three replicas, ${day} (${struck} faults struck)`,
        value: inWords(counted),
        baseline: inWords(expected),
        target: "the same",
        met: isDeepStrictEqual(counted, expected),
      });
    } finally {
      await sandbox.close();
    }
  }
  return figures;
};
