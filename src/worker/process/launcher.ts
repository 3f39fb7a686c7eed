import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { resolve } from "node:path";
import type { Env } from "../options.ts";

export interface Launch {
  argv: string[];
  dir: string;
  /** On top of this process's environment. An undefined value removes a variable. */
  env?: Env;
}

export interface Output {
  code: number;
  stdout: Buffer;
  stderr: string;
}

const idle: Shell[] = [];

/**
 * Runs a short, trusted command. Node copies its whole address space to start a process, which takes longer than most
 * git commands do, so they are started by small shells that stay. Each has a session of its own, out of Ctrl-C's reach.
 */
export async function launch(command: Launch): Promise<Output> {
  const environment = JSON.stringify(process.env);
  let shell = idle.pop();
  for (; shell && !shell.suits(environment); shell = idle.pop()) shell.end();
  shell ??= new Shell(environment);
  const output = await shell.run(command);
  idle.push(shell);
  return output;
}

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

class Shell {
  readonly #child = spawn("/bin/sh", { cwd: "/", detached: true });
  readonly #end = randomUUID();
  readonly #environment: string;
  #abandon?: (error: Error) => void;

  constructor(environment: string) {
    this.#environment = environment;
    const lost = () => this.#abandon?.(new Error("The shell that starts git ended unexpectedly."));
    this.#child.on("error", lost).on("exit", lost).stdin.on("error", lost);
  }

  suits(environment: string): boolean {
    return environment === this.#environment && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  end(): void {
    this.#child.stdin.end();
  }

  async run({ argv, dir, env = {} }: Launch): Promise<Output> {
    const { stdin, stdout, stderr } = this.#child;
    const settings = Object.entries(env).map(([name, value]) =>
      value === undefined ? `unset ${name}` : `export ${name}=${quoted(value)}`,
    );
    const steps = [`cd -P ${quoted(resolve(dir))}`, ...settings, `exec ${argv.map(quoted).join(" ")} < /dev/null`];
    this.#hold("ref");
    stdin.write(`(${steps.join(" && ")}); printf '%3d${this.#end}' $? >&2; printf ${this.#end}\n`);
    try {
      const lost = new Promise<never>((_, reject) => (this.#abandon = reject));
      const [output, errors] = await Promise.race([Promise.all([this.#read(stdout), this.#read(stderr)]), lost]);
      return {
        code: Number(errors.subarray(-3).toString()),
        stdout: output,
        stderr: errors.subarray(0, -3).toString(),
      };
    } finally {
      this.#hold("unref");
    }
  }

  /** An idle shell does not keep this process alive, and ends with it. */
  #hold(how: "ref" | "unref"): void {
    for (const handle of [this.#child, ...(this.#child.stdio.slice(0, 3) as Socket[])]) handle[how]();
  }

  #read(stream: NodeJS.ReadableStream): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let last = "";
    return new Promise((resolve) => {
      const take = (chunk: Buffer) => {
        chunks.push(chunk);
        last = (last + chunk.subarray(-this.#end.length).toString("latin1")).slice(-this.#end.length);
        if (last !== this.#end) return;
        stream.off("data", take);
        resolve(Buffer.concat(chunks).subarray(0, -this.#end.length));
      };
      stream.on("data", take);
    });
  }
}
