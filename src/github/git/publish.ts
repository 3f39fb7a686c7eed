import { isUtf8 } from "node:buffer";
import type { Change, CommitMessage, Publication } from "../../core/formats/change.ts";
import { PermanentError } from "../../core/errors.ts";
import type { Rest } from "../http/client.ts";
import { explained, needs, says, statusOf, errorMessage } from "../http/errors.ts";
import { moveBranch } from "./refs.ts";
import type { Repository } from "../repository.ts";
import { Cache } from "../cache.ts";

/** GitHub times out on trees of about twice this. */
const BATCH = { entries: 100, characters: 1_000_000 };
const MAX_INLINE_BYTES = 500_000;
const PERMISSION = "Contents: write";

type Entry = NonNullable<Parameters<Rest["git"]["createTree"]>[0]>["tree"][number];

export const treesByCommit = new Cache<string, string>();
/** Who GitHub names as the author of Ralph's commits. */
export const commitAuthor = new Cache<void, { name: string; email: string }>();

export async function publish(repository: Repository, publication: Publication): Promise<string | undefined> {
  const { branch, expected, changes } = publication;
  const tree = await applyChanges(repository, await treeOf(repository, publication.treeOf), changes);
  const sha = await commit(repository, tree, publication).catch(needs(PERMISSION, "make a commit"));
  treesByCommit.set(repository.caches, sha, tree);
  return (await moveBranch(repository, branch, { from: expected, to: sha })) ? sha : undefined;
}

const treeOf = ({ rest, at, caches }: Repository, sha: string): Promise<string> =>
  treesByCommit.fetch(caches, sha, async () => (await rest.git.getCommit({ ...at, commit_sha: sha })).data.tree.sha);

/** It names no author, since only then does GitHub sign an App's commit. */
async function commit(repository: Repository, tree: string, publication: Publication): Promise<string> {
  const { rest, at } = repository;
  const message = await messageOf(repository, publication, publication.treeOf);
  return (await rest.git.createCommit({ ...at, tree, parents: publication.parents, message })).data.sha;
}

/** Who signs off is learnt from a commit on top of `parent` that no branch gets. */
export async function messageOf(repository: Repository, { message, signoff }: CommitMessage, parent: string) {
  const { rest, at, caches } = repository;
  if (!signoff) return message;
  const { name, email } = await commitAuthor.fetch(caches, undefined, async () => {
    const tree = await treeOf(repository, parent);
    return (await rest.git.createCommit({ ...at, tree, parents: [parent], message })).data.author;
  });
  const text = message.trimEnd();
  return `${text}${text.includes("\n") ? "\n" : "\n\n"}Signed-off-by: ${name} <${email}>`;
}

async function applyChanges(repository: Repository, base: string, changes: Change[]): Promise<string> {
  // Deletions go first, so that a file can take the place of a folder.
  const ordered = changes.toSorted((a, b) => Number(b.mode === "deleted") - Number(a.mode === "deleted"));
  let tree = base;
  let batch: Entry[] = [];
  let characters = 0;
  for (const change of ordered) {
    const entry = await entryFor(repository, change);
    const size = entry.content?.length ?? 0;
    if (batch.length === BATCH.entries || characters + size > BATCH.characters) {
      tree = await createTree(repository, tree, batch);
      [batch, characters] = [[], 0];
    }
    batch.push(entry);
    characters += size;
  }
  return createTree(repository, tree, batch);
}

/** Text goes inline, which saves a write for each file; what a JSON string would alter goes as a blob. */
async function entryFor({ rest, at }: Repository, change: Change): Promise<Entry> {
  if (change.mode === "deleted") return { path: change.path, mode: "100644", type: "blob", sha: null };
  if ("commit" in change) return { path: change.path, mode: change.mode, type: "commit", sha: change.commit };
  const entry = { path: change.path, mode: change.mode, type: "blob" as const };
  const bytes = Buffer.from(change.content, "base64");
  const isText = bytes.length > 0 && bytes.length <= MAX_INLINE_BYTES && isUtf8(bytes);
  if (isText && !bytes.includes(0) && !bytes.includes("\uFEFF")) return { ...entry, content: bytes.toString() };
  const blob = await rest.git
    .createBlob({ ...at, content: bytes.toString("base64"), encoding: "base64" })
    .catch(needs(PERMISSION, "store a file"));
  return { ...entry, sha: blob.data.sha };
}

async function createTree(repository: Repository, base: string, entries: Entry[]): Promise<string> {
  const { rest, at } = repository;
  if (entries.length === 0) return base;
  try {
    return (await rest.git.createTree({ ...at, base_tree: base, tree: entries })).data.sha;
  } catch (error) {
    if (says(error, /BadObjectState/)) {
      // Deleting a file that is already gone is an error to GitHub.
      const { data } = await rest.git.getTree({ ...at, tree_sha: base, recursive: "1" });
      const present = new Set(data.tree.map(({ path }) => path));
      const possible = entries.filter(({ sha, path = "" }) => sha !== null || present.has(path));
      if (!data.truncated && possible.length < entries.length) return createTree(repository, base, possible);
    }
    const namesWorkflow = entries.some(({ path }) => path?.startsWith(".github/workflows/"));
    const failure = explained(error, "store the change", namesWorkflow ? "Workflows: write" : PERMISSION);
    if (failure !== error || statusOf(error) !== 422 || says(error, /timed out|base_tree/i)) throw failure;
    throw new PermanentError(`GitHub would not store the change: ${errorMessage(error)}.`);
  }
}
