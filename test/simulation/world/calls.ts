const WRITES = {
  store: ["append"],
  repo: [
    "publish",
    "openPullRequest",
    "undraft",
    "reword",
    "update",
    "merge",
    "claimBase",
    "releaseBase",
    "pruneClaims",
    "dequeue",
    "openRevert",
    "cleanUp",
  ],
  runner: ["start", "cancel"],
  verifier: ["rerun"],
  tracker: ["show", "mark", "say", "update", "acknowledge", "addTriggerLabel", "close", "file"],
  loops: ["append", "close"],
  dashboard: ["append", "write", "say", "acknowledge"],
  issues: ["create"],
};
const writes = new Set(Object.entries(WRITES).flatMap(([port, names]) => names.map((name) => `${port}.${name}`)));

export const isWrite = (call: string) => writes.has(call);

type Method = (...args: unknown[]) => Promise<unknown>;
export type Interceptor = (call: string, args: unknown[], proceed: () => Promise<unknown>) => Promise<unknown>;

/** The same ports, with each call, named like `repo.publish`, passing through `intercept`. */
export function intercepted<Ports extends object>(ports: Ports, intercept: Interceptor): Ports {
  const wrap = (port: string, name: string, method: Method) => {
    const call = `${port}.${name}`;
    if (call !== "verifier.log") return (...args: unknown[]) => intercept(call, args, () => method(...args));
    return async function* (...args: unknown[]) {
      yield* (await intercept(call, args, async () => method(...args))) as AsyncIterable<string>;
    };
  };
  const entries = Object.entries(ports).map(([port, methods]) => [
    port,
    Object.fromEntries(Object.entries<Method>(methods).map(([name, method]) => [name, wrap(port, name, method)])),
  ]);
  return Object.fromEntries(entries) as Ports;
}
