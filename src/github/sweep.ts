import { dueTasks } from "../core/schedule/due.ts";
import type { Ledger } from "../core/formats/ledger.ts";
import { DAY, SECOND } from "../core/time.ts";
import { absentOn } from "./http/errors.ts";
import { issueOf, type Issue } from "./issues/issues.ts";
import { LAG_MS } from "./cache.ts";
import { isStateLabel, LABEL } from "./names.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";

/** Times are in whole seconds and reads lag, so what changed this recently may change again unnoticed. */
const UNSETTLED_MS = 3 * SECOND;

/** How far a repository's issues and pull requests have been read. */
interface Mark {
  /** The newest change that was seen, by GitHub's clock. */
  latest: number;
  /** The entries that were read, but for those that had not settled. */
  seen: Map<number, string>;
}

/** Finds what webhooks missed. While nothing changes, every read is a 304. */
export class Sweeper {
  readonly #marks = new WeakMap<Repository, Mark>();

  /** The keys of the tasks to look at, oldest first, which is the order in which they get a slot. */
  async sweep(repository: Repository, maxRunning: number, since?: number): Promise<string[]> {
    const index = ledgerIndexOf(repository);
    const last = this.#marks.get(repository);
    const mark = last ?? (since === undefined ? undefined : { latest: since, seen: new Map<number, string>() });
    const [recent, labelled] = await Promise.all([readRecent(repository, mark), mark ? [] : readLabelled(repository)]);
    const changed = mark ? recent.filter((issue) => isNews(issue, mark)) : [...labelled, ...recent];
    // A new record follows a change to an issue, or an unfinished record.
    const quiet = last && changed.length === 0 && index.all().every(isOver);
    const ledgers = quiet ? [] : await index.refresh();

    const byPull = new Map(ledgers.map((ledger) => [ledger.proposal?.number, ledger]));
    const keys = new Set(
      changed.flatMap((issue) => {
        const ledger = byPull.get(issue.number) ?? index.get(String(issue.number));
        return matters(issue, ledger, !mark) ? [ledger?.task.key ?? String(issue.number)] : [];
      }),
    );
    for (const { key } of dueTasks(ledgers, maxRunning, Date.now())) keys.add(key);

    const settled = recent.filter(({ updatedAt }) => Date.now() - updatedAt > UNSETTLED_MS);
    this.#marks.set(repository, {
      latest: recent[0]?.updatedAt ?? 0,
      seen: new Map(settled.map((issue) => [issue.number, signatureOf(issue)])),
    });
    return [...keys].sort((a, b) => Number(a) - Number(b));
  }
}

const isOver = ({ status, inFlight }: Ledger) => (status === "merged" || status === "stopped") && inFlight.length === 0;

const signatureOf = ({ updatedAt, open, labels }: Issue) => `${updatedAt} ${open} ${labels.join()}`;

const isNews = (issue: Issue, { seen, latest }: Mark) =>
  seen.has(issue.number) ? seen.get(issue.number) !== signatureOf(issue) : issue.updatedAt >= latest - LAG_MS;

function matters(issue: Issue, ledger: Ledger | undefined, firstSweep: boolean): boolean {
  if ((issue.open && issue.labels.includes(LABEL)) || issue.labels.some(isStateLabel)) return true;
  if (!ledger || !firstSweep || !isOver(ledger)) return ledger !== undefined;
  // A first sweep must not look at every task that there has been, but a stopped one may just have been told to go on.
  return ledger.status === "stopped" && Date.now() - issue.updatedAt < DAY;
}

async function readRecent({ client, rest, at }: Repository, mark: Mark | undefined): Promise<Issue[]> {
  const listing = client.list(
    rest.issues.listForRepo,
    { ...at, state: "all", sort: "updated", direction: "desc" },
    (page) => page.map(issueOf),
    (page) => !mark || page.some(({ updatedAt }) => updatedAt < mark.latest - LAG_MS),
  );
  return (await listing.catch(absentOn(410))) ?? [];
}

async function readLabelled({ client, rest, at }: Repository): Promise<Issue[]> {
  const listing = client.list(rest.issues.listForRepo, { ...at, state: "open", labels: LABEL }, (page) =>
    page.map(issueOf),
  );
  return (await listing.catch(absentOn(410))) ?? [];
}
