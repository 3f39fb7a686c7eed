import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** The limit for a manifest or a workflow. */
const MAX_FILE_BYTES = 1024 * 1024;

/** Without a byte order mark, and with Unix line ends. */
export const plainText = (text: string): string => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** A folder of the user's repository. What is missing or unreadable reads as absent. */
export class Folder {
  readonly root: string;
  /** From the root, with a closing slash; empty for the root itself. */
  readonly prefix: string;

  constructor(root: string, prefix = "") {
    this.root = root;
    this.prefix = prefix;
  }

  has(path: string): boolean {
    return this.#stat(path) !== undefined;
  }

  /** The first of these files that exists. */
  first(...paths: string[]): string | undefined {
    return paths.find((path) => this.has(path));
  }

  read(path: string, maxBytes = MAX_FILE_BYTES): string | undefined {
    const stats = this.#stat(path);
    if (!stats?.isFile()) return undefined;
    if (stats.size > maxBytes)
      throw new Error(`${this.prefix}${path} is over ${maxBytes / 2 ** 20} MB, which is too large to read.`);
    const bytes = readFileSync(this.#place(path));
    // Windows PowerShell saves redirected output as UTF-16.
    const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8");
    return plainText(text);
  }

  names(path = "."): string[] {
    return this.#stat(path)?.isDirectory() ? readdirSync(this.#place(path)).sort() : [];
  }

  /** Only folders whose names are safe in a shell command. */
  children(): Folder[] {
    const safe = this.names().filter((name) => /^\w[\w.-]*$/.test(name) && name !== "node_modules");
    return safe
      .filter((name) => this.#stat(name)?.isDirectory())
      .map((name) => new Folder(this.root, `${this.prefix}${name}/`));
  }

  #place(path: string): string {
    return join(this.root, this.prefix, path);
  }

  #stat(path: string) {
    try {
      return statSync(this.#place(path));
    } catch {
      return undefined;
    }
  }
}
