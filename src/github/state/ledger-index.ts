import { decodeTask, encodeLedger } from "../../core/formats/codec.ts";
import { parseLedger } from "../../core/formats/ledger-text.ts";
import type { Ledger } from "../../core/formats/ledger.ts";
import { NewerFormat } from "../../core/formats/versions.ts";
import { statusOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { LAG_MS } from "../../core/time.ts";
import type { Repository } from "../repository.ts";
import { DASHBOARD_KEY, listRecords, type RecordRef } from "./record-refs.ts";

const COMMITS_AT_ONCE = 100;
/** A listing is reused for this long for each record in it, so that many tasks do not each list all the others. */
const REUSE_MS_PER_RECORD = 2;
const MAX_SHARED_LISTING = 1000;

interface Entry {
  sha: string;
  seq: number;
  cachedAt: number;
  /** Absent for a record that this release cannot read. */
  task?: Task;
}

/** Each of a repository's tasks, as far as this process knows, without its texts and its history. */
class LedgerIndex {
  readonly #repository: Repository;
  readonly #entries = new Map<string, Entry>();
  #dashboard?: RecordRef;
  #refreshing?: Promise<void>;
  #freshUntil = 0;
  /** How many records the last listing of all held. */
  #listed = Infinity;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  get(key: string): Task | undefined {
    return this.#entries.get(key)?.task;
  }

  all(): Task[] {
    return [...this.#entries.values()].flatMap(({ task }) => task ?? []);
  }

  /** Whether there is a record under this key, even one that this release cannot read. */
  has(key: string): boolean {
    return key === DASHBOARD_KEY ? this.#dashboard !== undefined : this.#entries.has(key);
  }

  async dashboardRef(): Promise<RecordRef | undefined> {
    await this.refresh();
    return this.#dashboard;
  }

  /** One task's records. While no other task moves, the listing of all changes no more often, and it is read anyway. */
  async refsOf(key: string): Promise<RecordRef[]> {
    const isAlone = this.all().every((task) => task.id.key === key || statusOf(task) !== "running");
    const isShared = isAlone && this.#listed <= MAX_SHARED_LISTING;
    return (await listRecords(this.#repository, isShared ? undefined : key)).filter((ref) => ref.key === key);
  }

  note(task: Task, sha: string): void {
    const entry = { sha, seq: task.seq, cachedAt: Date.now(), task: withoutHistory(encodeLedger(task)) };
    this.#entries.set(task.id.key, entry);
  }

  async refresh(): Promise<Task[]> {
    if (Date.now() >= this.#freshUntil) {
      await (this.#refreshing ??= this.#read().finally(() => (this.#refreshing = undefined)));
    }
    return this.all();
  }

  async #read(): Promise<void> {
    const listed = await listRecords(this.#repository);
    const latest = latestOf(listed);
    this.#listed = listed.length;
    this.#dashboard = listed.findLast(({ key }) => key === DASHBOARD_KEY);
    const isAhead = (key: string) => {
      const entry = this.#entries.get(key);
      return entry && entry.seq > (latest.get(key)?.seq ?? 0) && Date.now() - entry.cachedAt < LAG_MS;
    };
    const changed = [...latest.values()].filter(({ key, sha }) => this.#entries.get(key)?.sha !== sha && !isAhead(key));
    for (const { key, sha, seq, ledger } of await readLedgers(this.#repository, changed)) {
      if (!isAhead(key)) this.#entries.set(key, { sha, seq, cachedAt: 0, task: ledger && withoutHistory(ledger) });
    }
    for (const key of this.#entries.keys()) if (!latest.has(key) && !isAhead(key)) this.#entries.delete(key);
    this.#freshUntil = Date.now() + Math.min(listed.length * REUSE_MS_PER_RECORD, LAG_MS);
  }
}

const withoutHistory = (ledger: Parameters<typeof decodeTask>[0]) => decodeTask({ ...ledger, history: [] });

const indexes = new WeakMap<Repository, LedgerIndex>();

export function ledgerIndexOf(repository: Repository): LedgerIndex {
  const index = indexes.get(repository) ?? new LedgerIndex(repository);
  indexes.set(repository, index);
  return index;
}

/** The latest ledger of every task that the repository has had, in full. */
export async function allLedgers(repository: Repository): Promise<Ledger[]> {
  const latest = latestOf(await listRecords(repository));
  return (await readLedgers(repository, [...latest.values()])).flatMap(({ ledger }) => ledger ?? []);
}

const latestOf = (records: RecordRef[]) =>
  new Map(records.filter(({ key }) => key !== DASHBOARD_KEY).map((record) => [record.key, record]));

/** By GraphQL, which reads a hundred commits in one call. */
async function readLedgers({ name, client, at }: Repository, records: RecordRef[]) {
  const read: (RecordRef & { ledger?: Ledger })[] = [];
  for (let from = 0; from < records.length; from += COMMITS_AT_ONCE) {
    const batch = records.slice(from, from + COMMITS_AT_ONCE);
    const fields = batch.map(({ sha }, index) => `c${index}: object(oid: "${sha}") { ... on Commit { message } }`);
    const { repository } = await client.graphql<{ repository: Record<string, { message?: string } | null> }>(
      `query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join(" ")} } }`,
      at,
    );
    for (const [index, record] of batch.entries()) {
      const message = repository[`c${index}`]?.message;
      // A commit that does not show yet is asked for again next time.
      if (message === undefined) continue;
      const ledger = readable(message);
      read.push({ ...record, ledger: ledger && { ...ledger, task: { repo: name, key: record.key } } });
    }
  }
  return read;
}

/** One task in a newer format must not hold up the others. */
function readable(message: string): Ledger | undefined {
  try {
    return parseLedger(message);
  } catch (error) {
    if (error instanceof NewerFormat) return undefined;
    throw error;
  }
}
