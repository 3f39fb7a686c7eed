import type { FileVersion } from "../../core/formats/change.ts";
import { entriesOf, git, gitBytes } from "../../git/git.ts";

const FILE_ENTRY = /^(100644|100755) blob (\w+) +(\d+)\t(.*)$/s;

export async function readFiles(root: string, commit: string, paths: string[], maxBytes: number) {
  const listing = await git(root, ["--literal-pathspecs", "ls-tree", "-z", "--long", commit, "--", ...paths]);
  const found = entriesOf(listing).flatMap((entry) => {
    const [, mode, id = "", size, path = ""] = FILE_ENTRY.exec(entry) ?? [];
    return paths.includes(path) ? { path, mode: mode as FileVersion["mode"], id, size: Number(size) } : [];
  });
  if (found.reduce((sum, { size }) => sum + size, 0) > maxBytes) return [];

  const files: FileVersion[] = [];
  for (const { path, mode, id } of found) {
    files.push({ path, mode, content: (await gitBytes(root, ["cat-file", "blob", id])).toString("base64") });
  }
  return files;
}
