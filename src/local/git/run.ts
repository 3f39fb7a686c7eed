import { spawn } from "node:child_process";
import { UNPINNED } from "../../git/git.ts";

export { askGit, git, GitError } from "../../git/git.ts";

export const spawnGit = (cwd: string, args: string[], { detached }: { detached: boolean }) =>
  spawn("git", args, { cwd, env: { ...process.env, ...UNPINNED }, detached });
