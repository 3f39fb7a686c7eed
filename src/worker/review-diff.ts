import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Order } from "../core/formats/order.ts";
import { isLockFile } from "../core/guards/lock-files.ts";
import { diff as differences, SUBMODULE } from "../git/entries.ts";
import { entriesOf, nulSeparated } from "../git/git.ts";
import type { Git } from "../git/work-tree.ts";
import { stateDirOf } from "./state-files.ts";
import { scratchOf } from "./tree/files.ts";

export const MAX_PROMPT_DIFF_BYTES = 150_000;
/** Each is an argument of git's. Any more stay in their place in the diff. */
const MAX_GENERATED = 200;
const FLAGS = ["--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", "--submodule=short"];

interface Range {
  from: string;
  to: string;
}

/** The prompt's section on the diff. The whole of it goes in the state folder, with lock files and generated files last. */
export async function aboutDiff(git: Git, from: string, { commit: to, base = from }: Order): Promise<string> {
  const range = { from, to };
  const generated = await generatedFiles(git, range, base);
  const named = (magic: string) => generated.map((path) => `:(${magic})${path}`);
  const written = await diffOf(git, "", range, named("exclude,literal"));
  const rest = generated.length ? await patchOf(git, "", range, named("literal")) : Buffer.alloc(0);
  writeFileSync(join(stateDirOf(git.dir), "diff.patch"), Buffer.concat([written, rest]));

  const diff = written.subarray(0, MAX_PROMPT_DIFF_BYTES).toString().trimEnd();
  const fence = "`".repeat((diff.match(/^ ?`+/gm) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const where = written.length > MAX_PROMPT_DIFF_BYTES ? "This is only its start. Read the rest in" : "It is also in";
  const list = generated.map((path) => `- ${JSON.stringify(path).slice(1, -1)}`).join("\n");
  const parts = [
    list && `These lock files and generated files changed. Their diff is last in .wiggum/ralph/diff.patch.\n\n${list}`,
    diff && `${where} .wiggum/ralph/diff.patch.\n\n${fence}diff\n${diff}\n${fence}`,
  ];
  return `=== The diff ===\n\n${parts.filter(Boolean).join("\n\n") || "It is empty."}`;
}

/** With no work tree and no index, no `.gitattributes` of the branch's can pass a file's lines off as binary. */
function bare(git: Git, folder = "", index = "none"): Git {
  const scratch = scratchOf(git.dir);
  return git.inside(scratch).with({ GIT_DIR: join(git.dir, folder, ".git"), GIT_INDEX_FILE: join(scratch, index) });
}

/** By the base's attributes, so that an agent cannot call its own work generated. */
async function generatedFiles(git: Git, { from, to }: Range, base: string): Promise<string[]> {
  const atBase = bare(git, "", "base-index");
  await atBase.bytes(["read-tree", base]);
  const paths = await atBase.list(["diff-tree", "-r", "-z", "--name-only", from, to]);
  const query = ["check-attr", "--cached", "--stdin", "-z", "linguist-generated"];
  const answers = entriesOf(await atBase.bytes(query, nulSeparated(paths)));
  const marked = new Set(answers.filter((_, at) => at % 3 === 0 && ["set", "true"].includes(answers[at + 2] ?? "")));
  return paths.filter((path) => marked.has(path) || isLockFile(path)).slice(0, MAX_GENERATED);
}

function patchOf(git: Git, folder: string, { from, to }: Range, pathspecs: string[]): Promise<Buffer> {
  const prefixes = [`--src-prefix=a/${folder}`, `--dst-prefix=b/${folder}`];
  return bare(git, folder).bytes(["diff", ...FLAGS, ...prefixes, from, to, "--", ...pathspecs]);
}

/** Of the repository or submodule in `folder`, followed by that of each submodule that moved and is checked out. */
async function diffOf(git: Git, folder: string, range: Range, pathspecs: string[] = []): Promise<Buffer> {
  const parts = [await patchOf(git, folder, range, pathspecs)];
  for (const { path, mode, id, old } of await differences(bare(git, folder), "diff-tree", range.from, range.to)) {
    if (mode !== SUBMODULE || old.mode !== SUBMODULE) continue;
    parts.push(await diffOf(git, `${folder}${path}/`, { from: old.id, to: id }).catch(() => Buffer.alloc(0)));
  }
  return Buffer.concat(parts);
}
