// What a task that is right the first time costs, from label to merge, with a reviewer and the default settings.
// With `TRACE=1`, each counted call is printed too.
import { BAD_DAY, mergeCrowd } from "../sandbox/crowd.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { ensureLabel } from "../sandbox/state/issues.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { HOUR } from "../../src/core/time.ts";
import { CONTROL_FILE } from "../../src/setup/workflows/common.ts";

/** The agents and CI each take long enough for Ralph to look at them while they run, as real ones do. */
const TASK = {
  ci: "sleep 3",
  agent: "sleep 3; echo done > done.txt; complete",
  reviewer: `sleep 3; echo '{"approve": true, "findings": []}'`,
  settings: { ci: { settle: "30s" }, review: { when: "each" }, autoMerge: true },
};
const CROWD = 12;

const counted = (calls) => calls.filter(({ status }) => status !== 304);

async function onSandbox(options, measure) {
  const sandbox = await startSandbox({ validate: false, skipsIdleTime: true, ...options });
  return measure(sandbox).finally(() => sandbox.close());
}

async function oneTask(sandbox) {
  const world = aRepositoryWithRalph(sandbox, TASK);
  // `ralph setup` makes the labels. Without it, the first task to need one does.
  ensureLabel(world.repo, "ralph:running");
  const issue = await world.maintainer.opensIssue("Write done.txt");
  await world.until(() => world.ciRuns().at(-1)?.status === "completed");
  // An App that has been running has swept the repository.
  if (sandbox.mode === "app")
    await world.until(() => world.requests().some(({ path }) => path.includes("matching-refs")));
  await world.settles();
  const controlRuns = () => world.repo.runs.filter(({ workflow }) => workflow.path === CONTROL_FILE);
  const [from, runsBefore] = [sandbox.requests.length, controlRuns().length];
  await world.maintainer.handsToRalph(issue);
  await world.reaches("merged", issue, 300_000);
  // The last thing that Ralph does, once CI has passed on the merge, is to delete all records but one.
  const isOver = () => [...world.repo.git.refs.keys()].filter((ref) => ref.startsWith("refs/ralph/")).length === 1;
  // Without a server a pass on the base starts no job, so that waits for the timer.
  await world.until(() => !world.head(`ralph/issue-${issue.number}`) && (sandbox.mode === "actions" || isOver()));
  await world.settles();
  const calls = counted(sandbox.requests.slice(from));
  const runs = controlRuns().slice(runsBefore);
  const until = sandbox.requests.length;
  if (sandbox.mode === "actions") await world.passesTime(HOUR);
  const later = {
    calls: counted(sandbox.requests.slice(until)).length,
    runs: controlRuns().length - runsBefore - runs.length,
  };
  if (process.env.TRACE) {
    for (const { method, path, status } of calls)
      console.log(method, status, path.replace(/^\/repos\/[^/]+\/[^/]+/, ""));
    for (const { event, payload, conclusion } of runs) console.log(event, payload.action, conclusion);
  }
  const writes = calls.filter(({ method, path }) => method !== "GET" && path.startsWith("/repos/"));
  return { calls: calls.length, writes: writes.length, runs: runs.length, later, isOver: isOver() };
}

async function crowdUnderFaults(sandbox) {
  sandbox.faults.set(BAD_DAY);
  const { world, counted: done } = await mergeCrowd(sandbox, { tasks: CROWD, hard: CROWD, patienceMs: 1_200_000 });
  const calls = counted(sandbox.requests);
  return { ...done, workerRuns: world.workerRuns().length, calls: Math.round(calls.length / CROWD) };
}

const row = (figure: string, value: number, target: number, first: number) => ({
  ...{ figure, value: String(value), baseline: `${first} in the first release` },
  ...{ target: `${target} at most`, met: value <= target },
});

export default async () => {
  const app = await onSandbox({}, oneTask);
  const actions = await onSandbox({ mode: "actions" }, oneTask);
  const crowd = await onSandbox({ replicas: 3 }, crowdUnderFaults);
  return [
    row("calls, with the App", app.calls, 80, 107),
    row("REST writes among them", app.writes, 28, 36),
    row("calls, without a server", actions.calls, 150, 249),
    row("control runs, skipped ones included", actions.runs, 8, 13),
    {
      figure: "after the merge, until the timer has ended the watch and switched itself off",
      ...{ value: `${actions.later.calls} calls in ${actions.later.runs} control runs`, met: actions.isOver },
    },
    row(`under faults on three replicas: worker runs for ${crowd.agentRuns} iterations`, crowd.workerRuns, 30, 66),
    row(`the same: calls for each of ${crowd.merged} merged tasks`, crowd.calls, 220, 450),
  ];
};
