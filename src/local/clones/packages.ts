import { copyFileSync, existsSync, mkdirSync, readdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entriesOf } from "../../worker/tree/git.ts";
import { git } from "../git/run.ts";

/** Folders that package managers fill. Build output is left out: a stale copy could pass a gate that should fail. */
const INSTALLED = /^(node_modules|\.?venv|\.?env|vendor|\.bundle|bower_components|Pods|deps|\.pixi)$/;
const DOT_ENV = /^\.env(\.|$)/;

/** Gives a fresh work tree the ignored things that the project needs to run: its packages and its `.env` files. */
export async function lendDependencies(root: string, tree: string, { packages }: { packages: boolean }) {
  // Only what the project itself ignores: the worker would take anything else for the agent's work.
  const flags = ["--others", "--ignored", "--exclude-per-directory=.gitignore", "--directory"];
  const ignored = await git(root, ["ls-files", "-z", ...flags]);
  for (const path of entriesOf(ignored)) {
    const [from, to] = [join(root, path), join(tree, path)];
    if (existsSync(to) || !existsSync(dirname(to))) continue;
    const found = statSync(from, { throwIfNoEntry: false });
    if (found?.isDirectory() && packages && INSTALLED.test(basename(path))) linkEntries(from, to);
    else if (found?.isFile() && DOT_ENV.test(basename(path))) copyFileSync(from, to);
  }
}

/**
 * A folder of links rather than a link to the folder: `node_modules/` ignores only a real folder, reinstalling in it
 * leaves the user's packages alone, and a workspace's relative link leads to the work tree's own copy of the package.
 */
function linkEntries(from: string, to: string): void {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, link] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory() && (entry.name.startsWith("@") || entry.name === ".bin")) linkEntries(source, link);
    else if (entry.isFile()) copyFileSync(source, link);
    else symlinkSync(entry.isSymbolicLink() ? readlinkSync(source) : source, link);
  }
}
