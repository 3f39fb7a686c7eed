import type { AddressInfo } from "node:net";
import { nameOf } from "../src/core/task/names.ts";
import { noteEndedRun } from "../src/github/actions/runner.ts";
import { leaveReceipt } from "../src/github/doctor.ts";
import { createHost, ownerOf } from "../src/github/host.ts";
import { NotYet, statusOf, errorMessage } from "../src/github/http/errors.ts";
import { ledgerIndexOf } from "../src/github/state/ledger-index.ts";
import { readConfig } from "./config.ts";
import { createInstallations } from "./installations.ts";
import { EVENTS } from "./manifest.ts";
import { createMetrics } from "./metrics.ts";
import { createProbot } from "./probot.ts";
import { receiptFor } from "./receipts.ts";
import { listen } from "./server.ts";
import { startSweeps } from "./sweeps.ts";
import { causeOf, type Delivery, endedWorkerRun, tasksToWake } from "./wakeups.ts";

export async function startApp(env: NodeJS.ProcessEnv) {
  const config = readConfig(env);
  const { probot, tokens } = await createProbot(config, env);
  const { log } = probot;
  const metrics = createMetrics();
  const installations = createInstallations(probot, tokens, {
    share: config.share,
    onReply: (kind, status) => metrics.requests.inc({ kind, status }),
  });

  const host = createHost({
    connectionOf: installations.of,
    leaseMs: config.leaseMs,
    sweepMs: config.sweepMs,
    staysUp: true,
    debug: ({ task, seq, transitions }) => log.debug({ task: nameOf(task), seq }, transitions.join(", ")),
    log({ task, effect, why }) {
      metrics.effects.inc({ effect });
      log.info({ task: nameOf(task), effect }, why);
    },
    onError(task, error, retryAt) {
      metrics.failures.inc();
      // Octokit's errors carry the whole request, with the task's text in it.
      const stack = error instanceof NotYet || statusOf(error) ? undefined : (error as Error).stack;
      const about = { task: nameOf(task), status: statusOf(error), retryAt: new Date(retryAt).toISOString(), stack };
      log[error instanceof NotYet ? "info" : "warn"](about, `${errorMessage(error)}. Ralph will try again.`);
    },
  });
  metrics.watch(host.queue, () => Math.min(...installations.all().map(([, { client }]) => client.quota.remaining)));

  probot.on([...EVENTS], async (context) => {
    const delivery = context as Delivery;
    const { repository, installation } = delivery.payload;
    if (!installation) return;
    const repo = repository.full_name;
    await installations.add(ownerOf(repo), installation.id);
    const known = installations.of(ownerOf(repo))?.repository(repo);
    const receipt = receiptFor(delivery);
    if (receipt && known) return leaveReceipt(known, receipt);
    const run = endedWorkerRun(delivery);
    if (run && known) noteEndedRun(known, run);
    const concerned = () =>
      tasksToWake(delivery, {
        self: installations.login(),
        tasks: () => (known ? ledgerIndexOf(known).all() : []),
        chores: () => (known ? host.choresOf(known) : []),
      });
    // It may be an echo of Ralph's own write.
    if (!installations.login() && delivery.payload.sender?.type === "Bot" && concerned().length > 0)
      await installations.learnLogin();
    const keys = concerned();
    metrics.webhooks.inc({ event: delivery.name, woke: String(keys.length > 0) });
    for (const key of new Set(keys)) host.hint({ repo, key }, causeOf(delivery, installations.login()));
  });

  const server = await listen(probot, metrics.registry, config);
  const { port } = server.address() as AddressInfo;
  log.info(`Ralph is listening on http://${config.host}:${port}${probot.webhookPath}`);
  const onSwept = () => metrics.sweptAt.setToCurrentTime();
  const sweeps = startSweeps({ installations, host, everyMs: config.sweepMs, log, onSwept });

  return {
    /** Takes no more work, and resolves when the passes that are running have ended. */
    async stop() {
      server.close();
      await Promise.all([sweeps.stop(), host.queue.stop()]);
      server.closeAllConnections();
    },
  };
}
