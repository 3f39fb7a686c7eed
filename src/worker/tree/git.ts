import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GIT_IDENTITY, pick } from "../environment.ts";
import type { Env } from "../options.ts";

export interface GitPlace {
  dir: string;
  /** Named outright, so that git never falls back on a repository further up. */
  gitDir?: string;
  env?: Env;
}

/** No hook or monitor of the repository runs, files keep their bytes, and the index is one plain file. */
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.autocrlf=false",
  "core.splitIndex=false",
  "core.quotePath=false",
  "index.sparse=false",
  "submodule.recurse=false",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

const LOCATION = /^GIT_(?:INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/;

/** Git's output. Rejects with git's own words. */
export function git({ dir, gitDir = join(dir, ".git"), env }: GitPlace, ...args: string[]): Promise<Buffer> {
  const inherited = pick(process.env, (name) => !LOCATION.test(name));
  const child = spawn("git", [...SETTINGS, ...args], {
    cwd: dir,
    env: { ...inherited, ...GIT_IDENTITY, GIT_DIR: gitDir, GIT_WORK_TREE: dir, GIT_TERMINAL_PROMPT: "0", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    // A terminal's Ctrl-C must not end it half-way.
    detached: true,
  });
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
  return new Promise((resolve, reject) => {
    child.once("error", reject).once("close", (code) => {
      if (code === 0) resolve(Buffer.concat(output));
      else reject(new Error(`git ${args[0]} failed: ${Buffer.concat(errors).toString().trim()}`));
    });
  });
}

/** The entries that git printed under `-z`. */
export const entriesOf = (output: Buffer): string[] => output.toString().split("\0").filter(Boolean);

export const succeeds = (call: Promise<unknown>): Promise<boolean> =>
  call.then(
    () => true,
    () => false,
  );

/** What `git init` makes, without its process or its templates. */
export function makeGitDir(gitDir: string, format: "sha1" | "sha256" = "sha1"): void {
  for (const folder of ["objects", "refs"]) mkdirSync(join(gitDir, folder), { recursive: true });
  writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/none\n");
  writeFileSync(join(gitDir, "config"), `[core]\nrepositoryFormatVersion=1\n[extensions]\nobjectFormat=${format}\n`);
}
