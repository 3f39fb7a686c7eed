// What a red iteration costs on the sandbox: calls, sequential round trips, and control jobs where there is no server.
import { writeFile } from "node:fs/promises";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

/** So long that the time between two calls tells whether one waited for the other. */
const LATENCY_MS = 600;
const ITERATIONS = 4;

/** The agent and CI each take long enough for Ralph to look at them while they run, as real ones do. */
const ALWAYS_RED = {
  ci: "sleep 3; ! test -e a.txt",
  agent: "sleep 3; echo $RALPH_ITERATION > a.txt; complete",
  settings: { maxAttempts: ITERATIONS },
};

const isDispatch = ({ path }) => path.endsWith("/dispatches");

async function onSandbox(options, measure) {
  const sandbox = await startSandbox({ validate: false, ...options });
  try {
    const world = aRepositoryWithRalph(sandbox, ALWAYS_RED);
    const issue = await world.maintainer.opensIssue("Write a.txt");
    await world.until(() => world.ciRuns().at(-1)?.status === "completed");
    return await measure(world, issue);
  } finally {
    await sandbox.close();
  }
}

/** From the second dispatch to the last, which leaves out the opening of the pull request. */
async function callsForEachIteration(world, issue) {
  await world.maintainer.handsToRalph(issue);
  await world.reaches("blocked", issue, 300_000);
  const all = world.sandbox.requests;
  const dispatches = all.flatMap((call, index) => (isDispatch(call) ? [index] : []));
  const calls = all.slice(dispatches[1], dispatches.at(-1));
  const each = (some) => some.length / (dispatches.length - 2);
  return {
    sent: each(calls),
    counted: each(calls.filter(({ status }) => status !== 304)),
    writes: each(calls.filter(({ writes }) => writes)),
  };
}

/** The longest chain of calls that each began after the one before had been answered, up to the next dispatch. */
async function roundTripsFrom(world, start) {
  const { requests, faults } = world.sandbox;
  await world.until(() => Date.now() - (requests.at(-1)?.time ?? 0) > 2000);
  faults.set({ latencyMs: LATENCY_MS });
  const from = requests.length;
  await start();
  const dispatch = await world.until(() => requests.slice(from).find(isDispatch));
  faults.set({});
  const calls = requests.slice(from, requests.indexOf(dispatch) + 1);
  const chain = calls.reduce(
    (times, { time }) => (time >= (times.at(-1) ?? 0) + LATENCY_MS ? [...times, time] : times),
    [],
  );
  return { trips: chain.length, calls: calls.length };
}

async function roundTrips({ sandbox }) {
  const world = aRepositoryWithRalph(sandbox, {
    agent: ALWAYS_RED.agent,
    ci: 'test ! -e a.txt || { until test -e "$GO"; do sleep 0.1; done; false; }',
    env: { GO: `${sandbox.hub.dir}/go` },
  });
  const issue = await world.maintainer.opensIssue("Write a.txt");
  // A restart's sweep leaves the App knowing the repository, as one that has been running would.
  await sandbox.controller.stop();
  await sandbox.controller.start();
  await world.until(() => world.requests().some(({ path }) => path.includes("matching-refs")));
  const label = await roundTripsFrom(world, () => world.maintainer.handsToRalph(issue));
  await world.until(() => world.pull() && world.ciRuns().length > 1);
  const red = await roundTripsFrom(world, () => writeFile(`${sandbox.hub.dir}/go`, ""));
  return { label, red };
}

async function controlJobs(world, issue) {
  await world.reader.comments(issue, "Any news?");
  await world.maintainer.labels(issue, "bug");
  world.maintainer.pushes("other", { "b.txt": "b" });
  await world.maintainer.opensPull("other");
  await world.settles();
  const unrelated = world.controlJobs().length;
  await world.maintainer.handsToRalph(issue);
  await world.reaches("blocked", issue, 300_000);
  await world.settles();
  const jobs = world.controlJobs().length - unrelated;
  const counted = world.sandbox.requests.filter(({ status }) => status !== 304).length;
  return { unrelated, jobs, callsForEachJob: Math.round(counted / jobs) };
}

export default async () => {
  const calls = await onSandbox({}, callsForEachIteration);
  const { label, red } = await onSandbox({}, roundTrips);
  const control = await onSandbox({ mode: "actions" }, controlJobs);
  const trips = (figure, { trips, calls }) => ({
    ...{ figure: `sequential round trips from ${figure}`, value: String(trips) },
    ...{ baseline: `${calls} calls in all`, target: "7 at most", met: trips <= 7 },
  });
  return [
    {
      figure: "calls that count against the quota, for each red iteration",
      value: `${calls.counted}, of which ${calls.writes} writes`,
      baseline: `${calls.sent} requests sent`,
      ...{ target: "35 at most, of which 12 writes", met: calls.counted <= 35 && calls.writes <= 12 },
    },
    trips("label to dispatch", label),
    trips("red CI to dispatch", red),
    {
      figure: "control jobs for each iteration, without a server",
      value: `${control.jobs / ITERATIONS} (${control.jobs} in all, of about ${control.callsForEachJob} counted calls each)`,
      ...{ baseline: "2, one when the agent ends and one when CI does", target: "3 at most" },
      met: control.jobs / ITERATIONS <= 3,
    },
    {
      figure: "control jobs for an unrelated issue, comment, label, push and pull request",
      ...{ value: String(control.unrelated), baseline: "", target: "none", met: control.unrelated === 0 },
    },
  ];
};
