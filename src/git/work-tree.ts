import { join, resolve } from "node:path";
import { NO_SIDE_EFFECTS, PLAIN_INDEX } from "./config.ts";
import { entriesOf, type Env, gitBytes, unlessGitFails, UNPINNED } from "./git.ts";

/** Whatever the repository says, no warning is fatal, paths are not quoted, and no conflict is resolved from memory. */
const PREDICTABLE = ["core.safecrlf=false", "core.quotePath=false", "index.sparse=false", "rerere.enabled=false"];
const CONFIG = [...NO_SIDE_EFFECTS, ...PLAIN_INDEX, ...PREDICTABLE];

/** Git in one work tree. The git folder is named outright, so that git never falls back on a repository further up. */
export class Git {
  readonly dir: string;
  readonly #env: Env;

  constructor(dir: string, env: Env = {}, overrides: Env = {}) {
    this.dir = dir;
    this.#env = { ...env, ...UNPINNED, GIT_DIR: join(dir, ".git"), GIT_WORK_TREE: dir, LC_ALL: "C", ...overrides };
  }

  with = (env: Env): Git => new Git(this.dir, {}, { ...this.#env, ...env });

  /** In another work tree, such as a submodule's. */
  inside = (path: string): Git => new Git(resolve(this.dir, path), this.#env);

  bytes = (args: string[], input?: string | Buffer): Promise<Buffer> =>
    gitBytes(this.dir, args, { config: CONFIG, env: this.#env, input });

  text = async (args: string[], input?: string | Buffer): Promise<string> =>
    (await this.bytes(args, input)).toString().trimEnd();

  /** For commands with `-z`. */
  list = async (args: string[]): Promise<string[]> => entriesOf(await this.bytes(args));

  /** Undefined when git fails or says no. */
  ask = (args: string[]): Promise<string | undefined> => unlessGitFails(this.text(args));

  /** Drops every change to a tracked file. */
  checkOut = (commit: string) => this.bytes(["checkout", "--quiet", "--force", "--detach", commit, "--"]);

  succeeds = async (args: string[]): Promise<boolean> => (await this.ask(args)) !== undefined;
}
