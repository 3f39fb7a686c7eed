import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { resolve } from "node:path";

/** Every process that the worker starts inherits this variable, and keeps it when it leaves its process group. */
export const MARK_VARIABLE = "RALPH_PROCESS";

/** A process may fork while its parent is being ended, so the search is repeated until it finds nothing new. */
const MAX_SWEEPS = 20;

const hasProc = (): boolean => existsSync("/proc/self/environ");

/** How the marks of all commands in this work tree begin. */
export const markOf = (dir: string): string => createHash("sha1").update(resolve(dir)).digest("hex").slice(0, 16);

export const livingProcesses = (): Set<string> => new Set(hasProc() ? readdirSync("/proc") : []);

/** False when there is no such process. A negative id names a process group, and signal 0 only asks. */
export function signalProcess(id: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(id, signal);
  } catch {
    return false;
  }
}

interface Search {
  mark: string;
  /** Processes that were there before the command, and need no look. */
  except?: Set<string>;
  /** Also take those that have shed their environment but work in this folder. */
  within?: string;
}

export function killLeftovers(search: Search): void {
  const ended = new Set<number>();
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const found = (hasProc() ? fromProc(search) : fromPs(search)).filter((id) => !ended.has(id));
    if (found.length === 0) return;
    for (const id of found) {
      signalProcess(id, "SIGKILL");
      ended.add(id);
    }
  }
}

/** Ends whatever any worker, living or dead, has started in this work tree. */
export const endProcesses = (dir: string): void => killLeftovers({ mark: markOf(dir) });

function fromProc({ mark, except, within }: Search): number[] {
  const isLeftover = (id: string): boolean => {
    try {
      const environment = readFileSync(`/proc/${id}/environ`);
      if (environment.includes(`${MARK_VARIABLE}=`)) return environment.includes(`${MARK_VARIABLE}=${mark}`);
      return within !== undefined && `${readlinkSync(`/proc/${id}/cwd`)}/`.startsWith(`${realpathSync(within)}/`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc")
    .filter((id) => /^\d+$/.test(id) && !except?.has(id) && isLeftover(id))
    .map(Number);
}

/** On macOS, `-E` adds each process's environment to its command. */
function fromPs({ mark }: Search): number[] {
  return execFileSync("ps", ["-axEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 2 ** 28 })
    .split("\n")
    .filter((line) => line.includes(`${MARK_VARIABLE}=${mark}`))
    .map((line) => parseInt(line, 10));
}
