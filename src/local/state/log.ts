import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";

/** Appends to a log on disk. The worker caps what it is given. */
export function openLog(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a");
  const log = {
    bytes: 0,
    write: (text: string): void => {
      try {
        log.bytes += writeSync(file, text);
      } catch {
        // A full disk must not end the agent's run over its log.
      }
    },
    close: (): void => closeSync(file),
  };
  return log;
}
