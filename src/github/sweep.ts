import { dueTasks } from "../core/schedule/due.ts";
import { owesNextTask } from "../core/task/queries.ts";
import { hasEnded } from "../core/task/status.ts";
import type { Task } from "../core/task/task.ts";
import { isWatched } from "../core/task/watch.ts";
import { DAY, LAG_MS, SECOND } from "../core/time.ts";
import { absentOn } from "./http/errors.ts";
import { type Issue, issueOf } from "./issues/issues.ts";
import { isStateLabel, LABEL } from "./names.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";

/** Times are in whole seconds and reads lag, so what changed this recently may change again unnoticed. */
const UNSETTLED_MS = 3 * SECOND;

/** How far a repository's issues and pull requests have been read. */
interface Cursor {
  /** The newest change that was seen, by GitHub's clock. */
  latest: number;
  /** The entries that were read, but for those that had not settled. */
  seen: Map<number, string>;
}

/** Finds what webhooks missed. While nothing changes, every read is a 304. */
export class Sweeper {
  readonly #cursors = new WeakMap<Repository, Cursor>();

  /** The keys of the tasks to wake, oldest first, which is the order in which they get a slot. */
  async sweep(repository: Repository, maxRunning: number, since?: number): Promise<string[]> {
    const index = ledgerIndexOf(repository);
    const last = this.#cursors.get(repository);
    const cursor = last ?? (since === undefined ? undefined : { latest: since, seen: new Map<number, string>() });
    const [recent, labelled] = await Promise.all([
      readRecent(repository, cursor),
      cursor ? [] : readLabelled(repository),
    ]);
    const changed = cursor ? recent.filter((issue) => hasChanged(issue, cursor)) : [...labelled, ...recent];
    // A new record follows a change to an issue, or an unfinished record.
    const quiet = last && changed.length === 0 && index.all().every(isFinished);
    const tasks = quiet ? [] : await index.refresh();

    const byPull = new Map(tasks.map((task) => [task.pullRequest?.number, task]));
    const keys = new Set(
      changed.flatMap((issue) => {
        const task = byPull.get(issue.number) ?? index.get(String(issue.number));
        return needsPass(issue, task, !cursor) ? [task?.id.key ?? String(issue.number)] : [];
      }),
    );
    for (const { key } of dueTasks(tasks, maxRunning, Date.now())) keys.add(key);

    const settled = recent.filter(({ updatedAt }) => Date.now() - updatedAt > UNSETTLED_MS);
    this.#cursors.set(repository, {
      latest: recent[0]?.updatedAt ?? 0,
      seen: new Map(settled.map((issue) => [issue.number, signatureOf(issue)])),
    });
    return [...keys].sort((a, b) => Number(a) - Number(b));
  }
}

const isFinished = (task: Task) => hasEnded(task) && task.runs.length === 0 && !isWatched(task) && !owesNextTask(task);

const signatureOf = ({ updatedAt, open, labels }: Issue) => `${updatedAt} ${open} ${labels.join()}`;

const hasChanged = (issue: Issue, { seen, latest }: Cursor) =>
  seen.has(issue.number) ? seen.get(issue.number) !== signatureOf(issue) : issue.updatedAt >= latest - LAG_MS;

function needsPass(issue: Issue, task: Task | undefined, firstSweep: boolean): boolean {
  if ((issue.open && issue.labels.includes(LABEL)) || issue.labels.some(isStateLabel)) return true;
  if (!task || !firstSweep || !isFinished(task)) return task !== undefined;
  // A first sweep must not wake every finished task, but some may just have been given a command.
  const takesCommands = task.lifecycle.kind === "stopped" || task.lessons || (task.next && !task.next.key);
  return Boolean(takesCommands) && Date.now() - issue.updatedAt < DAY;
}

async function readRecent({ client, rest, at }: Repository, cursor: Cursor | undefined): Promise<Issue[]> {
  const listing = client.list(
    rest.issues.listForRepo,
    { ...at, state: "all", sort: "updated", direction: "desc" },
    (page) => page.map(issueOf),
    (page) => !cursor || page.some(({ updatedAt }) => updatedAt < cursor.latest - LAG_MS),
  );
  return (await listing.catch(absentOn(410))) ?? [];
}

async function readLabelled({ client, rest, at }: Repository): Promise<Issue[]> {
  const listing = client.list(rest.issues.listForRepo, { ...at, state: "open", labels: LABEL }, (page) =>
    page.map(issueOf),
  );
  return (await listing.catch(absentOn(410))) ?? [];
}
