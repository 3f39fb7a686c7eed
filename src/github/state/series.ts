import { PermanentError } from "../../core/errors.ts";
import { type DashboardRecord, parseDashboardRecord } from "../../core/formats/dashboard-record.ts";
import { type LoopRecord, parseLoopRecord } from "../../core/schedule/loop-record.ts";
import { LAG_MS } from "../../core/time.ts";
import { Cache } from "../cache.ts";
import { claimRef, readRef } from "../git/refs.ts";
import { needs } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { ledgerIndexOf } from "./ledger-index.ts";
import { DASHBOARD_KEY } from "./record-refs.ts";

const PERMISSION = "Contents: write";
/** A controller would have to be this many records behind to claim a number that has been used and deleted. */
const RECORDS_KEPT = 20;

/** Numbered records under one folder of refs, each the message of a commit. */
interface Series<Entry> {
  folder: string;
  /** Whose records they are, for a message. */
  owner: string;
  parse(json: string): Entry | undefined;
  latestRef(repository: Repository): Promise<{ seq: number; sha: string } | undefined>;
}

/** By folder: the record that this process wrote last, which the listing may not show yet. */
const writtenRecords = new Cache<string, { seq: number; sha: string }>({ ttl: LAG_MS });
const treesByFolder = new Cache<string, string>({ ttl: LAG_MS });
const messagesByCommit = new Cache<string, string>();

export function loopSeries(loop: string): Series<LoopRecord> {
  const folder = `ralph-loops/${loop.toLowerCase()}/`;
  const latestRef = ({ client, rest, at }: Repository) =>
    client.get(rest.git.listMatchingRefs, { ...at, ref: folder }, (refs) =>
      refs
        .map(({ ref, object }) => ({ seq: Number(/\/(\d{1,9})$/.exec(ref)?.[1] ?? 0), sha: object.sha }))
        .sort((a, b) => a.seq - b.seq)
        .at(-1),
    );
  return { folder, owner: `the loop ${loop}`, parse: parseLoopRecord, latestRef };
}

/** It lies among the tasks' records, so a task learns of a pause from a listing that it reads anyway. */
export const DASHBOARD_SERIES: Series<DashboardRecord> = {
  folder: `ralph/${DASHBOARD_KEY}/`,
  owner: "the dashboard",
  parse: parseDashboardRecord,
  latestRef: (repository) => ledgerIndexOf(repository).dashboardRef(),
};

export async function latestIn<Entry>(repository: Repository, series: Series<Entry>): Promise<Entry | undefined> {
  const { rest, at, caches } = repository;
  const listed = await series.latestRef(repository);
  const written = writtenRecords.get(caches, series.folder);
  const latest = written && written.seq >= (listed?.seq ?? 0) ? written : listed;
  if (!latest) return undefined;
  const read = async () => (await rest.git.getCommit({ ...at, commit_sha: latest.sha })).data.message;
  const record = series.parse(await messagesByCommit.fetch(caches, latest.sha, read));
  if (record) return { ...record, seq: latest.seq };
  throw new PermanentError(
    `The record of ${series.owner} is corrupt. Delete the refs under refs/${series.folder} to go on.`,
  );
}

/** False when another writer has that number. */
export async function appendTo<Entry extends { seq: number }>(
  repository: Repository,
  { folder, owner }: Series<Entry>,
  record: Entry,
): Promise<boolean> {
  const { rest, at, caches } = repository;
  const action = `keep the record of ${owner}`;
  const ref = `refs/${folder}${record.seq}`;
  const message = JSON.stringify(record);
  // GitHub makes no empty tree.
  const file = { path: "owner", content: owner, mode: "100644", type: "blob" } as const;
  const tree = await treesByFolder
    .fetch(caches, folder, async () => (await rest.git.createTree({ ...at, tree: [file] })).data.sha)
    .catch(needs(PERMISSION, action));
  const { sha } = (await rest.git.createCommit({ ...at, message, tree, parents: [] }).catch(needs(PERMISSION, action)))
    .data;
  const read = () => readRef(repository, ref);
  if (!(await claimRef(repository, { ref, sha, action, read, trustConflict: true }))) return false;
  writtenRecords.set(caches, folder, { seq: record.seq, sha });
  messagesByCommit.set(caches, sha, message);
  // An old record that stays does no harm.
  const old = { ...at, ref: `${folder}${record.seq - RECORDS_KEPT}` };
  if (record.seq > RECORDS_KEPT) await rest.git.deleteRef(old).catch(() => undefined);
  return true;
}
