import { createHash } from "node:crypto";
import { PermanentError } from "../../core/errors.ts";
import { decodeTask, encodeContext, encodeLedger } from "../../core/formats/codec.ts";
import { ledgerJson, parseLedger } from "../../core/formats/ledger-text.ts";
import { type Order, orderJson, RECORD_FILES, recordRef } from "../../core/formats/order.ts";
import { parseTaskContext } from "../../core/formats/task-context.ts";
import type { TaskId } from "../../core/task/names.ts";
import type { Task } from "../../core/task/task.ts";
import { isWatched } from "../../core/task/watch.ts";
import { DAY, LAG_MS } from "../../core/time.ts";
import { Cache } from "../cache.ts";
import { commitAuthor } from "../git/publish.ts";
import { claimRef, deleteRefs, readRef } from "../git/refs.ts";
import { lagging, needs } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { ledgerIndexOf } from "./ledger-index.ts";
import { listRecords, type RecordRef } from "./record-refs.ts";

const PERMISSION = "Contents: write";
/** How many corrupt records may come after the latest valid one. */
const MAX_CORRUPT = 10;

const RECORD = `query ($owner: String!, $repo: String!, $sha: GitObjectID!, $path: String!) {
  repository(owner: $owner, name: $repo) {
    commit: object(oid: $sha) { ... on Commit { message tree { oid } } }
    file: object(expression: $path) { ... on Blob { text isTruncated } }
  }
}`;

interface RecordObjects {
  commit: { message: string; tree: { oid: string } } | null;
  file: { text?: string | null; isTruncated?: boolean } | null;
}

export interface StoredRecord {
  sha: string;
  tree: string;
  task: Task;
}

/** By task key: the newest ref that this process has written or found, which the listing may not show yet. */
const newestRefs = new Cache<string, RecordRef>({ ttl: LAG_MS });
/** By task key: the record that was last read or written. */
const lastRecords = new Cache<string, StoredRecord>();
/** Only for a day, since GitHub may collect a tree whose record has been deleted. */
const treesByContext = new Cache<string, string>({ ttl: DAY });

/** The latest valid record, numbered as the latest of all so that the next one can be written. Throws `NewerFormat`. */
export async function latestRecord(
  repository: Repository,
  task: TaskId,
  seen?: RecordRef[],
): Promise<StoredRecord | undefined> {
  const listed = seen ?? (await listRecords(repository, task.key));
  const known = newestRefs.get(repository.caches, task.key);
  const refs = known && known.seq > (listed.at(-1)?.seq ?? 0) ? [...listed, known] : listed;
  const seq = refs.at(-1)?.seq ?? 0;
  for (const { sha } of refs.slice(-MAX_CORRUPT).reverse()) {
    const record = await readRecord(repository, task.key, sha);
    if (!record) continue;
    // The repository may have been renamed since.
    const current = { ...record.task, id: task, seq };
    ledgerIndexOf(repository).note(current, sha);
    return { ...record, task: current };
  }
  if (refs.length === 0) return undefined;
  throw new PermanentError(`The task's records are corrupt. Delete the refs under refs/ralph/${task.key}/ to go on.`);
}

/** Asks for one record by name, which may show before the listing does. */
export async function probeRecord(repository: Repository, key: string, seq: number): Promise<string | undefined> {
  const sha = await readRef(repository, recordRef(key, seq));
  return sha && newestRefs.set(repository.caches, key, { key, seq, sha }).sha;
}

async function readRecord(repository: Repository, key: string, sha: string): Promise<StoredRecord | undefined> {
  const { client, at, caches } = repository;
  const kept = lastRecords.get(caches, key);
  if (kept?.sha === sha) return kept;
  const variables = { ...at, sha, path: `${sha}:${RECORD_FILES.context}` };
  const { commit, file } = (await client.graphql<{ repository: RecordObjects }>(RECORD, variables)).repository;
  if (!commit) throw lagging(`commit ${sha}`);
  const ledger = parseLedger(commit.message);
  if (ledger?.task.key !== key) return undefined;
  const tree = commit.tree.oid;
  const context = parseTaskContext((file && !file.isTruncated && file.text) || (await contextBlob(repository, tree)));
  return remember(repository, { sha, tree, task: decodeTask(ledger, context) });
}

/** GraphQL cuts a long file short, and its null may be only lag. */
async function contextBlob({ rest, at }: Repository, tree: string): Promise<string> {
  const { data } = await rest.git.getTree({ ...at, tree_sha: tree });
  const sha = data.tree.find(({ path }) => path === RECORD_FILES.context)?.sha;
  return sha ? Buffer.from((await rest.git.getBlob({ ...at, file_sha: sha })).data.content, "base64").toString() : "";
}

/** False when another writer has that number. */
export async function createRecord(repository: Repository, task: Task, order?: Order): Promise<boolean> {
  const { rest, at, caches } = repository;
  const { id, seq } = task;
  const tree = await treeFor(repository, task, order);
  const commit = await rest.git
    .createCommit({ ...at, message: ledgerJson(encodeLedger(task)), tree, parents: [] })
    .catch(needs(PERMISSION, "keep its record"));
  const { sha, author } = commit.data;
  commitAuthor.set(caches, undefined, author);
  // The ledger holds a nonce, so no other writer's commit can have this SHA.
  const read = () => probeRecord(repository, id.key, seq);
  if (!(await claimRef(repository, { ref: recordRef(id.key, seq), sha, action: "keep its record", read })))
    return false;
  newestRefs.set(caches, id.key, { key: id.key, seq, sha });
  remember(repository, { sha, tree, task });
  ledgerIndexOf(repository).note(task, sha);
  return true;
}

/** A context often comes back as it was, once a comment has been posted. So a tree is known by the context in it. */
async function treeFor({ rest, at, caches }: Repository, task: Task, order?: Order): Promise<string> {
  const json = contextJson(task);
  const known = !order && treesByContext.get(caches, digestOf(task));
  if (known) return known;
  const file = (path: string, content: string) => ({ path, content, mode: "100644" as const, type: "blob" as const });
  const tree = [file(RECORD_FILES.context, json), ...(order ? [file(RECORD_FILES.order, orderJson(order))] : [])];
  return (await rest.git.createTree({ ...at, tree }).catch(needs(PERMISSION, "keep its record"))).data.sha;
}

const contextJson = (task: Task) => JSON.stringify(encodeContext(task));
const digestOf = (task: Task) => `${task.id.key} ${createHash("sha256").update(contextJson(task)).digest("hex")}`;

function remember({ caches }: Repository, record: StoredRecord): StoredRecord {
  treesByContext.set(caches, digestOf(record.task), record.tree);
  return lastRecords.set(caches, record.task.id.key, record);
}

/** Deletes all but the last. While a merge is watched it does nothing, since more are to come. */
export async function pruneRecords(
  repository: Repository,
  key: string,
  list: () => Promise<RecordRef[]>,
): Promise<void> {
  const task = ledgerIndexOf(repository).get(key);
  if (task && isWatched(task)) return;
  const listed = await list();
  const last = Math.max(task?.seq ?? 0, listed.at(-1)?.seq ?? 0);
  const old = listed.filter(({ seq }) => seq < last);
  await deleteRefs(
    repository,
    old.map(({ seq, sha }) => ({ ref: recordRef(key, seq), sha })),
  );
}
