export type Defer = (cleanUp: () => unknown) => void;

/** Runs what `action` has deferred once it ends, last first. */
export async function withCleanUp(action: (defer: Defer) => Promise<void>): Promise<void> {
  const cleanUps: (() => unknown)[] = [];
  try {
    await action((cleanUp) => cleanUps.push(cleanUp));
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

/** Further signals change nothing: stopping takes a few seconds at most, and saves the work. */
export function interruption(defer: Defer): AbortSignal {
  const interrupt = new AbortController();
  const stop = () => interrupt.abort();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, stop);
    defer(() => process.off(signal, stop));
  }
  return interrupt.signal;
}
