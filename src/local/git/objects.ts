import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Checkout } from "./checkout.ts";
import { spawnGit } from "./run.ts";

export interface GitObject {
  id: string;
  type: string;
  content: Buffer;
}

/** The repository's objects, read through one lasting git process and written loose, so that neither starts another. */
export class Objects {
  readonly #checkout: Checkout;
  readonly #git;
  readonly #chunks: AsyncIterator<Buffer, undefined>;
  #unread = Buffer.alloc(0);
  #turn: Promise<unknown> = Promise.resolve();

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
    this.#git = spawnGit(checkout.root, ["cat-file", "--batch"], { detached: true });
    // A git that has failed stops reading, and `find` then says so.
    this.#git.stdin.on("error", () => undefined);
    this.#git.stderr.resume();
    this.#chunks = this.#git.stdout[Symbol.asyncIterator]();
  }

  /** By a name such as `refs/heads/main` or `<commit>:<path>`. */
  find(name: string): Promise<GitObject | undefined> {
    if (/[\n\0]/.test(name)) return Promise.resolve(undefined);
    const found = this.#turn.then(() => this.#ask(name));
    this.#turn = found;
    return found;
  }

  write(type: "blob" | "tree" | "commit", content: Buffer): string {
    const { objectsDir, hash } = this.#checkout;
    const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const id = createHash(hash).update(object).digest("hex");
    const folder = join(objectsDir, id.slice(0, 2));
    // Git's own housekeeping removes a file of this name if a crash leaves it.
    const draft = join(folder, `tmp_obj_${randomUUID()}`);
    if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
    writeFileSync(draft, deflateSync(object, { level: 1 }), { mode: 0o444 });
    renameSync(draft, join(folder, id.slice(2)));
    return id;
  }

  close(): void {
    this.#git.stdin.end();
  }

  async #ask(name: string): Promise<GitObject | undefined> {
    this.#git.stdin.write(`${name}\n`);
    while (!this.#unread.includes("\n")) await this.#fill(this.#unread.length + 1);
    const header = (await this.#take(this.#unread.indexOf("\n") + 1)).toString();
    const [, id, type, size] = /^([0-9a-f]{40,64}) (\w+) (\d+)\n$/.exec(header) ?? [];
    return id && type ? { id, type, content: (await this.#take(Number(size) + 1)).subarray(0, -1) } : undefined;
  }

  async #take(bytes: number): Promise<Buffer> {
    await this.#fill(bytes);
    const taken = this.#unread.subarray(0, bytes);
    this.#unread = this.#unread.subarray(bytes);
    return taken;
  }

  async #fill(bytes: number): Promise<void> {
    const chunks: Buffer[] = [this.#unread];
    for (let size = this.#unread.length; size < bytes;) {
      const { value } = await this.#chunks.next();
      if (!value) throw new Error("git cat-file ended unexpectedly. Run `git fsck` to check the repository.");
      chunks.push(value);
      size += value.length;
    }
    if (chunks.length > 1) this.#unread = Buffer.concat(chunks);
  }
}
