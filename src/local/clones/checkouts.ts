import { cpSync, existsSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { hashText } from "../../core/text/hash.ts";
import { askGit, entriesOf, git } from "../../git/git.ts";
import { statOf } from "../../worker/tree/files.ts";
import { NeedsUser } from "../errors.ts";
import { type Checkout, findCheckout, hasCommit } from "../git/checkout.ts";
import { namesIn, removeFolder } from "../state/files.ts";
import { addFetchOnlyOrigin, lfsStorageOf, makeTemplate, QUIET, type Template } from "./template.ts";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];

/** Keeps a commit that an agent moved a submodule to from being pruned. */
const refFor = (sha: string) => `refs/ralph/submodules/${sha}`;

/** Checks commits out into private clones of the user's repository, and of their copies of its submodules. */
export class Checkouts {
  readonly #project: Checkout;
  readonly #home: string;
  readonly #templates = new Map<string, Promise<Template>>();
  /** The commit that each folder was last given, and its index then. Git judges a file's freshness by the index's time. */
  readonly #last = new Map<string, { commit: string; index: Buffer; time: Date }>();

  constructor(project: Checkout, home: string) {
    this.#project = project;
    this.#home = home;
  }

  /** Makes `dir` hold exactly this commit and whatever is ignored, with a fresh git folder. */
  async checkOut(dir: string, commit: string, root = this.#project.root): Promise<void> {
    const before = this.#last.get(dir);
    // The index tells git which files it need not write again. An agent may have damaged the clone's own.
    const index = join(dir, ".git", "index");
    const checkOut = () => git(dir, ["checkout", "--quiet", "--force", "--detach", commit, "--"], QUIET);
    await fetchMissingFiles(await this.#template(root), commit);
    await this.resetGitDir(dir, root);
    if (before) {
      writeFileSync(index, before.index);
      utimesSync(index, before.time, before.time);
    }
    await checkOut();
    // New attributes can change how an unchanged file is written. Most repositories have none, and need not be asked.
    if (before && [before.index, readFileSync(index)].some((paths) => paths.includes(".gitattributes"))) {
      const compare = ["diff-tree", "-r", "--quiet", before.commit, commit, "--", ":(glob)**/.gitattributes"];
      if ((await askGit(dir, compare)) === undefined) await rm(index).then(checkOut);
    }
    this.#last.set(dir, { commit, index: readFileSync(index), time: statSync(index).mtime });
    await git(dir, ["clean", "-ffdq"]);
    await this.#checkOutSubmodules(dir, commit, root);
  }

  /** Only `modules` stays: it holds the submodules that a `setup` command has cloned. */
  async resetGitDir(dir: string, root = this.#project.root): Promise<void> {
    const [template, gitDir] = [await this.#template(root), join(dir, ".git")];
    mirror(template.gitDir, gitDir, ["modules"]);
    // A fetch may move the point where a shallow history ends.
    const shallow = join(template.source.commonDir, "shallow");
    if (existsSync(shallow)) cpSync(shallow, join(gitDir, "shallow"));
  }

  async #checkOutSubmodules(dir: string, commit: string, root: string): Promise<void> {
    for (const { path, sha } of await submodulesIn(dir, commit)) {
      const [source, folder] = [this.#sourceOf(join(root, path)), join(dir, path)];
      if (source !== this.#project.root) await fetchMissingCommit(source, sha);
      else if (!(await askGit(source, ["rev-parse", "--quiet", "--verify", refFor(sha)]))) {
        // The user has not initialised it, so it is empty here too.
        for (const name of namesIn(folder)) removeFolder(join(folder, name));
        continue;
      }
      await this.checkOut(folder, sha, source);
    }
  }

  /** Fetches the commit that a submodule was moved to, with those of its own submodules, into the user's copy. */
  async saveSubmodule(dir: string, { path, sha }: { path: string; sha: string }, root = this.#project.root) {
    const [source, folder] = [this.#sourceOf(join(root, path)), join(dir, path)];
    if (!existsSync(join(folder, ".git")) || (await hasCommit(source, sha))) return;
    for (const inner of await submodulesIn(folder, sha)) await this.saveSubmodule(folder, inner, join(root, path));
    await git(source, [...FETCH, folder, `${sha}:${refFor(sha)}`], QUIET);
  }

  /** Copies the files that Git LFS has stored in the clones to where the user's own Git LFS looks for them. */
  async saveLfsFiles(): Promise<void> {
    for (const { source, settings, gitDir } of await Promise.all(this.#templates.values())) {
      const from = join(lfsStorageOf(gitDir), "objects");
      const to = resolve(source.commonDir, settings.get("lfs.storage") ?? "lfs", "objects");
      const isNew = (file: string, copy: string) =>
        statOf(file)?.isDirectory() || statOf(file)?.size !== statOf(copy)?.size;
      if (existsSync(from)) cpSync(from, to, { recursive: true, filter: isNew });
    }
  }

  /** The project itself holds the commits of a submodule that the user has no copy of. */
  #sourceOf = (folder: string): string => (existsSync(join(folder, ".git")) ? folder : this.#project.root);

  #template(root: string): Promise<Template> {
    const make = async () => {
      const folder = join(this.#home, `template-${hashText(root)}`);
      if (root === this.#project.root) return makeTemplate(this.#project, folder);
      const template = await makeTemplate(await findCheckout(root), folder);
      await addFetchOnlyOrigin(template, this.#project.root);
      return template;
    };
    const template = this.#templates.get(root) ?? make();
    this.#templates.set(root, template);
    return template;
  }
}

/** Makes `to` a copy of `from`, apart from the entries to `keep`. Writing only what differs is several times faster. */
function mirror(from: string, to: string, keep: string[] = []): void {
  const [wanted, found] = [statOf(from), statOf(to)];
  if (wanted?.isDirectory() && found?.isDirectory()) {
    const names = new Set([...namesIn(from), ...namesIn(to)]);
    for (const name of names) if (!keep.includes(name)) mirror(join(from, name), join(to, name));
  } else if (!wanted || wanted.mode !== found?.mode || !readFileSync(from).equals(readFileSync(to))) {
    removeFolder(to);
    if (wanted) cpSync(from, to, { recursive: true });
  }
}

/** A partial clone lacks files until something reads them, and only the user's repository knows where to get them. */
async function fetchMissingFiles({ source, settings }: Template, commit: string): Promise<void> {
  if (![...settings.keys()].some((name) => /\.(promisor|partialclone)$/.test(name))) return;
  const nothing = await git(source.root, ["mktree"]);
  await git(source.root, ["diff-tree", "-r", "--shortstat", nothing, commit], { ...QUIET, interactive: true });
}

async function fetchMissingCommit(source: string, sha: string): Promise<void> {
  if (await hasCommit(source, sha)) return;
  if ((await askGit(source, [...FETCH, "origin", sha], QUIET)) !== undefined) return;
  throw new NeedsUser(`The submodule ${source} lacks commit ${sha}. Run \`git submodule update --recursive\`.`);
}

export async function submodulesIn(dir: string, commit: string): Promise<{ path: string; sha: string }[]> {
  if (!existsSync(join(dir, ".gitmodules"))) return [];
  // With -d, git lists folders and submodules but no files.
  return entriesOf(await git(dir, ["ls-tree", "-rdz", commit])).flatMap((entry) => {
    const [, sha, path] = /^160000 commit (\w+)\t(.*)/s.exec(entry) ?? [];
    return sha && path ? { path, sha } : [];
  });
}
