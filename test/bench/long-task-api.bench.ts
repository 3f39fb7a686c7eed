// One task of 300 iterations through the real App and the real Action on the sandbox, counting requests to GitHub.
import { HOUR } from "../../src/core/time.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const ITERATIONS = 300;
const STRETCH = 30;
/** How many looks an iteration takes depends on how its webhooks happen to fall. */
const NOISE = 1.1;

export default async function () {
  const sandbox = await startSandbox({ validate: false });
  try {
    const world = aRepositoryWithRalph(sandbox, {
      agent: `echo $RALPH_ITERATION > step.txt; note "$(seq 800 | xargs)"; [ $RALPH_ITERATION -lt ${ITERATIONS} ] || complete`,
      ci: "true",
      settings: { maxIterations: ITERATIONS },
    });
    await world.maintainer.handsToRalph(await world.maintainer.opensIssue("Take many small steps"));
    await world.until(() => ["ready", "blocked"].includes(world.ledger()?.status), "the task to end", HOUR);

    const { status, iteration, reason } = world.ledger();
    const counted = world.requests().filter((request) => request.status !== 304);
    const dispatches = counted.flatMap(({ path }, index) => (path.endsWith("/dispatches") ? [index] : []));
    // The first iteration also opens the pull request, so it is left out.
    const [first, last] = [1, dispatches.length - 1 - STRETCH].map(
      (n) => (dispatches[n + STRETCH] - dispatches[n]) / STRETCH,
    );
    return [
      {
        figure: "ending",
        value: `${status} after ${iteration}, with a body of ${world.pull().body.length} characters. ${reason}`,
        baseline: "",
        target: `ready after ${ITERATIONS}`,
        met: status === "ready" && iteration === ITERATIONS,
      },
      {
        figure: `requests that count against the quota, for each of the last ${STRETCH} iterations`,
        value: last.toFixed(1),
        baseline: `${first.toFixed(1)} for the first ${STRETCH}`,
        ratio: (last / first).toFixed(2),
        target: `no more, within noise (${NOISE})`,
        met: last <= NOISE * first,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
