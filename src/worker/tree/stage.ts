import { createHash } from "node:crypto";
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../core/guards/limits.ts";
import { ABSENT, diff, type Difference, type Entry, isFile, setEntries, SUBMODULE } from "../../git/entries.ts";
import { nulSeparated } from "../../git/git.ts";
import type { Git } from "../../git/work-tree.ts";
import { scratchOf, statOf } from "./files.ts";

type Status = Record<"paths" | "ignored", string[]>;

/** An id that no object has, as long as those of this commit's repository. */
const madeUpId = (commit: string, seed = ""): string =>
  createHash("sha256").update(seed).digest("hex").slice(0, commit.length);

/**
 * `git add -A`, except in these submodules. `paths` differed from `HEAD` in the work tree or the index. Of `ignored`,
 * a folder stands for all that is in it.
 */
export async function stageAll(git: Git, commit: string, submodules: string[]): Promise<Status> {
  const status = await statusOf(git, madeUpId(commit));
  if (status.paths.length === 0) return status;
  // A file that is too large to send is not read. Its id changes when the file does.
  const tooLarge = status.paths.flatMap((path) => {
    const { size = 0, ctimeMs } = statOf(join(git.dir, path)) ?? {};
    return size > MAX_FILE_BYTES ? { path, mode: "100644", id: madeUpId(commit, `${size} ${ctimeMs}`) } : [];
  });
  await setEntries(git, tooLarge);
  const present = submodules.filter((path) => statOf(join(git.dir, path))?.isDirectory());
  const skipped = nulSeparated([...tooLarge.map(({ path }) => path), ...present]);
  if (skipped) await git.bytes(["update-index", "--assume-unchanged", "-z", "--stdin"], skipped);
  await git.bytes(["add", "--all"]);
  if (skipped) await git.bytes(["update-index", "--no-assume-unchanged", "-z", "--stdin"], skipped);
  return status;
}

/** Project generators run `git init`, and git looks into such a folder only once the index has a file in it. */
async function statusOf(git: Git, anyId: string, opened: string[] = []): Promise<Status> {
  const flags = ["--untracked-files=all", "--ignored=matching", "--no-renames", "--ignore-submodules=dirty"];
  const [paths, ignored]: [string[], string[]] = [[], []];
  for (const line of await git.list(["status", "--porcelain", "-z", ...flags])) {
    (line.startsWith("!") ? ignored : paths).push(line.slice(3));
  }
  const repositories = paths.filter((path) => path.endsWith("/") && !opened.includes(path));
  if (repositories.length === 0) return { paths, ignored };
  const placeholders = repositories.map((folder) => ({
    path: `${folder}.ralph-placeholder`,
    mode: "100644",
    id: anyId,
  }));
  await setEntries(git, placeholders);
  return statusOf(git, anyId, [...opened, ...repositories]);
}

/**
 * What the agent staged, of which the work tree says nothing: `add --force`, `rm --cached`, `update-index --chmod` and a
 * submodule's commit. The ids of its files are not taken over, so `stageAll` reads each of them afresh.
 */
export async function stagedByAgent(own: Git, tree: string, commit: string): Promise<Entry[]> {
  // An index that was lost, or that belongs to a new repository, would read as the removal of every file.
  if (!statOf(join(own.dir, ".git", "index")) || !(await own.succeeds(["cat-file", "-e", commit]))) return [];
  const staged = await diff(own, "diff-index", "--cached", tree).catch(() => []);
  const isNewSubmodule = ({ mode, old }: Difference) => mode === SUBMODULE && old.mode !== SUBMODULE;
  const declared = staged.some(isNewSubmodule)
    ? ((await own.ask(["config", "--file=.gitmodules", "-z", "--get-regexp", "\\.path$"])) ?? "")
    : "";
  return staged
    .filter((entry) => entry.status !== "U" && (!isNewSubmodule(entry) || declared.includes(`\n${entry.path}\0`)))
    .filter(({ mode, path }) => mode === ABSENT || statOf(join(own.dir, path)))
    .map((entry) => (isFile(entry) ? { ...entry, id: isFile(entry.old) ? entry.old.id : madeUpId(commit) } : entry));
}

/** Git on a spare index that holds `tree` with these entries. It lasts until the next call. */
export async function indexOf(git: Git, tree: string, entries: Entry[] = []): Promise<Git> {
  const spare = git.with({ GIT_INDEX_FILE: join(scratchOf(git.dir), "spare-index") });
  await spare.bytes(["read-tree", tree]);
  await setEntries(spare, entries);
  return spare;
}
