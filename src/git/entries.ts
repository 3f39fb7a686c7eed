import { entriesOf, nulSeparated } from "./git.ts";
import type { Git } from "./work-tree.ts";

export const ABSENT = "000000";
export const SUBMODULE = "160000";

/** A path in an index or a tree. With the mode `ABSENT`, that it is not there. */
export interface Entry {
  path: string;
  mode: string;
  id: string;
}

export interface Difference extends Entry {
  old: Entry;
  /** Git's letter for it. */
  status: string;
}

export const isFile = ({ mode }: Entry): boolean => mode !== ABSENT && mode !== SUBMODULE;
export const pathsOf = (entries: Entry[]): string[] => entries.map(({ path }) => path);

/** Runs `diff-tree` or `diff-index`. Renames are found only with `-M`. */
export const diff = async (git: Git, command: string, ...args: string[]): Promise<Difference[]> =>
  parseRawDiff(await git.text([command, "-r", "-z", "--raw", "--ignore-submodules=none", ...args, "--"]));

/** Reads the output of a diff command under `--raw -z`. */
export function parseRawDiff(output: string): Difference[] {
  const fields = entriesOf(output).reverse();
  const differences: Difference[] = [];
  for (let header; (header = fields.pop());) {
    const [oldMode = "", mode = "", oldId = "", id = "", [status = ""] = ""] = header.slice(1).split(" ");
    const old = { path: fields.pop() ?? "", mode: oldMode, id: oldId };
    differences.push({ path: status === "R" ? (fields.pop() ?? "") : old.path, mode, id, old, status });
  }
  return differences;
}

/** The index. A path in conflict has an entry for each side: stage 1 is the ancestor, 2 ours and 3 theirs. */
export async function indexEntries(git: Git, ...args: string[]): Promise<(Entry & { stage: string })[]> {
  return (await git.list(["ls-files", "-z", "--stage", ...args])).map((line) => {
    const [mode = "", id = "", stage = ""] = line.split(/\s/, 3);
    return { path: line.slice(line.indexOf("\t") + 1), mode, id, stage };
  });
}

export async function setEntries(git: Git, entries: Entry[]): Promise<void> {
  const lines = entries.map(({ path, mode, id }) => `${mode} ${id}\t${path}`);
  if (lines.length > 0) await git.bytes(["update-index", "-z", "--index-info"], nulSeparated(lines));
}

export const writeTree = (git: Git): Promise<string> => git.text(["write-tree", "--missing-ok"]);

/** The size of each file, by its id. One that git has not stored is not listed. */
export async function sizesOf(git: Git, entries: Entry[]): Promise<Map<string, number>> {
  const listing = (await batch(git, "--batch-check", entries)).toString();
  return new Map([...listing.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
}

/** The content of each file, by its id. */
export async function contentsOf(git: Git, entries: Entry[]): Promise<Map<string, Buffer>> {
  const output = await batch(git, "--batch", entries);
  const contents = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
    if (type !== "blob") throw new Error(`Git does not have the object ${id}.`);
    contents.set(id, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return contents;
}

async function batch(git: Git, flag: string, entries: Entry[]): Promise<Buffer> {
  const ids = entries.filter(isFile).map(({ id }) => `${id}\n`);
  return ids.length > 0 ? git.bytes(["cat-file", flag], ids.join("")) : Buffer.alloc(0);
}
