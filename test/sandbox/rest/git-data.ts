import { readCommit, treeOf } from "../git/commits.ts";
import { editTree, entryAt, readTree, SUBMODULE, typeOf, walkTree } from "../git/trees.ts";
import { presentGitCommit, presentRef } from "../present/commits.ts";
import { notAccessible } from "../state/access.ts";
import { found, ApiError, requireFields, requireOneOf } from "../state/errors.ts";
import type { Json, Repo } from "../state/model.ts";
import { createCommit, forbiddenWorkflow, guardRef, moveRef, resolve } from "../state/refs.ts";
import { created, noContent, raw, route, type Call } from "./route.ts";

const [READ, WRITE] = ["contents:read", "contents:write"] as const;
const MODES = ["100644", "100755", "040000", "160000", "120000"];
const LARGEST_BLOB = 40 * 2 ** 20;
const LARGEST_NEW_TREE = { entries: 200, bytes: 2_500_000 };
const LONGEST_TREE_LISTING = 100_000;

/** Base64 as GitHub sends it, in lines. */
export const wrapped = (data: Buffer) => data.toString("base64").replace(/.{1,60}/g, "$&\n");

const treeNamed = (repo: Repo, name: string) =>
  repo.git.read(name)?.type === "tree" ? name : treeOf(repo.git, resolve(repo, name));

/** A ref that is only moments old may not be readable yet. */
const isVisible = ({ hub, repo, actor }: Call, ref: string) =>
  repo.git.refs.has(ref) && !(actor?.controller && hub.now() - repo.refCreatedAt.get(ref) < repo.quirks.lagMs);

function presentTree(repo: Repo, sha: string, recursive = false) {
  const entries = recursive ? walkTree(repo.git, sha) : readTree(repo.git, sha);
  const tree = entries.slice(0, LONGEST_TREE_LISTING).map((entry) => {
    const type = typeOf(entry.mode);
    const size = type === "blob" ? repo.git.read(entry.sha).data.length : undefined;
    return { ...entry, type, size, url: type === "commit" ? undefined : `${repo.url}/git/${type}s/${entry.sha}` };
  });
  return { sha, url: `${repo.url}/git/trees/${sha}`, tree, truncated: entries.length > tree.length };
}

function createBlob({ repo, body }: Call) {
  requireFields(body, "content");
  const data = Buffer.from(body.content, body.encoding === "base64" ? "base64" : "utf8");
  if (data.length > LARGEST_BLOB) throw new ApiError(422, "Sorry, your input was too large to process.");
  if (repo.quirks.pushProtection?.test(data.toString())) {
    const metadata = { secret_scanning: { bypass_placeholders: [{ placeholder_id: "1", token_type: "GENERIC" }] } };
    throw new ApiError(422, "Repository rule violations found\n\nSecret detected in content\n\n", { metadata });
  }
  const sha = repo.git.write("blob", data);
  return created({ sha, url: `${repo.url}/git/blobs/${sha}` });
}

function editFor({ git }: Repo, base: string | undefined, { path, mode, sha, content }: Json) {
  if ((sha === undefined) === (content === undefined)) {
    throw new ApiError(
      422,
      "Must supply either tree.sha or tree.content. Request will be rejected if both are present.",
    );
  }
  if (path.split("/").some((name) => ["", ".", "..", ".git"].includes(name.toLowerCase()))) {
    throw new ApiError(422, "tree.path contains a malformed path component");
  }
  requireOneOf(mode, MODES);
  if (sha === null && !entryAt(git, base, path)) throw new ApiError(422, "GitRPC::BadObjectState");
  if (sha && mode !== SUBMODULE && git.read(sha)?.type !== typeOf(mode))
    throw new ApiError(422, `tree.sha ${sha} is not a valid ${typeOf(mode)}`);
  return { path, mode, sha: content === undefined ? sha : git.write("blob", content) };
}

function createTree({ repo, actor, body }: Call) {
  requireFields(body, "tree");
  if (body.tree.length === 0) throw new ApiError(422, "Invalid tree info");
  const bytes = body.tree.reduce((total, { content = "" }) => total + Buffer.byteLength(content), 0);
  if (body.tree.length > LARGEST_NEW_TREE.entries || bytes > LARGEST_NEW_TREE.bytes) {
    throw new ApiError(422, "Sorry, your request timed out. It's likely that your input was too large to process.");
  }
  const base = body.base_tree && treeNamed(repo, body.base_tree);
  if (body.base_tree && !base) throw new ApiError(422, "base_tree is not a valid tree oid");
  const edits = body.tree.map((entry) => editFor(repo, base, entry));
  if (forbiddenWorkflow(repo, actor, edits, "trees")) throw notAccessible(actor);
  return created(presentTree(repo, editTree(repo.git, base, edits)));
}

function createGitCommit({ hub, repo, actor, body }: Call) {
  requireFields(body, "message", "tree");
  const { message, tree, parents = [] } = body;
  if (repo.git.read(tree)?.type !== "tree") throw new ApiError(422, "Tree SHA does not exist");
  if (parents.some((sha) => !readCommit(repo.git, sha)))
    throw new ApiError(422, "Parent SHA does not exist or is not a commit object");
  const [author, committer] = [body.author, body.committer].map(
    (who) => who && { ...who, time: who.date ? Date.parse(who.date) : hub.now() },
  );
  return created(presentGitCommit(repo, createCommit(repo, actor, { message, tree, parents, author, committer })));
}

function writeRef({ repo, actor, body }: Call, ref: string, sha: string | undefined) {
  guardRef(repo, actor, ref, sha, body.force);
  moveRef(repo, actor, ref, sha);
  return sha ? presentRef(repo, ref) : noContent();
}

function existingRef({ repo, params }: Call) {
  if (!repo.git.refs.has(`refs/${params.ref}`)) throw new ApiError(422, "Reference does not exist");
  return `refs/${params.ref}`;
}

function matchingRefs(call: Call) {
  const refs = [...call.repo.git.refs.keys()].filter(
    (ref) => ref.startsWith(`refs/${call.params.ref ?? ""}`) && isVisible(call, ref),
  );
  return refs.sort().map((ref) => presentRef(call.repo, ref));
}

function oneRef(call: Call) {
  found(isVisible(call, `refs/${call.params.ref}`));
  return presentRef(call.repo, `refs/${call.params.ref}`);
}

export const gitDataRoutes = [
  route("POST ~/git/blobs", WRITE, createBlob),
  route("GET ~/git/blobs/{file_sha}", READ, ({ repo, params: { file_sha: sha }, accept }) => {
    const { data } = found(repo.git.read(sha)?.type === "blob" && repo.git.read(sha));
    if (accept.includes("raw")) return raw(data);
    return {
      sha,
      node_id: `B_${sha}`,
      url: `${repo.url}/git/blobs/${sha}`,
      size: data.length,
      content: wrapped(data),
      encoding: "base64",
    };
  }),
  route("POST ~/git/trees", WRITE, createTree),
  route("GET ~/git/trees/{tree_sha}", READ, ({ repo, params, query }) =>
    presentTree(repo, found(treeNamed(repo, params.tree_sha)), "recursive" in query),
  ),
  route("POST ~/git/commits", WRITE, createGitCommit),
  route("GET ~/git/commits/{commit_sha}", READ, ({ repo, params }) =>
    presentGitCommit(repo, found(readCommit(repo.git, params.commit_sha)).sha),
  ),

  route("GET ~/git/ref/{ref}", READ, oneRef),
  route("GET ~/git/matching-refs/{ref}", READ, matchingRefs),
  route("POST ~/git/refs", WRITE, (call) => {
    requireFields(call.body, "ref", "sha");
    if (call.repo.git.refs.has(call.body.ref) && !call.repo.quirks.overwritesRefs)
      throw new ApiError(422, "Reference already exists");
    return created(writeRef(call, call.body.ref, call.body.sha));
  }),
  route(
    "PATCH ~/git/refs/{ref}",
    WRITE,
    (call) => (requireFields(call.body, "sha"), writeRef(call, existingRef(call), call.body.sha)),
  ),
  route("DELETE ~/git/refs/{ref}", WRITE, (call) => writeRef(call, existingRef(call), undefined)),

  // GitHub no longer describes these two, but still answers them.
  route("GET ~/git/refs", READ, matchingRefs),
  route("GET ~/git/refs/{ref}", READ, (call) =>
    call.repo.git.refs.has(`refs/${call.params.ref}`)
      ? oneRef(call)
      : found(matchingRefs(call)[0]) && matchingRefs(call),
  ),
];
