import { groupBy } from "../../core/collections.ts";
import type { CiJob } from "../../core/ci-workflows/jobs.ts";
import type { ProposedGate } from "../stacks/stack.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import { planOf } from "./plan.ts";

/** The checks that only other entries of this job's matrix run. Those may have other versions, so each is in doubt. */
export function gatesOfOtherEntries(job: CiJob, environment: JobEnvironment, jobs: CiJob[]): ProposedGate[] {
  const entries = jobs.filter((one) => one !== job && one.workflow === job.workflow && one.id === job.id);
  const gates = entries.flatMap((entry) => {
    const skipped = entry.steps.filter((_, index) => job.steps[index]?.runs === false);
    return [
      ...planOf({ ...entry, steps: skipped }, environment).gates.filter(({ kind }) => kind !== "other"),
      // As in `run: npm run ${{ matrix.script }}`. The same tests with other flags would be no news.
      ...planOf(entry, environment).gates.filter(({ kind }) => kind === "lint"),
    ];
  });
  return [...groupBy(gates, ({ command }) => command).values()].map(([gate]) => ({
    ...gate,
    doubt: `runs only in another entry of the matrix of the job ${job.id}`,
  }));
}
