import { spawn } from "node:child_process";

export class GitError extends Error {
  readonly stderr: string;

  constructor(command: string, stderr: string) {
    super(`git ${command} failed: ${stderr.trim()}`);
    this.stderr = stderr;
  }
}

interface Options {
  input?: string | Buffer;
  /** Git may ask for a passphrase, so it stays on the terminal. */
  interactive?: boolean;
  /** Output past this many bytes is dropped. */
  maxBytes?: number;
  /** Keep the last newline, which is otherwise dropped. */
  exact?: boolean;
}

// Inside a git hook or alias these point at one repository, whichever folder git is then run in.
const PINNING = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];
let environment: NodeJS.ProcessEnv | undefined;

/** Git gets a session of its own unless it is interactive, so that Ctrl-C cannot stop it half-way through a write. */
export function startGit(cwd: string, args: string[], interactive = false) {
  environment ??= Object.fromEntries(Object.entries(process.env).filter(([name]) => !PINNING.includes(name)));
  const child = spawn("git", args, { cwd, env: environment, detached: !interactive });
  // A git that has failed stops reading; its exit code tells why.
  child.stdin.on("error", () => undefined);
  return child;
}

export function git(cwd: string, args: string[], options: Options = {}): Promise<string> {
  const { input, interactive, maxBytes = Infinity, exact } = options;
  return new Promise<string>((resolve, reject) => {
    const child = startGit(cwd, args, interactive);
    const output: Buffer[] = [];
    let bytes = 0;
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => {
      if (bytes < maxBytes) output.push(chunk);
      bytes += chunk.length;
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
    child.on("error", (error) => reject(new Error(`Could not start git (${error.message}). Is it installed?`)));
    child.on("close", (code) => {
      const text = Buffer.concat(output).toString();
      if (code === 0) resolve(exact ? text : text.replace(/\n$/, ""));
      else reject(new GitError(args.find((arg) => /^[a-z-]{3,}$/.test(arg)) ?? "", stderr));
    });
    child.stdin.end(input);
  });
}

/** For questions that git answers with its exit code: undefined when it says no. */
export const askGit = (cwd: string, args: string[]): Promise<string | undefined> =>
  git(cwd, args).catch((error: unknown) => {
    if (error instanceof GitError) return undefined;
    throw error;
  });

/** The entries of output written with `-z`. */
export const entriesOf = (output: string): string[] => output.split("\0").filter(Boolean);
