import type { FileVersion } from "../../core/formats/change.ts";
import { Cache } from "../cache.ts";
import type { Repository } from "../repository.ts";

interface Entry {
  path: string;
  mode: string;
  sha: string;
  size?: number;
}

const trees = new Cache<string, Entry[]>();
const blobs = new Cache<string, string>();

/** From trees and blobs, since `contents` gives no mode and reads a link as the file that it leads to. */
export async function readFiles(repository: Repository, commit: string, paths: string[], maxBytes: number) {
  const { rest, at, caches } = repository;
  const found = [];
  for (const path of paths) {
    const { mode, sha = "", size = 0 } = (await entryAt(repository, commit, path)) ?? {};
    if (mode === "100644" || mode === "100755") found.push({ path, mode, sha, size } as const);
  }
  if (found.reduce((sum, { size }) => sum + size, 0) > maxBytes) return [];

  const files: FileVersion[] = [];
  for (const { path, mode, sha } of found) {
    const content = await blobs.fetch(caches, sha, async () =>
      (await rest.git.getBlob({ ...at, file_sha: sha })).data.content.replaceAll("\n", ""),
    );
    files.push({ path, mode, content });
  }
  return files;
}

/** Folder by folder, since GitHub cuts the listing of a whole large tree short. */
async function entryAt({ rest, at, caches }: Repository, commit: string, path: string): Promise<Entry | undefined> {
  let entry: Entry | undefined = { path: "", mode: "040000", sha: commit };
  for (const name of path.split("/")) {
    if (entry?.mode !== "040000") return undefined;
    const folder = { ...at, tree_sha: entry.sha };
    const listing: Entry[] = await trees.fetch(
      caches,
      entry.sha,
      async () => (await rest.git.getTree(folder)).data.tree,
    );
    entry = listing.find((one) => one.path === name);
  }
  return entry;
}
