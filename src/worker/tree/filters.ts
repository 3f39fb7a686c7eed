import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ABSENT, diff, type Difference, type Entry, pathsOf, writeTree } from "../../git/entries.ts";
import { nulSeparated } from "../../git/git.ts";
import type { Git } from "../../git/work-tree.ts";
import { scratchOf } from "./files.ts";
import { indexOf } from "./stage.ts";

interface Known {
  /** The tree that the changes apply to. */
  tree: string;
  /** Git on an index that holds that tree. */
  index: Git;
  /** The filters through which a file can be stored here. */
  usable: string[];
  /** The sides of a merge's conflicts. */
  sides: Entry[];
}

export const holdsAttributes = ({ path }: Entry): boolean => /(?:^|\/)\.gitattributes$/i.test(path);

const takenOff = (path: string, filter: string): string =>
  `The change takes the filter \`${filter}\` off ${path}, which would then be stored unfiltered. Leave the filter on it.`;

/** A filter may be all that keeps a file secret, so no change may store a file without the one that it should have. */
export async function refusedForFilters(git: Git, changes: Difference[], known: Known): Promise<string[]> {
  const written = changes.filter(({ mode }) => mode.startsWith("100"));
  const changesRules = changes.some(holdsAttributes);
  const kept = changesRules ? await git.list(["ls-files", "-z"]) : pathsOf(written);
  const deleted = changes.filter(({ mode, old }) => mode === ABSENT && old.mode.startsWith("100"));
  const [before, used] = await Promise.all([
    filtersOf(known.index, [...kept, ...pathsOf(deleted)], "--cached"),
    filtersOf(git, kept),
  ]);
  // The work tree's rules differ from the commit's where a `.gitattributes` is ignored.
  const after = changesRules ? await filtersOf(await indexOf(git, known.tree, changes), kept, "--cached") : before;

  const refusals = kept.flatMap((path) => {
    const wanted = before.get(path) ?? after.get(path);
    return wanted && (after.get(path) !== wanted || used.get(path) !== wanted) ? takenOff(path, wanted) : [];
  });

  for (const { path, id, old } of written) {
    const filter = used.get(path);
    // Content that git already has needs no filter, provided that it was stored through the same one.
    const source = [old, ...known.sides, ...deleted.map((one) => one.old)].find((one) => one.id === id);
    if (!filter || known.usable.includes(filter) || (source && before.get(source.path) === filter)) continue;
    const why =
      filter === "lfs"
        ? "belongs in Git LFS, which Ralph cannot write to"
        : `needs the filter \`${filter}\`, which is not configured`;
    refusals.push(`${path} ${why} here. Leave the file as it is.`);
  }

  const filtered = deleted.filter(({ path }) => before.has(path));
  for (const { path, old } of filtered.length ? await renames(git, known.tree, changes, filtered, before) : []) {
    const filter = before.get(old.path);
    if (filter && used.get(path) !== filter) refusals.push(takenOff(`${old.path} by renaming it to ${path}`, filter));
  }
  return refusals;
}

async function filtersOf(git: Git, paths: string[], ...flags: string[]): Promise<Map<string, string>> {
  const output = await git.bytes(["check-attr", "-z", "--stdin", ...flags, "filter"], nulSeparated(paths));
  const rows = [...output.toString().matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)];
  return new Map(
    rows.flatMap(([, path = "", name = ""]) => (/^(?:unspecified|unset|set|)$/.test(name) ? [] : [[path, name]])),
  );
}

/** Git sees that a filtered file was renamed to an unfiltered one only when both are compared as they are checked out. */
async function renames(git: Git, tree: string, changes: Entry[], deleted: Difference[], filters: Map<string, string>) {
  // The rule that named the filter may be gone from the work tree.
  const rule = join(scratchOf(git.dir), "fallback-attributes");
  const plain: Entry[] = [];
  for (const { old } of deleted) {
    writeFileSync(rule, `* filter=${filters.get(old.path)}\n`);
    const show = ["-c", `core.attributesFile=${rule}`, "cat-file", "--filters", `--path=${old.path}`, old.id];
    const content = await git.bytes(show).catch(() => undefined);
    if (content) plain.push({ ...old, id: await git.text(["hash-object", "-w", "--stdin"], content) });
  }
  const from = await writeTree(await indexOf(git, tree, plain));
  return diff(await indexOf(git, tree, changes), "diff-index", "--cached", "-M", "--diff-filter=R", from);
}
