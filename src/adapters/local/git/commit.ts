import type { Change, Publication } from "../../../core/model/change.ts";
import type { Identity } from "./checkout.ts";
import { git } from "./run.ts";

/** `fast-import` builds every commit on a ref. This one is reset before it would be written. */
const SCRATCH = "refs/ralph/scratch";

/** Writes a commit whose tree is `tree` with the changes applied. No ref, index or file is touched. */
export async function writeCommit(
  root: string,
  { parents, changes, message, signoff }: Publication,
  { tree, identity }: { tree: string; identity: Identity },
): Promise<string> {
  const text = `${message.trimEnd()}\n${signoff ? `Signed-off-by: ${identity.committer}\n` : ""}`;
  const stream = [
    `commit ${SCRATCH}\nmark :1\nauthor ${identity.author} now\ncommitter ${identity.committer} now\n`,
    ...data(Buffer.from(text)),
    ...parents.map((parent, index) => `${index ? "merge" : "from"} ${parent}\n`),
    `M 040000 ${tree} ""\n`,
    // Deletions go first, so that a file may take the place of a folder.
    ...changes.filter(({ mode }) => mode === "deleted").flatMap(command),
    ...changes.filter(({ mode }) => mode !== "deleted").flatMap(command),
    `\nget-mark :1\nreset ${SCRATCH}\n\ndone\n`,
  ];
  const commit = await git(root, ["fast-import", "--quiet", "--done", "--date-format=now"], {
    input: Buffer.concat(stream.map((part) => Buffer.from(part))),
  });
  if (!identity.signs) return commit;
  const lineage = parents.flatMap((parent) => ["-p", parent]);
  return git(root, ["commit-tree", "-S", ...lineage, `${commit}^{tree}`], { input: text, interactive: true });
}

const data = (bytes: Buffer) => [`data ${bytes.length}\n`, bytes, "\n"];

const quoted = (path: string) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

const command = (change: Change) =>
  change.mode === "deleted"
    ? [`D ${quoted(change.path)}\n`]
    : [`M ${change.mode} inline ${quoted(change.path)}\n`, ...data(Buffer.from(change.content, "base64"))];
