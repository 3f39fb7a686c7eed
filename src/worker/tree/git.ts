import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GIT_IDENTITY } from "../environment.ts";
import type { Env } from "../options.ts";
import { gitBytes } from "../../git/git.ts";

export { entriesOf } from "../../git/git.ts";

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
];

export const git = ({ dir, gitDir = join(dir, ".git"), env }: GitPlace, ...args: string[]): Promise<Buffer> =>
  gitBytes(dir, args, { config: SETTINGS, env: { ...GIT_IDENTITY, GIT_DIR: gitDir, GIT_WORK_TREE: dir, ...env } });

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
