import { setTimeout as sleep } from "node:timers/promises";
import { Cron } from "croner";
import { scheduledWorkflows, triggersOf } from "./actions/workflows.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Repo } from "./state/model.ts";

const QUIET_MS = 25;
const STEP_MS = 5000;

/**
 * Skips the time in which nothing happens, so that leases, back-offs and hour-long limits pass in moments. Work still
 * takes as long as it really does, so a slow machine makes nothing time out.
 */
export async function skipIdleTime({ hub, runner, requests, webhooks, controller }: Sandbox, stopped: AbortSignal) {
  const isAnswered = ({ status }: { status?: number }) => status !== undefined;
  while (!stopped.aborted) {
    const [calls, deliveries] = [requests.length, webhooks.deliveries.length];
    await sleep(QUIET_MS);
    const nextTimerAt = await controller.keepTime();
    const unchanged = calls === requests.length && deliveries === webhooks.deliveries.length;
    const answered = requests.at(-1)?.status !== 0 && webhooks.deliveries.slice(-20).every(isAnswered);
    if (!unchanged || !answered || runner.isBusy) continue;
    // A skip ends at the next timer, so that timers fire as far apart as they were set.
    hub.clock.skip(Math.max(Math.min(STEP_MS, nextTimerAt - hub.now()), 0));
    await controller.keepTime();
  }
}

/** Skips from one cron's time to the next, and lets the runs that it starts end. A cron that is due during a run is dropped. */
export async function passTime({ hub, runner }: Sandbox, repo: Repo, ms: number, until = (): unknown => false) {
  const end = hub.now() + ms;
  const nextTime = ({ cron, timezone = "UTC" }) => Number(new Cron(cron, { timezone }).nextRun(new Date(hub.now())));
  for (await runner.idle(); !until() && hub.now() < end; await runner.idle()) {
    const crons = scheduledWorkflows(repo).map((workflow) => ({
      workflow,
      at: Math.min(...triggersOf(workflow).schedule.map(nextTime)),
    }));
    const next = Math.min(end, ...crons.map(({ at }) => at));
    hub.clock.skip(Math.max(next - hub.now(), 0));
    runner.fireSchedules(
      repo,
      crons.flatMap(({ workflow, at }) => (at === next ? workflow : [])),
    );
  }
}
