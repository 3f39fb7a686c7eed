// One App process with a thousand idle repositories, and with a thousand open tasks.
import { setTimeout as sleep } from "node:timers/promises";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const REPOSITORIES = 1000;
const PATIENCE_MS = 1_800_000;

async function onSandbox(options, measure) {
  const sandbox = await startSandbox({ validate: false, ...options });
  try {
    await sandbox.controller.stop();
    return await measure(sandbox);
  } finally {
    await sandbox.close();
  }
}

async function metric({ controller }, name: string) {
  const text = await (await fetch(`http://127.0.0.1:${controller.replicas[0].port}/metrics`)).text();
  return Number(new RegExp(`^${name} (.+)$`, "m").exec(text)[1]);
}

async function idleRepositories(sandbox) {
  for (let index = 0; index < REPOSITORIES; index++) {
    sandbox.addRepository({ name: `idle-${index}`, ralph: false, files: { "README.md": "# Idle\n" } });
  }
  const from = sandbox.requests.length;
  await sandbox.controller.start();
  // Each sweep of an installation begins with the first page of its repositories, and they never overlap.
  const starts = () => {
    const calls = sandbox.requests.slice(from).filter(({ path }) => !path.startsWith("/app"));
    const isListing = (index) => calls[index]?.path === "/installation/repositories";
    return { calls, at: calls.flatMap((_, index) => (isListing(index) && !isListing(index - 1) ? [index] : [])) };
  };
  for (const deadline = Date.now() + PATIENCE_MS; starts().at.length < 3 && Date.now() < deadline;) await sleep(1000);
  const { calls, at } = starts();
  const [cold, warm] = [calls.slice(at[0], at[1]), calls.slice(at[1], at[2])];
  const counted = (some) => some.filter(({ status }) => status !== 304).length;
  return { cold: counted(cold), warm: counted(warm), sent: warm.length };
}

/** All in one repository, and each with a run in flight. */
const openTasks = (count: number) => async (sandbox) => {
  const world = aRepositoryWithRalph(sandbox, {
    agent: "sleep 3600",
    settings: { maxRunning: count, budget: { day: 100_000 } },
  });
  const issues = [];
  while (issues.length < count) issues.push(world.maintainer.opensIssueFromTemplate(`Task ${issues.length}`));
  await world.until(() => world.deliveries().every(({ status }) => status !== undefined));
  const from = sandbox.requests.length;
  await sandbox.controller.start();
  const startUp = await metric(sandbox, "process_cpu_seconds_total");
  let bytes = 0;
  for (const issue of issues) {
    await world.reaches("running", issue, PATIENCE_MS);
    if (issue.number % 20 === 0) bytes = Math.max(bytes, await metric(sandbox, "process_resident_memory_bytes"));
  }
  const seconds = (await metric(sandbox, "process_cpu_seconds_total")) - startUp;
  return { seconds, megabytes: Math.round(bytes / 1e6), calls: sandbox.requests.length - from };
};

export default async () => {
  const sweep = await onSandbox({ sweepSeconds: 2 }, idleRepositories);
  // With one sweep only, or a slower run would also be one with more sweeps.
  const oneSweep = { sweepSeconds: 86_400 };
  const [few, many] = [await onSandbox(oneSweep, openTasks(100)), await onSandbox(oneSweep, openTasks(1000))];
  const growth = (figure, key, unit) => ({
    figure: `${figure} for 1,000 open tasks`,
    ...{ value: `${many[key].toFixed()}${unit}`, baseline: `${few[key].toFixed()}${unit} for 100` },
    ...{
      ratio: (many[key] / few[key]).toFixed(1),
      target: "about 10, and 12 at most",
      met: many[key] / few[key] <= 12,
    },
  });
  return [
    {
      figure: "quota used by a warm sweep of 1,000 idle repositories",
      ...{ value: `${sweep.warm} of ${sweep.sent} requests`, baseline: `${sweep.cold} for the first sweep` },
      ...{ target: "none", met: sweep.warm === 0 && sweep.sent >= REPOSITORIES },
    },
    {
      figure: "memory with 1,000 open tasks",
      ...{ value: `${many.megabytes} MB`, baseline: `${few.megabytes} MB with 100` },
      ...{ target: "under 300 MB", met: many.megabytes < 300 },
    },
    growth("the App's processor time", "seconds", " s"),
    growth("requests", "calls", ""),
  ];
};
