import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { namesIn, readText } from "./files.ts";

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

const claimsIn = (gitDir: string) => join(gitDir, "ralph-locks");

/** The id of another live Ralph that works in this checkout. */
export function lockHolder(gitDir: string): number | undefined {
  return namesIn(claimsIn(gitDir))
    .map(Number)
    .find((pid) => {
      const claim = readText(join(claimsIn(gitDir), String(pid)));
      return pid !== process.pid && claim !== undefined && claim === startTimeOf(pid);
    });
}

/**
 * Each process writes its own claim and then looks for another's, so that a stale claim needs no breaking and two that
 * race cannot both win. Returns a function that unlocks.
 */
export function lock({ root, gitDir }: { root: string; gitDir: string }): () => void {
  const claims = claimsIn(gitDir);
  const own = join(claims, String(process.pid));
  const release = () => rmSync(own, { force: true });
  mkdirSync(claims, { recursive: true });
  writeFileSync(own, startTimeOf(process.pid) ?? "");
  let holder = lockHolder(gitDir);
  // When two start at once each may see the other. The later one withdraws, so the earlier one looks again.
  if (holder !== undefined && holder > process.pid) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    holder = lockHolder(gitDir);
  }
  if (holder !== undefined) {
    release();
    throw new PermanentError(
      `Ralph is already running in ${root} (process ${holder}). Wait for it, or stop it with Ctrl-C.`,
    );
  }
  for (const name of namesIn(claims)) if (!startTimeOf(Number(name))) rmSync(join(claims, name), { force: true });
  return release;
}
