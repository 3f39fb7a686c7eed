import { existsSync } from "node:fs";
import { join } from "node:path";
import { NO_SIDE_EFFECTS } from "../../git/config.ts";
import { entriesOf, git } from "../../git/git.ts";
import { removeFolder } from "../state/files.ts";
import { submodulesIn } from "./checkouts.ts";

/** Notes how a clone and its submodules stand, and returns a function that restores that. Ignored files are left alone. */
export async function takeSnapshot(dir: string): Promise<() => Promise<void>> {
  const run = (...args: string[]) => git(dir, args, { config: NO_SIDE_EFFECTS });
  const untracked = async () => entriesOf(await run("ls-files", "-z", "--others", "--exclude-standard", "--directory"));
  await run("add", "--update");
  const [tree, present] = [await run("write-tree"), new Set(await untracked())];
  const folders = (await submodulesIn(dir, tree)).map(({ path }) => join(dir, path));
  const inner = await Promise.all(folders.filter((folder) => existsSync(join(folder, ".git"))).map(takeSnapshot));
  return async () => {
    await run("read-tree", "--reset", "-u", tree);
    for (const path of await untracked()) if (!present.has(path)) removeFolder(join(dir, path));
    for (const restore of inner) await restore();
  };
}
