import type { Publication } from "../../core/model/change.ts";
import { Refusal } from "../../core/model/refusal.ts";
import type { Identity } from "./checkout.ts";
import type { Objects } from "./objects.ts";
import { git, GitError } from "./run.ts";
import { changedTree } from "./tree.ts";

/** Writes the publication's commit. No ref, index or file is touched. */
export async function writeCommit(
  { root, objects, identity }: { root: string; objects: Objects; identity: Identity },
  { parents, treeOf, changes, message, signoff }: Publication,
): Promise<string> {
  const before = await objects.find(`${treeOf}^{tree}`);
  if (!before) throw new Refusal(`Commit ${treeOf} is no longer in this repository.`);
  const tree = await changedTree(objects, before.id, changes);
  const text = `${message.trimEnd()}\n${signoff ? `Signed-off-by: ${identity.committer}\n` : ""}`;
  if (identity.signs) return signed(root, [...parents.flatMap((parent) => ["-p", parent]), "-m", text, tree]);

  const now = timestamp(new Date());
  const header = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${identity.author} ${now}`,
    `committer ${identity.committer} ${now}`,
  ];
  return objects.write("commit", Buffer.from(`${header.join("\n")}\n\n${text}`));
}

async function signed(root: string, args: string[]): Promise<string> {
  try {
    return await git(root, ["commit-tree", "-S", ...args], { interactive: true });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new Refusal(`Git could not sign the commit, as \`commit.gpgsign\` asks: ${error.stderr.trim()}`);
  }
}

/** Such as `1700000000 +0530`. */
function timestamp(date: Date): string {
  const offset = Math.abs(date.getTimezoneOffset());
  const zone = String(Math.floor(offset / 60) * 100 + (offset % 60)).padStart(4, "0");
  return `${Math.floor(date.getTime() / 1000)} ${date.getTimezoneOffset() > 0 ? "-" : "+"}${zone}`;
}
