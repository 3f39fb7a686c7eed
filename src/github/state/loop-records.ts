import { parseLoopRecord, type LoopRecord } from "../../core/schedule/loop-record.ts";
import { PermanentError } from "../../core/errors.ts";
import { needs } from "../http/errors.ts";
import { Cache, LAG_MS } from "../cache.ts";
import type { Repository } from "../repository.ts";
import { claimRef, readRef } from "../git/refs.ts";

const PERMISSION = "Contents: write";
/** A controller would have to be this many records behind to claim a number that has been used and deleted. */
const RECORDS_KEPT = 20;

/** By loop name: the record that this process wrote last, which the listing may not show yet. */
const writtenRecords = new Cache<string, LoopRecord>({ ttl: LAG_MS });
const treesByLoop = new Cache<string, string>({ ttl: LAG_MS });
const messagesByCommit = new Cache<string, string>();

const folderOf = (loop: string) => `ralph-loops/${loop.toLowerCase()}/`;

export async function latestLoopRecord(repository: Repository, loop: string): Promise<LoopRecord | undefined> {
  const { client, rest, at, caches } = repository;
  const records = await client.get(rest.git.listMatchingRefs, { ...at, ref: folderOf(loop) }, (refs) =>
    refs.map(({ ref, object }) => ({ seq: Number(/\/(\d{1,9})$/.exec(ref)?.[1] ?? 0), sha: object.sha })),
  );
  const latest = records.toSorted((a, b) => a.seq - b.seq).at(-1);
  const written = writtenRecords.get(caches, loop);
  if (!latest || (written && written.seq >= latest.seq)) return written;
  const read = async () => (await rest.git.getCommit({ ...at, commit_sha: latest.sha })).data.message;
  const record = parseLoopRecord(await messagesByCommit.fetch(caches, latest.sha, read));
  if (record) return { ...record, seq: latest.seq };
  throw new PermanentError(
    `The record of the loop ${loop} is corrupt. Delete the refs under refs/${folderOf(loop)} to go on.`,
  );
}

/** False when another writer has that number. */
export async function createLoopRecord(repository: Repository, loop: string, record: LoopRecord): Promise<boolean> {
  const { rest, at, caches } = repository;
  const action = `keep the record of the loop ${loop}`;
  const ref = `refs/${folderOf(loop)}${record.seq}`;
  const message = JSON.stringify(record);
  // GitHub makes no empty tree.
  const file = { path: "loop", content: loop, mode: "100644", type: "blob" } as const;
  const tree = await treesByLoop
    .fetch(caches, loop, async () => (await rest.git.createTree({ ...at, tree: [file] })).data.sha)
    .catch(needs(PERMISSION, action));
  const { sha } = (await rest.git.createCommit({ ...at, message, tree, parents: [] }).catch(needs(PERMISSION, action)))
    .data;
  const read = () => readRef(repository, ref);
  if (!(await claimRef(repository, { ref, sha, action, read, trustConflict: true }))) return false;
  writtenRecords.set(caches, loop, record);
  messagesByCommit.set(caches, sha, message);
  // An old record that stays does no harm.
  const old = { ...at, ref: `${folderOf(loop)}${record.seq - RECORDS_KEPT}` };
  if (record.seq > RECORDS_KEPT) await rest.git.deleteRef(old).catch(() => undefined);
  return true;
}
