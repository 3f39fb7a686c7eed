import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { unlessDiskIsFull } from "../disk.ts";

/** Appends to a log on disk. The worker caps what it is given. */
export function openLog(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a");
  const log = {
    bytes: 0,
    write: (text: string): void => unlessDiskIsFull(() => (log.bytes += writeSync(file, text))),
    close: (): void => closeSync(file),
  };
  return log;
}
