import { mayHoldTests, splitterOf } from "../../core/proof/parts.ts";
import { goesWithTests, type PathKind } from "../../core/proof/paths.ts";
import type { ChangedFile, Version } from "../../core/proof/split.ts";
import { ABSENT, contentsOf, type Difference, type Entry, sizesOf, writeTree } from "../../git/entries.ts";
import type { Git } from "../../git/work-tree.ts";
import { indexOf } from "../tree/stage.ts";

/** A larger file is not searched for tests, and counts as source. */
const MAX_SPLIT_BYTES = 1024 * 1024;
const STATUS: Record<string, ChangedFile["status"]> = { A: "added", D: "removed" };

export async function readChange(
  git: Git,
  differences: Difference[],
  kindOf: (path: string) => PathKind,
): Promise<ChangedFile[]> {
  const sidesOf = (difference: Difference) => [difference.old, difference];
  const mixed = differences.filter(
    ({ path }) => !goesWithTests(kindOf(path)) && (splitterOf(path) ?? mayHoldTests(path)),
  );
  const sizes = await sizesOf(git, mixed.flatMap(sidesOf));
  const isReadable = ({ mode, id }: Entry) =>
    mode === ABSENT || (mode.startsWith("100") && (sizes.get(id) ?? Infinity) <= MAX_SPLIT_BYTES);
  const read = new Set(mixed.filter((difference) => sidesOf(difference).every(isReadable)));
  const contents = await contentsOf(git, [...read].flatMap(sidesOf));
  const textOf = ({ id }: Entry) => contents.get(id)?.toString() ?? "";
  return differences.map((one) => ({
    path: one.path,
    kind: kindOf(one.path),
    status: STATUS[one.status] ?? "modified",
    texts: read.has(one) ? { base: textOf(one.old), head: textOf(one) } : undefined,
  }));
}

/** The tree of `head`, with these versions of the changed files. */
export async function mixTree(git: Git, head: string, differences: Difference[], versions: Map<string, Version>) {
  const entries: Entry[] = [];
  for (const { path, mode, old } of differences) {
    const version = versions.get(path);
    if (version === "base") entries.push(old);
    if (typeof version !== "object") continue;
    const id = await git.text(["hash-object", "-w", "--stdin"], version.text);
    entries.push({ path, id, mode: mode === ABSENT ? old.mode : mode });
  }
  return writeTree(await indexOf(git, head, entries));
}
