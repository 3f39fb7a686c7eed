import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SECOND } from "../../core/time.ts";
import type { Git } from "../../git/work-tree.ts";

/** A file's time comes from a clock that lags a little. */
const CLOCK_LAG_MS = 20;

export type WorkTree = Awaited<ReturnType<typeof openWorkTree>>;

/**
 * Puts one tree after another in the work tree, with nothing left of the runs before. What is untracked now stays
 * throughout: the host put it there, as with installed packages.
 */
export async function openWorkTree(git: Git, head: string) {
  await git.checkOut(head);
  const untracked = await git.list(["ls-files", "-z", "--others", "--directory"]);
  // Cargo knows what is stale in its folder, and would take minutes to fill it again.
  const cargo = existsSync(join(git.dir, "Cargo.toml")) ? ["target/"] : [];
  const kept = [...untracked, ...cargo].map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, "\\$&")}`);

  async function resetTo(commit: string): Promise<void> {
    await git.checkOut(commit);
    await git.bytes(["clean", "-ffdxq", ...kept]);
  }

  async function switchTo(tree: string): Promise<void> {
    // A cache that stays may know a file only by its size and the second in which it was written.
    await setTimeout(SECOND - (Date.now() % SECOND) + CLOCK_LAG_MS);
    await resetTo(await git.text(["commit-tree", "--no-gpg-sign", "-p", head, "-m", "Proof", tree]));
  }
  return { switchTo, restore: () => resetTo(head) };
}
