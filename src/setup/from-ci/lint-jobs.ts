import { groupBy } from "../../core/collections.ts";
import type { ProposedGate } from "../stacks/stack.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import { type Plan, planOf } from "./plan.ts";
import { pickValues } from "./portable.ts";
import type { Candidate } from "./rank-jobs.ts";

/** What a plan installs, whatever the versions. */
const needsOf = ({ toolchain, setup, stepEnv }: Plan): string[] => [
  ...toolchain.map(({ uses, run, with: inputs = {} }) =>
    JSON.stringify([uses, run, pickValues(inputs, (name) => !/version|check-latest|prereleases/.test(name))]),
  ),
  ...setup,
  ...Object.keys(stepEnv),
];

/** Lint often has a job of its own. It makes a gate where the worker already has all that the job installs. */
export function lintGates(worker: Plan, environment: JobEnvironment, others: Candidate[]): ProposedGate[] {
  const lintJobs = others.filter(({ hasTests, isSpecial }) => !hasTests && !isSpecial).map(({ job }) => job);
  const gates = [...groupBy(lintJobs, ({ workflow, id }) => `${workflow.file} ${id}`).values()].flatMap(([job]) => {
    const plan = planOf(job, environment);
    const lint = plan.gates.filter(({ kind, command, doubt }) => kind === "lint" && !doubt && !command.includes("\n"));
    const isReady =
      needsOf(plan).every((need) => needsOf(worker).includes(need)) &&
      job.container?.image === environment.container?.image &&
      plan.gates.every(({ kind }) => kind !== "build");
    if (job.mayFail) return [];
    return isReady
      ? lint
      : lint.slice(0, 1).map((gate) => ({ ...gate, doubt: `needs what the job ${job.id} prepares` }));
  });
  const unique = [...groupBy(gates, ({ command }) => command).values()].map(([gate]) => gate);
  return unique.filter((gate) => !worker.gates.some(({ command }) => command === gate.command));
}
