import { createInterface } from "node:readline";
import { startGit } from "./run.ts";

export interface GitObject {
  id: string;
  type: string;
  bytes: number;
}

/** Resolves names such as `refs/heads/main` or `<commit>:<path>` through one lasting git process. */
export class Objects {
  readonly #git;
  readonly #answers;

  constructor(root: string) {
    this.#git = startGit(root, ["cat-file", "--batch-check"]);
    this.#git.stderr.resume();
    this.#answers = createInterface({ input: this.#git.stdout })[Symbol.asyncIterator]();
  }

  async find(name: string): Promise<GitObject | undefined> {
    if (/[\n\0]/.test(name)) return undefined;
    this.#git.stdin.write(`${name}\n`);
    const answer = await this.#answers.next();
    if (answer.done) throw new Error("git cat-file ended unexpectedly. Run `git fsck` to check the repository.");
    const [, id, type, bytes] = /^([0-9a-f]{40,64}) (\w+) (\d+)$/.exec(answer.value) ?? [];
    return id && type ? { id, type, bytes: Number(bytes) } : undefined;
  }

  close(): void {
    this.#git.stdin.end();
  }
}
