// The first release worked in linked worktrees of the user's repository, at the paths that the clones have now.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Change } from "../../core/formats/change.ts";
import type { Order } from "../../core/formats/order.ts";
import { NO_SIDE_EFFECTS } from "../../git/config.ts";
import { askGit, git } from "../../git/git.ts";
import type { AgentOutcome } from "../../worker/agents/outcome.ts";
import { jobOf } from "../../worker/job.ts";
import { type Journal, readJournal, writeJournal } from "../../worker/journal.ts";
import type { WorkOptions } from "../../worker/options.ts";
import { endProcesses } from "../../worker/process/leftovers.ts";
import { scratchOf } from "../../worker/tree/files.ts";
import { saveGit } from "../../worker/tree/saved-git.ts";
import { salvage } from "../../worker/work.ts";
import { listWorktrees } from "../git/advance.ts";
import type { Checkout } from "../git/checkout.ts";
import { removeFolder } from "../state/files.ts";
import type { Checkouts } from "./checkouts.ts";

interface OldJournal extends Journal {
  /** `found` has the fingerprint of each file that `setup` or a gate had left before the agent began. */
  outset?: { found: [path: string, fingerprint: string][] };
  turn?: AgentOutcome;
}

/** As the worker's `salvage`, having first made a clone of a linked worktree. A merge in one is done again. */
export async function salvageAnyRelease(order: Order, options: WorkOptions, checkouts: Checkouts) {
  const { dir, env } = options;
  const journal: OldJournal | undefined = readJournal(dir);
  if (!journal?.outset) return salvage(order, options);
  if (journal.nonce !== order.nonce || order.mergeWith) return undefined;

  endProcesses(dir);
  await checkouts.resetGitDir(dir);
  await git(dir, ["reset", "--quiet", order.commit, "--"], { config: NO_SIDE_EFFECTS });
  removeFolder(join(scratchOf(dir), "git"));
  const job = jobOf(order, options);
  const config = await saveGit(job.git, env);
  const start = { config, tree: order.commit, found: order.commit, submodules: {}, time: Date.now() };
  writeJournal(dir, { ...journal, start: job.readOnly ? undefined : start, outcome: journal.turn });

  const found = new Map(journal.outset.found);
  const result = await salvage(order, options);
  return result && { ...result, changes: result.changes.filter((one) => found.get(one.path) !== fingerprintOf(one)) };
}

const fingerprintOf = (change: Change): string =>
  "content" in change ? createHash("sha1").update(change.mode).update(change.content, "base64").digest("base64") : "";

/** Once its folder is gone, git forgets a worktree whatever state it was in. */
export async function forgetOldWorktrees({ root, commonDir }: Checkout, home: string): Promise<void> {
  for (const { folder } of existsSync(join(commonDir, "worktrees")) ? await listWorktrees(root) : []) {
    if (basename(dirname(folder)) === basename(home))
      await askGit(root, ["worktree", "remove", "--force", "--force", folder]);
  }
}
