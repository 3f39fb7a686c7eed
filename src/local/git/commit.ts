import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import type { Change, Publication } from "../../core/formats/change.ts";
import { NO_SIDE_EFFECTS, PLAIN_INDEX } from "../../git/config.ts";
import { git, GitError } from "../../git/git.ts";
import { hasCommit, type Identity } from "./checkout.ts";

/** Writes the publication's commit. No ref or file of the user's is touched, nor their index. */
export async function writeCommit(
  { root, identity }: { root: string; identity: Identity },
  { parents, treeOf, changes, message, signoff }: Publication,
): Promise<string> {
  const tree = await writeTree(root, treeOf, changes).catch(async (error: unknown) => {
    throw (await hasCommit(root, treeOf))
      ? error
      : new PermanentError(`Commit ${treeOf} is no longer in this repository.`);
  });
  const text = `${message.trimEnd()}\n${signoff ? `Signed-off-by: ${identity.committer}\n` : ""}`;
  const args = [...(identity.signs ? ["-S"] : []), ...parents.flatMap((parent) => ["-p", parent]), "-m", text, tree];
  const options = { config: ["i18n.commitEncoding=UTF-8"], interactive: identity.signs };
  return git(root, ["commit-tree", ...args], options).catch((error: unknown) => {
    if (!identity.signs || !(error instanceof GitError)) throw error;
    throw new PermanentError(`Git could not sign the commit, as \`commit.gpgsign\` asks: ${error.stderr.trim()}`);
  });
}

/** Applies the changes to a commit's tree, on a temporary index. */
async function writeTree(root: string, commit: string, changes: Change[]): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "ralph-commit-"));
  const options = { env: { GIT_INDEX_FILE: join(folder, "index") }, config: [...NO_SIDE_EFFECTS, ...PLAIN_INDEX] };
  const run = (args: string[], lines: string[] = []) => git(root, args, { ...options, input: lines.join("") });
  try {
    const files = changes.filter((change) => "content" in change);
    files.forEach(({ content }, at) => writeFileSync(join(folder, String(at)), content, "base64"));
    const names = files.map((_, at) => `${join(folder, String(at))}\n`);
    // The worker has applied the filters already.
    const hashing = run(["hash-object", "-w", "--no-filters", "--stdin-paths"], names);
    const blobs = (await Promise.all([hashing, run(["read-tree", commit])]))[0].split("\n");
    const entries = [
      ...changes.flatMap(({ path, mode }) => (mode === "deleted" ? `0 ${"0".repeat(commit.length)}\t${path}\0` : [])),
      ...changes.flatMap((change) => ("commit" in change ? `${change.mode} ${change.commit}\t${change.path}\0` : [])),
      ...files.map(({ path, mode }, at) => `${mode} ${blobs[at]}\t${path}\0`),
    ];
    await run(["update-index", "-z", "--index-info"], entries);
    // A partial clone need not hold the files that stay as they are.
    return await run(["write-tree", "--missing-ok"]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
