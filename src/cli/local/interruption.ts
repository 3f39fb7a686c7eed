export type Defer = (cleanUp: () => unknown) => void;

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
