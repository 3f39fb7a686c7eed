import { statfsSync } from "node:fs";
import { NeedsUser } from "./errors.ts";

/** With less room than this, a failure may be the disk's and not the work's. */
const MIN_FREE_BYTES = 1024 * 1024;

export const DISK_IS_FULL = "The disk is full. Free some space.";

/** Git and other programs report the system's error only as text. */
export const isOutOfSpace = (error: string): boolean =>
  /\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/.test(error);

/** Throws `NeedsUser` if a failure in `dir` came from a full disk, so that no attempt is spent on it. */
export function refuseIfDiskIsFull(dir: string, error = ""): void {
  const { bavail, bsize } = statfsSync(dir);
  if (bavail * bsize < MIN_FREE_BYTES || isOutOfSpace(error)) throw new NeedsUser(DISK_IS_FULL);
}

/** For a write that is worth less than the agent's run which its failure would end. */
export function unlessDiskIsFull(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!isOutOfSpace(String(error))) throw error;
  }
}
