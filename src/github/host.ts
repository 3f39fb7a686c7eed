import { randomBytes } from "node:crypto";
import type { Controller } from "../controller/controller.ts";
import { runLoops } from "../controller/loops.ts";
import { Queue, type QueueOptions } from "../controller/queue.ts";
import { type Outcome, reconcile } from "../controller/reconcile.ts";
import { PermanentError } from "../core/errors.ts";
import { NewerFormat } from "../core/formats/versions.ts";
import { needsTimer, nextMoveOf } from "../core/schedule/timer.ts";
import { nameOf, type TaskId } from "../core/task/names.ts";
import { hashText } from "../core/text/hash.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import type { Connection } from "./http/connection.ts";
import { loopPortsFor } from "./loops.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { Sweeper } from "./sweep.ts";

/** The calls that a busy pass makes. A pass starts only when the quota covers them, or a run could wait for its record. */
const PASS = { reads: 60, writes: 16 };
/** A repository's scheduled loops are queued under this key, as if they were a task. */
const LOOPS = "loops";
const RECHECK_MS = 10 * SECOND;
const CONCURRENCY = { total: 32, group: 8 };

interface HostOptions extends Pick<Controller, "log" | "debug">, Pick<QueueOptions, "onError"> {
  /** An installation, like a token, covers the repositories of one owner. */
  connectionOf(owner: string): Connection | undefined;
  leaseMs: number;
  /** Whether the process will still be running at a loop's next slot. */
  staysUp: boolean;
}

export type GitHubHost = ReturnType<typeof createHost>;

export const ownerOf = (repo: string): string => repo.slice(0, repo.indexOf("/")).toLowerCase();

const nonce = () => randomBytes(12).toString("hex");

/** The controller on GitHub, as the App and the control job both run it. */
export function createHost(options: HostOptions) {
  const sweeper = new Sweeper();
  const recheckTimers = new Map<string, NodeJS.Timeout>();
  const repositoryOf = ({ repo }: TaskId) => options.connectionOf(ownerOf(repo))?.repository(repo);
  const recordOf = (task: TaskId) => {
    const repository = repositoryOf(task);
    return repository && ledgerIndexOf(repository).get(task.key);
  };

  const queue: Queue = new Queue({
    run,
    concurrency: CONCURRENCY,
    groupOf: ({ repo }) => ownerOf(repo),
    progressOf: (task) => recordOf(task)?.seq,
    workOf: (task) => (recordOf(task)?.iteration ? "under way" : "new"),
    readyAt(owner, work, passes) {
      const calls = { reads: PASS.reads * passes, writes: PASS.writes * passes };
      return options.connectionOf(owner)?.client.quota.readyAt(calls, work) ?? 0;
    },
    onError: options.onError,
  });

  const controller: Controller = {
    host: { id: nonce(), leaseMs: options.leaseMs, idleMs: MINUTE, local: false },
    nonce,
    now: () => Date.now(),
    log: options.log,
    debug: options.debug,
    wake: (task) => queue.wake(task),
    open(task) {
      const connection = options.connectionOf(ownerOf(task.repo));
      if (!connection) throw new PermanentError(`Ralph is not installed for ${task.repo}. Install it there.`);
      return connection.open(task);
    },
  };

  async function run(task: TaskId): Promise<Outcome> {
    const repository = repositoryOf(task);
    if (!repository) return {};
    if (task.key === LOOPS) {
      const wakeAt = await runLoops(controller, loopPortsFor(repository));
      return options.staysUp ? { wakeAt } : {};
    }
    try {
      return await reconcile(controller, task);
    } catch (error) {
      if (error instanceof NewerFormat) throw Object.assign(error, { retryAt: Date.now() + HOUR });
      if (!(error instanceof PermanentError)) throw error;
      await explain(task, error).catch(() => undefined);
      // A job that waited for the next try would only spend minutes.
      throw Object.assign(error, { retryAt: Date.now() + (options.staysUp ? MINUTE : HOUR) });
    }
  }

  /** A permanent error that gets this far has kept Ralph from reading or recording the task, so no report can say it. */
  async function explain(task: TaskId, { message }: PermanentError): Promise<void> {
    const { tracker } = controller.open(task);
    const { triggerLabel, shown } = await tracker.read();
    const id = `stuck-${hashText(message)}`;
    const text = `**Ralph cannot go on.** ${message}\n\nIt tries again ${options.staysUp ? "by itself every few minutes" : "each day, and when you comment `/ralph retry`"}.`;
    if (triggerLabel && !shown.notes.includes(id)) await tracker.say({ id, text, at: Date.now() });
  }

  return {
    queue,
    /** Wakes a task for a webhook, and again later if that changed nothing: a webhook can arrive before reads show its change. */
    hint(task: TaskId): void {
      const [name, seq] = [nameOf(task), recordOf(task)?.seq];
      const recheck = () => {
        recheckTimers.delete(name);
        if (recordOf(task)?.seq === seq) queue.wake(task);
      };
      clearTimeout(recheckTimers.get(name));
      recheckTimers.set(name, setTimeout(recheck, RECHECK_MS).unref());
      queue.wake(task);
    },
    /** After a sweep: the tasks that need another look soon, whether or not an event asks for it. */
    pending(repository: Repository): TaskId[] {
      const now = Date.now();
      const recorded = ledgerIndexOf(repository)
        .all()
        .map((task) => ({ task: task.id, wakeAt: nextMoveOf(task, now) ?? Infinity }));
      return [...queue.timers(), ...recorded].flatMap(({ task, wakeAt }) =>
        needsTimer(wakeAt, recordOf(task), now) ? task : [],
      );
    },
    /** Wakes the repository's due loops, and its tasks that are due or have changed since the last sweep, or `since`. */
    async sweep(repository: Repository, since?: number): Promise<void> {
      const wake = (key: string) => queue.wake({ repo: repository.name, key });
      const head = await repository.head((await repository.info()).defaultBranch);
      // An empty repository has nothing to work on.
      if (!head) return;
      const { loops, maxRunning } = (await repository.settings(head)).settings;
      if (loops.length > 0) wake(LOOPS);
      for (const key of await sweeper.sweep(repository, maxRunning, since)) wake(key);
    },
  };
}
