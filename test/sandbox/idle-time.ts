import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "./sandbox.ts";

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
    const unchanged = calls === requests.length && deliveries === webhooks.deliveries.length;
    const answered = requests.at(-1)?.status !== 0 && webhooks.deliveries.slice(-20).every(isAnswered);
    if (!unchanged || !answered || runner.isBusy) continue;
    hub.clock.skip(STEP_MS);
    await controller.keepTime();
  }
}
