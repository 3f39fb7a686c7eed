import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { Logger } from "probot";
import type { Connection } from "../src/github/http/connection.ts";
import { outcomeUnknown, errorMessage } from "../src/github/http/errors.ts";
import type { GitHubHost } from "../src/github/host.ts";
import { SECOND } from "../src/core/time.ts";
import { repositoriesOf, type Installations } from "./installations.ts";

/** The sweep waits until this many reads are free, so that it never takes the last from a task. */
const HEADROOM = { reads: 200, writes: 0 };
const REPOSITORIES_AT_ONCE = 4;
const RETRY_MS = 10 * SECOND;

interface SweepOptions {
  installations: Installations;
  host: GitHubHost;
  everyMs: number;
  log: Logger;
  onSwept: () => void;
}

/** Sweeps now, and then at each interval. Installations are swept side by side, so that a slow one holds up no other. */
export function startSweeps({ installations, host, everyMs, log, onSwept }: SweepOptions) {
  const stopping = new AbortController();
  const { signal } = stopping;
  const sweeping = new Map<string, Promise<void>>();
  let timer: NodeJS.Timeout | undefined;

  function failed(about: object, error: unknown): void {
    if (signal.aborted) return;
    log.warn(about, `The sweep failed, and will be tried again: ${errorMessage(error)}.`);
    if (everyMs > RETRY_MS && outcomeUnknown(error)) schedule(RETRY_MS);
  }

  async function sweepInstallation(connection: Connection): Promise<void> {
    const sweeps = (await repositoriesOf(connection)).map((repository) => async () => {
      if (signal.aborted) return;
      const wait = connection.client.quota.readyAt(HEADROOM, "under way") - Date.now();
      if (wait > 0) await sleep(wait, undefined, { signal });
      await host.sweep(repository).catch((error: unknown) => failed({ repo: repository.name }, error));
    });
    await new PQueue({ concurrency: REPOSITORIES_AT_ONCE }).addAll(sweeps);
    onSwept();
  }

  async function sweep(): Promise<void> {
    schedule(everyMs);
    await installations.refresh().catch((error: unknown) => failed({}, error));
    for (const [owner, connection] of installations.all()) {
      if (sweeping.has(owner) || signal.aborted) continue;
      const done = sweepInstallation(connection)
        .catch((error: unknown) => failed({ owner }, error))
        .finally(() => sweeping.delete(owner));
      sweeping.set(owner, done);
    }
    await Promise.all(sweeping.values());
  }

  let latest = sweep();
  function schedule(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => void (latest = sweep()), ms);
  }

  return {
    stop(): Promise<void> {
      stopping.abort();
      clearTimeout(timer);
      return latest;
    },
  };
}
