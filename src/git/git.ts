import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

export type Env = Record<string, string | undefined>;

export interface GitOptions {
  /** On top of this process's environment. An undefined value removes a variable. */
  env?: Env;
  /** Settings for this command alone, each as `name=value`. */
  config?: string[];
  input?: string | Uint8Array;
  /** Git keeps the terminal, so that it can ask for a passphrase. Otherwise Ctrl-C does not reach it. */
  interactive?: boolean;
}

/** Git ran, and failed or said no. */
export class GitError extends Error {
  readonly exitCode: number | undefined;
  readonly stdout: string;
  readonly stderr: string;

  constructor(command: string, { exitCode, stdout, stderr }: Pick<GitError, "exitCode" | "stdout" | "stderr">) {
    super(`git ${command} failed: ${stderr.trim()}`);
    this.exitCode = exitCode;
    this.stdout = stdout;
    this.stderr = stderr;
  }
}

/** Inside a git hook or alias these point at one repository, whichever folder git is then run in. */
export const UNPINNED = Object.fromEntries(
  ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "NAMESPACE", "PREFIX"].map((name) => [
    `GIT_${name}`,
    undefined,
  ]),
);

/** Runs git in `cwd` and returns its exact output. Throws `GitError`. */
export async function gitBytes(cwd: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { env, config = [], input, interactive = false } = options;
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  const exitCode = await new Promise<number | null>((resolve, reject) => {
    const child = spawn("git", [...config.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      env: { ...process.env, ...UNPINNED, ...(interactive ? {} : { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" }), ...env },
      stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
      detached: !interactive,
    });
    child.on("error", reject).on("close", resolve);
    child.stdout?.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => errors.push(chunk));
    // Git may fail before it has read its input, and then its own words say why.
    child.stdin?.on("error", () => undefined).end(input);
  }).catch(({ code, message }: NodeJS.ErrnoException) => {
    if (code === "ENOENT" && existsSync(cwd)) throw new Error("Git is not installed, or is not on the PATH.");
    errors.push(Buffer.from(message));
  });
  const stdout = Buffer.concat(output);
  if (exitCode === 0) return stdout;
  throw new GitError(args.find((arg) => /^[a-z][a-z-]+$/.test(arg)) ?? "", {
    exitCode: exitCode ?? undefined,
    stdout: stdout.toString(),
    stderr: Buffer.concat(errors).toString(),
  });
}

/** Git's output as text, without the last newline. Throws `GitError`. */
export const git = async (cwd: string, args: string[], options?: GitOptions): Promise<string> =>
  (await gitBytes(cwd, args, options)).toString().replace(/\n$/, "");

/** Undefined when git ran and failed. Any other error, such as a missing git, is thrown. */
export const unlessGitFails = <T>(running: Promise<T>): Promise<T | undefined> =>
  running.catch((error: unknown) => {
    if (error instanceof GitError) return undefined;
    throw error;
  });

/** For questions that git answers with its exit code: undefined when it says no. */
export const askGit = (cwd: string, args: string[], options?: GitOptions) => unlessGitFails(git(cwd, args, options));

/** The entries that git printed under `-z`. */
export const entriesOf = (output: Buffer | string): string[] => output.toString().split("\0").filter(Boolean);

export const nulSeparated = (lines: string[]): string => lines.map((line) => `${line}\0`).join("");
