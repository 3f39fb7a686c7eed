import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readText } from "./files.ts";
import type { Place } from "./folder.ts";

/** When a process began, which tells it from a later one with the same id. Undefined once it has ended. */
function startTimeOf(pid: number): string | undefined {
  try {
    if (!existsSync("/proc/self/stat")) {
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" }).trim() || undefined;
    }
    const fields = readText(`/proc/${pid}/stat`)?.split(") ").at(-1)?.split(" ");
    return fields?.[0] === "Z" ? undefined : fields?.[19];
  } catch {
    return undefined;
  }
}

/** A run locks its folder, and `turn` while it decides and commits. A researcher or a backlog also locks its kind. */
export type LockName = Place | "turn" | "researcher" | "standing-backlog";

const claimsIn = (gitDir: string, name: LockName) => join(gitDir, "ralph-locks" + (name === "main" ? "" : `-${name}`));

/** The id of another live Ralph that holds this lock of the checkout. */
export function lockHolder(gitDir: string, name: LockName): number | undefined {
  const claims = claimsIn(gitDir, name);
  return namesIn(claims)
    .map(Number)
    .find((pid) => {
      const claim = pid === process.pid ? undefined : readText(join(claims, String(pid)));
      return claim !== undefined && claim === startTimeOf(pid);
    });
}

/**
 * Each process writes its own claim and then looks for another's, so that a stale claim needs no breaking and two that
 * race cannot both win. Returns a function that unlocks, or the id of the process that has the lock.
 */
export function tryLock(gitDir: string, name: LockName): (() => void) | number {
  const claims = claimsIn(gitDir, name);
  const own = join(claims, String(process.pid));
  const release = () => rmSync(own, { force: true });
  mkdirSync(claims, { recursive: true });
  writeFileSync(own, startTimeOf(process.pid) ?? "");
  let holder = lockHolder(gitDir, name);
  // When two start at once each may see the other. The later one withdraws, so the earlier one looks again.
  if (holder !== undefined && holder > process.pid) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    holder = lockHolder(gitDir, name);
  }
  if (holder !== undefined) {
    release();
    return holder;
  }
  for (const pid of namesIn(claims)) if (!startTimeOf(Number(pid))) rmSync(join(claims, pid), { force: true });
  return release;
}
