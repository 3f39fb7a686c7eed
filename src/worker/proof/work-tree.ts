import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SECOND } from "../../core/time.ts";
import type { Git } from "../../git/work-tree.ts";

/** A file's time comes from a clock that lags a little. */
const CLOCK_LAG_MS = 20;

/** Puts one tree after another in the work tree, with nothing left of the runs before. */
export class WorkTree {
  readonly #git: Git;
  readonly #head: string;
  readonly #kept: string[];

  private constructor(git: Git, head: string, kept: string[]) {
    this.#git = git;
    this.#head = head;
    this.#kept = kept;
  }

  /** What is untracked now stays throughout: the host put it there, as with installed packages. */
  static async open(git: Git, head: string): Promise<WorkTree> {
    await git.bytes(["checkout", "--quiet", "--force", "--detach", head, "--"]);
    const untracked = await git.list(["ls-files", "-z", "--others", "--directory"]);
    // Cargo knows what is stale in its folder, and would take minutes to fill it again.
    const cargo = existsSync(join(git.dir, "Cargo.toml")) ? ["target/"] : [];
    const patterns = [...untracked, ...cargo].map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}`);
    return new WorkTree(git, head, patterns);
  }

  async switchTo(tree: string): Promise<void> {
    // A cache that stays may know a file only by its size and the second in which it was written.
    await setTimeout(SECOND - (Date.now() % SECOND) + CLOCK_LAG_MS);
    await this.#checkOut(await this.#git.text(["commit-tree", "--no-gpg-sign", "-p", this.#head, "-m", "Proof", tree]));
  }

  restore = (): Promise<void> => this.#checkOut(this.#head);

  async #checkOut(commit: string): Promise<void> {
    await this.#git.bytes(["checkout", "--quiet", "--force", "--detach", commit, "--"]);
    await this.#git.bytes(["clean", "-ffdxq", ...this.#kept.map((pattern) => `--exclude=${pattern}`)]);
  }
}
