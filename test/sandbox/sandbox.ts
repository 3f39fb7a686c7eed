import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Runner } from "./actions/runner.ts";
import { Controller } from "./controller.ts";
import { Api } from "./http/api.ts";
import { Faults } from "./http/faults.ts";
import { frontDoor } from "./http/front-door.ts";
import { listen } from "./http/listen.ts";
import { GITHUB_LIMITS, RateLimits } from "./http/rate-limits.ts";
import { startStorage } from "./http/storage.ts";
import { Webhooks } from "./http/webhooks.ts";
import { skipIdleTime } from "./idle-time.ts";
import { cliOf, NEW, type Release } from "./releases.ts";
import { addRepository, type RepositoryOptions } from "./repository.ts";
import { newSuite } from "./state/checks.ts";
import { Clock } from "./state/clock.ts";
import { Hub } from "./state/hub.ts";
import type { Actor, Permissions } from "./state/model.ts";
import { followBranch } from "./state/pulls.ts";
import { PEOPLE } from "./state/repos.ts";

export interface SandboxOptions {
  repositories?: RepositoryOptions[];
  mode?: "app" | "actions";
  /** How many Apps to start: 1 by default, and 0 for GitHub alone. */
  replicas?: number;
  /** Starts no controller, and delivers webhooks here. */
  webhookUrl?: string;
  /** GitHub's limits, or some of your own. The controller then paces itself too. */
  rateLimits?: boolean | Partial<typeof GITHUB_LIMITS>;
  /** Holds all traffic against GitHub's published schemas, and makes `close` throw what broke them. On by default. */
  validate?: boolean;
  /** In `actions` mode, this is how often cron fires. */
  sweepSeconds?: number;
  /** The clocks of GitHub and the App jump ahead whenever nothing is happening. In `actions` mode, `passesTime` moves them. */
  skipsIdleTime?: boolean;
  /** Changes to the App's permissions, such as `{ workflows: "write" }`. */
  appPermissions?: Permissions;
  /** More variables for the App. */
  appEnv?: Record<string, string>;
  /** The release of the App. */
  release?: Release;
  /** What runs the App in place of `node dist/cli.js`. */
  command?: string[];
  /** Hears the App's log and the sandbox's own errors. */
  onLog?: (line: string) => void;
}

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

function appEnvFor(hub: Hub, { rateLimits, sweepSeconds, appEnv }: SandboxOptions): Record<string, string> {
  return {
    APP_ID: String(hub.apps.ralph.id),
    PRIVATE_KEY: String(hub.keys.privateKey.export({ type: "pkcs1", format: "pem" })),
    WEBHOOK_SECRET: hub.webhookSecret,
    GHE_HOST: new URL(hub.origin).host,
    GHE_PROTOCOL: "http",
    ...(!rateLimits && { RALPH_PACING: "off" }),
    ...(sweepSeconds && { RALPH_SWEEP_SECONDS: String(sweepSeconds) }),
    ...appEnv,
  };
}

/** A GitHub on loopback, with Ralph's controller attached. */
export async function startSandbox(options: SandboxOptions = {}) {
  const { mode = "app", webhookUrl, rateLimits, sweepSeconds, onLog, command, skipsIdleTime } = options;
  const inspector = options.validate === false ? undefined : new (await import("./schemas/inspector.ts")).Inspector();
  const onError = (error: Error) => (inspector?.report("The sandbox failed", error.stack), onLog?.(error.stack));
  const [clock, faults] = [new Clock(), new Faults()];
  clock.skipsInJobs = skipsIdleTime && mode === "actions";
  const [door, storage] = [await listen(), await startStorage(clock)];
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "ralph-sandbox-")));
  const hub = new Hub({ origin: door.origin, dir, clock, appPermissions: options.appPermissions });
  const [webhooks, runner] = [new Webhooks(hub, faults), new Runner(faults, onError)];
  const limits = new RateLimits(clock, rateLimits ? { ...GITHUB_LIMITS, ...(rateLimits as object) } : undefined);
  const api = new Api({ hub, runner, storage, webhooks, limits }, faults, inspector);
  door.server.on("request", frontDoor({ hub, api, faults, onError }));

  hub.on("branch", followBranch);
  hub.on("branch", ({ repo, after }) => after && repo.quirks.emptySuites && newSuite(repo, hub.apps.ci, after));
  hub.on("event", (event) => {
    inspector?.webhook(event.name, event.payload);
    webhooks.publish(event);
    runner.trigger(event);
  });

  const person = (login: string) => hub.grant({ kind: "user", account: hub.account(login) });
  const actors = {
    ...Object.fromEntries(Object.entries(PEOPLE).map(([role, login]) => [role, person(login)])),
    ci: hub.grant({
      kind: "installation",
      account: hub.apps.ci.bot,
      app: hub.apps.ci,
      permissions: hub.apps.ci.permissions,
    }),
  } as Record<keyof typeof PEOPLE | "ci", Actor>;
  const appEnv = appEnvFor(hub, options);
  const replicas = mode === "app" && !webhookUrl ? (options.replicas ?? 1) : 0;
  const controller = new Controller({
    replicas,
    env: { ...appEnv, HOME: dir },
    command: command ?? cliOf(dir, options.release ?? NEW),
    onLog,
    clock: skipsIdleTime && clock,
  });
  const closing = new AbortController();
  const cron =
    mode === "actions" &&
    sweepSeconds &&
    setInterval(() => hub.repos.forEach((repo) => runner.fireSchedules(repo)), sweepSeconds * 1000);

  const sandbox = {
    api: hub.origin,
    mode,
    hub,
    actors,
    appEnv,
    controller,
    runner,
    webhooks,
    faults,
    limits,
    tokens: Object.fromEntries(Object.entries(actors).map(([role, { token }]) => [role, token])),
    /** The controller's calls so far. */
    requests: api.calls,
    violations: inspector?.violations ?? new Set<string>(),
    addRepository(repository: RepositoryOptions) {
      const env = { ...(!rateLimits && { RALPH_PACING: "off" }), ...repository.env };
      return addRepository(hub, actors.admin, mode, { ...repository, env });
    },
    /** An upgrade or a rollback of the App. Webhooks that come meanwhile are lost. */
    restartsController: (release: Release) => controller.restart(cliOf(dir, release)),
    cloneUrl: (fullName: string, token = actors.write.token) =>
      `http://x-access-token:${token}@127.0.0.1:${door.port}/${fullName}.git`,
    async close() {
      closing.abort();
      clearInterval(cron || undefined);
      await Promise.all([controller.stop(), runner.stop()]);
      clock.stop();
      await Promise.all([door.close(), storage.close(), rm(dir, { recursive: true, force: true, maxRetries: 3 })]);
      if (sandbox.violations.size > 0)
        throw new Error(`GitHub's published schemas were broken:\n${[...sandbox.violations].join("\n")}`);
    },
  };

  try {
    for (const repository of options.repositories ?? []) sandbox.addRepository(repository);
    await controller.start();
  } catch (error) {
    await sandbox.close();
    throw error;
  }
  webhooks.receivers = webhookUrl ? [webhookUrl] : controller.webhookUrls;
  if (skipsIdleTime && mode === "app") void skipIdleTime(sandbox, closing.signal);
  return sandbox;
}
