import { posix } from "node:path";
import { treeOf } from "../git/commits.ts";
import { entryAt, FOLDER, readTree, SUBMODULE, typeOf, type Entry } from "../git/trees.ts";
import { encodePath, presentGitCommit } from "../present/commits.ts";
import { found, ApiError, requireFields } from "../state/errors.ts";
import type { Repo } from "../state/model.ts";
import { branchTip, commitFiles, resolve } from "../state/refs.ts";
import { wrapped } from "./git-data.ts";
import { raw, Reply, route, type Call } from "./route.ts";

const KINDS = { [FOLDER]: "dir", [SUBMODULE]: "submodule", "120000": "symlink" };
/** Past this, the JSON form has no content, and only the raw form does. */
const LARGEST_INLINE_FILE = 2 ** 20;

function presentEntry(repo: Repo, commit: string, { path, mode, sha }: Entry) {
  const type = KINDS[mode] ?? "file";
  const self = `${repo.url}/contents/${encodePath(path)}?ref=${commit}`;
  const [git, html] = [`${repo.url}/git/${typeOf(mode)}s/${sha}`, `${repo.htmlUrl}/blob/${commit}/${encodePath(path)}`];
  return {
    type,
    name: posix.basename(path),
    path,
    sha,
    size: typeOf(mode) === "blob" ? repo.git.read(sha).data.length : 0,

    url: self,
    git_url: git,
    html_url: html,
    download_url: html.replace("/blob/", "/raw/"),
    _links: { self, git, html },
  };
}

function getContents({ repo, params, query, accept }: Call) {
  const { git } = repo;
  const commit = found(resolve(repo, query.ref), `No commit found for the ref ${query.ref}`);
  let entry = found(entryAt(git, treeOf(git, commit), (params.path ?? "").replace(/\/$/, "")));
  if (entry.mode === FOLDER) {
    return readTree(git, entry.sha).map((child) =>
      presentEntry(repo, commit, { ...child, path: posix.join(entry.path, child.path) }),
    );
  }
  if (entry.mode === SUBMODULE) return { ...presentEntry(repo, commit, entry), submodule_git_url: repo.htmlUrl };
  if (KINDS[entry.mode] === "symlink") {
    // A link to a file of the repository reads as that file.
    const target = git.read(entry.sha).data.toString();
    const linked = entryAt(git, treeOf(git, commit), posix.join(posix.dirname(entry.path), target));
    if (!linked || linked.mode in KINDS) return { ...presentEntry(repo, commit, entry), target };
    entry = linked;
  }
  const { data } = git.read(entry.sha);
  if (accept.includes("raw")) return raw(data);
  const content =
    data.length > LARGEST_INLINE_FILE
      ? { content: "", encoding: "none" }
      : { content: wrapped(data), encoding: "base64" };
  return { ...presentEntry(repo, commit, entry), ...content };
}

function changeFile({ repo, actor, params: { path }, body }: Call, content: Buffer | null) {
  const { branch = repo.defaultBranch, message } = body;
  const at = (commit: string) => entryAt(repo.git, treeOf(repo.git, commit), path);
  const before = at(found(branchTip(repo, branch), `Branch ${branch} not found`));
  found(before ?? content);
  requireFields(body, "message", ...(before ? ["sha"] : []));
  if (before && before.sha !== body.sha) throw new ApiError(409, `${path} does not match ${body.sha}`);
  const sha = commitFiles(repo, actor, { branch, message, files: { [path]: content } });
  return new Reply(before ? 200 : 201, {
    content: content && presentEntry(repo, sha, at(sha)),
    commit: presentGitCommit(repo, sha),
  });
}

export const contentRoutes = [
  route("GET ~/contents", "contents:read", getContents),
  route("GET ~/contents/{path}", "contents:read", getContents),
  route("PUT ~/contents/{path}", "contents:write", (call) => {
    requireFields(call.body, "content");
    return changeFile(call, Buffer.from(call.body.content, "base64"));
  }),
  route("DELETE ~/contents/{path}", "contents:write", (call) => changeFile(call, null)),
];
