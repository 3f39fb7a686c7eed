import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

export const NO_COMMIT = "0".repeat(40);

/** Keeps this machine's git settings, and so its hooks and credentials, out of every git process. */
export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };

const CONFIG = `[core]
  repositoryformatversion = 0
  bare = true
[transfer]
  unpackLimit = 2000000000
[uploadpack]
  allowAnySHA1InWant = true
  allowFilter = true
[gc]
  auto = 0
[maintenance]
  auto = false
`;
const LARGEST_CACHED_OBJECT = 64 * 1024;

export interface GitObject {
  type: string;
  data: Buffer;
}

/** A real bare repository. Its objects are all kept loose, so that reading and writing them needs no git process. */
export class GitStore {
  readonly dir: string;
  readonly refs = new Map<string, string>();
  readonly #objects = new Map<string, GitObject>();
  readonly #answers = new Map<string, unknown>();

  constructor(dir: string) {
    this.dir = dir;
    mkdirSync(join(dir, "objects"), { recursive: true });
    mkdirSync(join(dir, "refs"));
    writeFileSync(join(dir, "config"), CONFIG);
    this.pointHeadAt("main");
  }

  pointHeadAt(branch: string) {
    writeFileSync(join(this.dir, "HEAD"), `ref: refs/heads/${branch}\n`);
  }

  /** Copies another repository's branches and tags, and returns the name of the branch that it has checked out. */
  copyFrom(source: string) {
    const head = this.run(["ls-remote", "--symref", source, "HEAD"]);
    if (!head) throw new Error(`${source} has no commit yet. Commit something there first.`);
    const branch = /^ref: refs\/heads\/(\S+)/.exec(head)?.[1];
    const refspecs = [branch ? "refs/heads/*:refs/heads/*" : "HEAD:refs/heads/main", "refs/tags/*:refs/tags/*"];
    this.run(["fetch", "--quiet", "--update-shallow", source, ...refspecs]);
    for (const line of this.run(["show-ref"]).trim().split("\n")) this.refs.set(line.slice(41), line.slice(0, 40));
    return branch ?? "main";
  }

  read(sha: string): GitObject | undefined {
    const cached = this.#objects.get(sha);
    if (cached || !/^[0-9a-f]{40}$/.test(sha) || !existsSync(this.#pathOf(sha))) return cached;
    const raw = inflateSync(readFileSync(this.#pathOf(sha)));
    const object = { type: raw.toString("latin1", 0, raw.indexOf(" ")), data: raw.subarray(raw.indexOf(0) + 1) };
    if (raw.length <= LARGEST_CACHED_OBJECT) this.#objects.set(sha, object);
    return object;
  }

  write(type: string, content: Buffer | string) {
    const data = Buffer.from(content);
    const raw = Buffer.concat([Buffer.from(`${type} ${data.length}\0`), data]);
    const sha = createHash("sha1").update(raw).digest("hex");
    if (!existsSync(this.#pathOf(sha))) this.#place(this.#pathOf(sha), deflateSync(raw, { level: 1 }));
    if (raw.length <= LARGEST_CACHED_OBJECT) this.#objects.set(sha, { type, data });
    return sha;
  }

  setRef(name: string, sha: string | undefined) {
    const path = join(this.dir, name);
    // A deleted ref may have left empty folders where this one belongs.
    if (!sha || !this.refs.has(name)) rmSync(path, { recursive: true, force: true });
    if (!sha) return void this.refs.delete(name);
    this.#place(path, `${sha}\n`);
    this.refs.set(name, sha);
  }

  /** Objects never change, so neither does anything worked out from their names. */
  remember<T>(question: string, answer: () => T): T {
    if (!this.#answers.has(question)) this.#answers.set(question, answer());
    return this.#answers.get(question) as T;
  }

  run(args: string[]) {
    const options = { cwd: this.dir, env: GIT_ENV, maxBuffer: 2 ** 29, stdio: "pipe", encoding: "utf8" } as const;
    return execFileSync("git", args, options);
  }

  #pathOf(sha: string) {
    return join(this.dir, "objects", sha.slice(0, 2), sha.slice(2));
  }

  /** A fetch may be reading the folder, so a file appears whole or not at all. */
  #place(path: string, content: Buffer | string) {
    const draft = join(this.dir, "draft");
    writeFileSync(draft, content);
    mkdirSync(dirname(path), { recursive: true });
    renameSync(draft, path);
  }
}
