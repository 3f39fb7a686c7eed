import { Tail } from "./process/tail.ts";
import type { Secrets } from "./secrets.ts";

/** Of each command's output, this much is logged as it comes, and then only its end. */
export const MAX_LOG_BYTES = 4 * 1024 * 1024;
const LOG_TAIL_BYTES = 32 * 1024;

export interface Stream {
  write: (chunk: Buffer) => void;
  end: () => void;
}

/** One stream of output on its way to the host's log: capped, and without secrets. */
export function logStream(secrets: Secrets, log: (text: string) => void): Stream {
  const live = secrets.filter(log);
  const rest = new Tail(LOG_TAIL_BYTES);
  let size = 0;
  return {
    write(chunk) {
      (size < MAX_LOG_BYTES ? live : rest).write(chunk);
      size += chunk.length;
    },
    end() {
      const end = rest.text();
      if (!end) return live.end();
      log(`[The log shows the first ${MAX_LOG_BYTES / 2 ** 20} MB of ${size} bytes, and the end.]\n`);
      log(`${secrets.redact(end.replace(/^\S*/, "…")).trimEnd()}\n`);
    },
  };
}
