import { join, resolve } from "node:path";
import { entriesOf, gitBytes, GitError, UNPINNED } from "../../git/git.ts";
import { GIT_IDENTITY } from "../environment.ts";
import type { Env } from "../options.ts";

/** No hook or monitor of the repository runs, no warning is fatal, and the index is one plain file. */
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.safecrlf=false",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.quotePath=false",
  "index.sparse=false",
  "rerere.enabled=false",
  "submodule.recurse=false",
  "gc.auto=0",
  "maintenance.auto=false",
];

/** Git in one work tree. The git folder is named outright, so that git never falls back on a repository further up. */
export class Git {
  readonly dir: string;
  readonly #env: Env;

  constructor(dir: string, env: Env = {}, overrides: Env = {}) {
    this.dir = dir;
    this.#env = {
      ...env,
      ...UNPINNED,
      ...GIT_IDENTITY,
      GIT_DIR: join(dir, ".git"),
      GIT_WORK_TREE: dir,
      LC_ALL: "C",
      ...overrides,
    };
  }

  with = (env: Env): Git => new Git(this.dir, {}, { ...this.#env, ...env });

  bytes = (args: string[], input?: string | Buffer): Promise<Buffer> =>
    gitBytes(this.dir, args, { config: SETTINGS, env: this.#env, input });

  text = async (args: string[], input?: string | Buffer): Promise<string> =>
    (await this.bytes(args, input)).toString().trimEnd();

  /** For commands with `-z`. */
  list = async (args: string[], input?: string): Promise<string[]> => entriesOf(await this.bytes(args, input));

  /** Undefined when git fails or says no. */
  ask = (args: string[]): Promise<string | undefined> =>
    this.text(args).catch((error: unknown) => {
      if (error instanceof GitError) return undefined;
      throw error;
    });

  /** In another work tree, such as a submodule's. */
  inside = (path: string): Git => new Git(resolve(this.dir, path), this.#env);
}

/** Settings as variables, which outrank every file and, unlike arguments, are hidden from other users. */
export function configVariables(settings: string[][]): Env {
  const env: Env = { GIT_CONFIG_COUNT: String(settings.length) };
  settings.forEach(([key, value], index) => {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  });
  return env;
}

export const nulSeparated = (lines: string[]): string => lines.map((line) => `${line}\0`).join("");
