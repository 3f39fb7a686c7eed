import { existsSync, mkdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { hashText } from "../../core/text/hash.ts";
import { endProcesses } from "../../worker/process/leftovers.ts";
import { lendDependencies } from "./packages.ts";
import { namesIn } from "../state/files.ts";
import { askGit, git } from "../git/run.ts";

/**
 * Outside the project, so that its tools do not find a second copy of every file; not in `.git`, which agents and test
 * runners avoid; and at the same path each time, since agents find an earlier conversation by its folder.
 */
function homeFor(root: string): string {
  const name = `${basename(root)}-${hashText(root).slice(0, 8)}`;
  const home = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "ralph");
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return join(home, name);
  } catch {
    return join(tmpdir(), `ralph-${name}`);
  }
}

/** The git worktrees that agents and gates use, so that neither ever sees or touches the user's uncommitted work. */
export class Clones {
  readonly #root: string;
  readonly #home: string;
  readonly #taken = new Set<string>();

  readonly #borrows: boolean;

  /** A new tree borrows the user's installed packages, unless a `setup` command is to install its own. */
  constructor(root: string, setup = "") {
    this.#root = root;
    this.#home = homeFor(root);
    this.#borrows = !setup;
  }

  /** Lends a tree that nothing else is using. It may be at any commit. */
  async use<T>(commit: string, action: (tree: string) => Promise<T>): Promise<T> {
    let number = 1;
    while (this.#taken.has(join(this.#home, String(number)))) number++;
    const tree = join(this.#home, String(number));
    this.#taken.add(tree);
    try {
      if (!existsSync(join(tree, ".git"))) await this.#add(tree, commit);
      return await action(tree);
    } finally {
      this.#taken.delete(tree);
    }
  }

  async #add(tree: string, commit: string): Promise<void> {
    rmSync(tree, { recursive: true, force: true });
    const add = ["worktree", "add", "--quiet", "--force", "--force", "--detach", tree, commit];
    await git(this.#root, ["-c", "core.hooksPath=/dev/null", ...add]);
    await lendDependencies(this.#root, tree, { packages: this.#borrows });
  }

  /** Those of an earlier process too. */
  all(): string[] {
    return namesIn(this.#home).flatMap((name) => (/^\d+$/.test(name) ? join(this.#home, name) : []));
  }

  /** Removes every tree, and ends whatever was started in one. */
  async clear(): Promise<void> {
    for (const tree of this.all()) {
      endProcesses(tree);
      // With the folder gone, git forgets the tree whatever state it was in.
      rmSync(tree, { recursive: true, force: true, maxRetries: 3 });
      await askGit(this.#root, ["worktree", "remove", "--force", "--force", tree]);
    }
    rmSync(this.#home, { recursive: true, force: true });
  }
}
