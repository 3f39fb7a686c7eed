import { randomBytes } from "node:crypto";
import type { Controller } from "../controller/controller.ts";
import { Queue, type QueueOptions, type WakeCause } from "../controller/queue.ts";
import { type Outcome, reconcile } from "../controller/reconcile.ts";
import { absentIfPermanent, PermanentError } from "../core/errors.ts";
import { NewerFormat } from "../core/formats/versions.ts";
import { waitingOn } from "../core/schedule/due.ts";
import { needsTimer, nextMoveOf } from "../core/schedule/timer.ts";
import { nameOf, type TaskId } from "../core/task/names.ts";
import { statusOf } from "../core/task/status.ts";
import { hashText } from "../core/text/hash.ts";
import { HOUR, LAG_MS, MINUTE, SECOND } from "../core/time.ts";
import { type ChoreName, CHORES, choresWanted, isChore } from "./chores.ts";
import type { Connection } from "./http/connection.ts";
import { readIssue } from "./issues/issues.ts";
import { LABEL } from "./names.ts";
import { isSweptElsewhere, makingWay } from "./replicas.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { DASHBOARD_SERIES, latestIn } from "./state/series.ts";
import { Sweeper } from "./sweep.ts";

/** The calls that a busy pass makes. A pass starts only when the quota covers them, or a run could wait for its record. */
const PASS = { reads: 60, writes: 16 };
const RECHECK_MS = 10 * SECOND;
const CONCURRENCY = { total: 32, group: 8 };

interface HostOptions extends Pick<Controller, "log" | "debug">, Pick<QueueOptions, "onError"> {
  /** An installation, like a token, covers the repositories of one owner. */
  connectionOf(owner: string): Connection | undefined;
  leaseMs: number;
  /** The time between sweeps, where there may be replicas. */
  sweepMs?: number;
  /** Whether the process will still be running at a loop's next slot. */
  staysUp: boolean;
}

export type GitHubHost = ReturnType<typeof createHost>;

export const ownerOf = (repo: string): string => repo.slice(0, repo.indexOf("/")).toLowerCase();

const nonce = () => randomBytes(12).toString("hex");

/** The controller on GitHub, as the App and the control job both run it. */
export function createHost(options: HostOptions) {
  const sweeper = new Sweeper();
  /** As of each repository's last sweep or chore. */
  const chores = new WeakMap<Repository, ChoreName[]>();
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
    // A pause must get through when calls are short.
    workOf: (task) => (task.key === "dashboard" || recordOf(task)?.iteration ? "under way" : "new"),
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

  async function run(task: TaskId, cause: WakeCause): Promise<Outcome> {
    const repository = repositoryOf(task);
    if (!repository) return {};
    const { key } = task;
    try {
      if (!isChore(key))
        return await makingWay(controller, repository, { key, cause }, () => moveTask(repository, task));
      chores.set(repository, choresWanted((await repository.settings()).settings, repository));
      const wakeAt = chores.get(repository)?.includes(key) ? await CHORES[key].run(controller, repository) : undefined;
      // Without a server, the control workflow's own schedule starts a job for each slot.
      return key === "loops" && !options.staysUp ? {} : { wakeAt };
    } catch (error) {
      if (error instanceof NewerFormat) throw Object.assign(error, { retryAt: Date.now() + HOUR });
      if (!(error instanceof PermanentError)) throw error;
      if (!isChore(key)) await explain(task, error).catch(() => undefined);
      // A job that waited for the next try would only spend minutes.
      throw Object.assign(error, { retryAt: Date.now() + (options.staysUp ? MINUTE : HOUR) });
    }
  }

  async function moveTask(repository: Repository, id: TaskId): Promise<Outcome> {
    const before = recordOf(id);
    const dashboard = { ...id, key: "dashboard" };
    // A record that cannot be read is reported on the task, once it would start a run.
    const record = before ? undefined : await latestIn(repository, DASHBOARD_SERIES).catch(absentIfPermanent);
    // Until its number is recorded, any issue that is no task may be the dashboard, and is not to be told how to become one.
    const mayBeDashboard = record?.tries && !(await readIssue(repository, Number(id.key))).labels.includes(LABEL);
    if (mayBeDashboard || String(record?.issue) === id.key) {
      queue.wake(dashboard);
      return {};
    }

    const outcome = await reconcile(controller, id);
    const after = recordOf(id);
    if (after && after.seq !== before?.seq && chores.get(repository)?.includes("dashboard")) queue.wake(dashboard);
    if (after && statusOf(after) !== (before && statusOf(before)))
      for (const other of waitingOn(Number(id.key), ledgerIndexOf(repository).all())) queue.wake(other);
    return outcome;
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
    hint(task: TaskId, cause: WakeCause): void {
      const [name, seq] = [nameOf(task), recordOf(task)?.seq];
      const recheck = () => {
        recheckTimers.delete(name);
        const looksSoon = queue.wakeTimeOf(task) < Date.now() + LAG_MS;
        if (recordOf(task)?.seq === seq && !looksSoon) queue.wake(task, "timer");
      };
      clearTimeout(recheckTimers.get(name));
      recheckTimers.set(name, setTimeout(recheck, RECHECK_MS).unref());
      queue.wake(task, cause);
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
    /** Wakes the repository's chores, and its tasks that are due or have changed since the last sweep, or `since`. */
    async sweep(repository: Repository, since?: number): Promise<void> {
      const wake = (key: string) => queue.wake({ repo: repository.name, key });
      const head = await repository.head((await repository.info()).defaultBranch);
      // An empty repository has nothing to work on.
      if (!head) return;
      const { settings } = await repository.settings(head);
      const keys = await sweeper.sweep(repository, settings.maxRunning, since);
      chores.set(repository, choresWanted(settings, repository));
      const own = keys.filter((key) => !isSweptElsewhere(controller, repository, key, options.sweepMs ?? 0));
      for (const key of [...(chores.get(repository) ?? []), ...own]) wake(key);
    },
    choresOf: (repository: Repository): ChoreName[] => chores.get(repository) ?? [],
  };
}
