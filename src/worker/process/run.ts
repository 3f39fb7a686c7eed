import { spawn, type ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { SECOND } from "../../core/time.ts";
import type { Env } from "../../git/git.ts";
import { killLeftovers, livingProcesses, MARK_VARIABLE, markOf, signalProcess } from "./leftovers.ts";

/** Between the request to stop and the kill. Actions allows a cancelled step 7.5 seconds. */
const GRACE_MS = 2 * SECOND;
/** How long to go on reading when something that outlives the command holds its output open. */
const DRAIN_MS = SECOND;

export interface Command {
  argv: string[];
  dir: string;
  env: Env;
  input?: string;
  timeoutMs: number;
  silenceMs?: number;
  signal?: AbortSignal;
  stdout: (chunk: Buffer) => void;
  stderr: (chunk: Buffer) => void;
  /** What it leaves running is ended when this aborts, and otherwise at once. */
  lingerUntil?: AbortSignal;
  /** No process but its own starts work in `dir`, so one that is found there is ended even without its mark. */
  ownsDir?: boolean;
}

export interface Exit {
  /** Absent when a signal ended it. As in a shell, 127 when it could not be started. */
  code?: number;
  /** Why the worker stopped it. */
  stopped?: "timeout" | "silent" | "cancelled";
}

export const throughShell = (command: string): string[] => ["/bin/sh", "-c", command];

/** Runs a command in a process group of its own, and ends what it leaves behind. */
export async function run(command: Command): Promise<Exit> {
  if (command.signal?.aborted) return { stopped: "cancelled" };
  const { argv, dir, lingerUntil, ownsDir } = command;
  const mark = `${markOf(dir)}-${randomUUID()}`;
  const except = livingProcesses();
  const env = { ...command.env, [MARK_VARIABLE]: mark };
  const child = spawn(argv[0] ?? "", argv.slice(1), { cwd: dir, env, detached: true });
  const closed = new Promise((resolve) => child.once("close", resolve));
  child.stdout.on("data", command.stdout);
  child.stderr.on("data", command.stderr);
  // A command is free not to read its input.
  child.stdin.on("error", () => undefined).end(command.input);

  const exit = await supervise(child, command);
  const { pid } = child;
  // The id of a group that is empty may be given to another.
  const hasGroup = pid !== undefined && signalProcess(-pid, 0);
  const endLeftovers = () => {
    if (hasGroup) signalProcess(-pid, "SIGKILL");
    killLeftovers({ mark, except, within: ownsDir ? dir : undefined });
  };
  const letGo = () => child.stdio.forEach((stream) => stream?.destroy());

  if (!lingerUntil) endLeftovers();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, DRAIN_MS);
    void closed.then(() => resolve(clearTimeout(timer)));
  });
  if (!lingerUntil) letGo();
  for (const last of [endLeftovers, letGo]) lingerUntil?.addEventListener("abort", last);
  return exit;
}

function supervise(child: ChildProcess, { timeoutMs, silenceMs, signal, stderr }: Command): Promise<Exit> {
  let stopped: Exit["stopped"];
  const timers: NodeJS.Timeout[] = [];
  const stop = (why: Exit["stopped"]) => {
    const { pid } = child;
    if (stopped || !pid) return;
    stopped = why;
    signalProcess(-pid, "SIGTERM");
    timers.push(setTimeout(signalProcess, GRACE_MS, -pid, "SIGKILL"));
  };
  const cancel = () => stop("cancelled");
  signal?.addEventListener("abort", cancel);
  timers.push(setTimeout(stop, timeoutMs, "timeout"));
  if (silenceMs) {
    const silence = setTimeout(stop, silenceMs, "silent");
    timers.push(silence);
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", () => silence.refresh());
  }
  return new Promise<Exit>((resolve) => {
    child.once("exit", (code) => resolve({ code: code ?? undefined, stopped }));
    child.once("error", (error) => {
      stderr(Buffer.from(`${error.message}\n`));
      resolve({ code: 127 });
    });
  }).finally(() => {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", cancel);
  });
}
