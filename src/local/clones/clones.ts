import { existsSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { hashText } from "../../core/text/hash.ts";
import type { WorkOptions } from "../../worker/options.ts";
import { endProcesses } from "../../worker/process/leftovers.ts";
import type { Checkout } from "../git/checkout.ts";
import { namesIn, removeFolder, writeWhole } from "../state/files.ts";
import { Checkouts } from "./checkouts.ts";
import { forgetOldWorktrees } from "./old-worktrees.ts";
import { ASK_FOR_SETUP, copyPackages, environmentFor, type Packages } from "./packages.ts";

/**
 * Outside the project, so that its tools do not find a second copy of every file; not in `.git`, which agents and test
 * runners avoid; and at the same path each time, since agents find an earlier conversation by its folder.
 */
export function homeFor(root: string): string {
  const name = `${basename(root)}-${hashText(root).slice(0, 8)}`;
  const home = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "ralph");
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return join(home, name);
  } catch {
    return join(tmpdir(), `ralph-${name}`);
  }
}

/** The private clones that agents work in. The gates and the proof have their own, which no agent is ever given. */
export class Clones {
  readonly packages: Packages;
  checkouts: Checkouts;
  readonly #project: Checkout;
  readonly #home: string;
  readonly #inUse = new Set<string>();
  #holdsUnsavedWork = false;

  constructor(project: Checkout, packages: Packages, home: string) {
    this.packages = packages;
    this.#project = project;
    this.#home = home;
    this.checkouts = new Checkouts(project, this.#home);
  }

  /** Runs `action` in a clone at `commit` that nothing else is using. Its ignored files last until `clear`. */
  async use<T>(user: "agent" | "gates" | "proof", commit: string, action: (dir: string) => Promise<T>): Promise<T> {
    const folder = (number: number) => join(this.#home, user === "agent" ? String(number) : `${user}-${number}`);
    let number = 1;
    while (this.#inUse.has(folder(number))) number++;
    const dir = folder(number);
    this.#inUse.add(dir);
    try {
      // If an agent removes its `.git`, git stops at this file and does not take a repository further up.
      if (!existsSync(join(this.#home, ".git"))) writeWhole(join(this.#home, ".git"), "");
      await this.checkouts.checkOut(dir, commit);
      await copyPackages(this.packages, dir).catch((error: Error) => {
        throw new Error(`Your installed packages could not be copied. ${ASK_FOR_SETUP}\n${error.message}`);
      });
      return await action(dir);
    } finally {
      this.#inUse.delete(dir);
    }
  }

  workOptions(dir: string): WorkOptions {
    return { dir, env: environmentFor(this.packages, dir), inherit: true, checkedOut: true };
  }

  /** The clones on disk, those of an earlier process too. */
  all(): string[] {
    return namesIn(this.#home).flatMap((name) => (/^(gates-|proof-)?\d+$/.test(name) ? join(this.#home, name) : []));
  }

  /** Leaves the clones on disk at the exit, for the next process to collect an agent's work from. */
  keep(): void {
    this.#holdsUnsavedWork = true;
  }

  /** Ends whatever was started in a clone, and removes them all. */
  async clear(): Promise<void> {
    for (const dir of this.all()) endProcesses(dir);
    if (this.#holdsUnsavedWork) return;
    removeFolder(this.#home);
    this.checkouts = new Checkouts(this.#project, this.#home);
    await forgetOldWorktrees(this.#project, this.#home);
  }
}
