import type { Change } from "../../core/model/change.ts";
import type { Objects } from "./objects.ts";

const FOLDER = "40000";

/** By name. Names are in Latin-1, one character to a byte, since git sorts bytes and need not hold UTF-8. */
type Entries = Map<string, { mode: string; id: string }>;

/** The id of `tree` with the changes applied. Only the folders on their paths are read. */
export async function changedTree(objects: Objects, tree: string, changes: Change[]): Promise<string> {
  const inBytes = changes.map((change) => ({ ...change, path: Buffer.from(change.path).toString("latin1") }));
  return objects.write("tree", encode(await edit(objects, tree, inBytes)));
}

async function edit(objects: Objects, tree: string | undefined, changes: Change[]): Promise<Entries> {
  const entries = await read(objects, tree);
  const deeper = new Map<string, Change[]>();
  for (const change of changes) {
    const [name = "", ...rest] = change.path.split("/");
    if (rest.length) deeper.set(name, [...(deeper.get(name) ?? []), { ...change, path: rest.join("/") }]);
    else if (change.mode === "deleted") entries.delete(name);
    else entries.set(name, { mode: change.mode, id: objects.write("blob", Buffer.from(change.content, "base64")) });
  }
  for (const [name, inner] of deeper) {
    const old = entries.get(name);
    const folder = old?.mode === FOLDER ? old.id : undefined;
    const inside = await edit(objects, folder, inner);
    if (inside.size) entries.set(name, { mode: FOLDER, id: objects.write("tree", encode(inside)) });
    else if (folder) entries.delete(name);
  }
  return entries;
}

/** Each entry is `<mode> <name>\0` and then its id in binary. */
async function read(objects: Objects, tree: string | undefined): Promise<Entries> {
  const entries: Entries = new Map();
  if (!tree) return entries;
  const content = (await objects.find(tree))?.content;
  if (!content) throw new Error(`The tree ${tree} is missing. Run \`git fsck\` to check the repository.`);
  for (let at = 0; at < content.length;) {
    const [space, end] = [content.indexOf(" ", at), content.indexOf(0, at)];
    const mode = content.toString("latin1", at, space).replace(/^0/, "");
    at = end + 1 + tree.length / 2;
    entries.set(content.toString("latin1", space + 1, end), { mode, id: content.toString("hex", end + 1, at) });
  }
  return entries;
}

/** Git sorts a folder as if its name ended in a slash. */
function encode(entries: Entries): Buffer {
  const rows = [...entries].map(([name, { mode, id }]) => ({
    key: mode === FOLDER ? `${name}/` : name,
    bytes: [Buffer.from(`${mode} ${name}\0`, "latin1"), Buffer.from(id, "hex")],
  }));
  return Buffer.concat(rows.sort((a, b) => (a.key < b.key ? -1 : 1)).flatMap(({ bytes }) => bytes));
}
