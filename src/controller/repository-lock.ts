import type { Controller } from "./controller.ts";

const locks = new WeakMap<Controller, Map<string, Promise<void>>>();

/**
 * Waits for this controller's lock on a repository, and returns the function that releases it.
 * `maxRunning` and the daily budget are shared by its tasks, so two of them must not both check these limits before
 * either has recorded its run.
 */
export async function lockRepository(controller: Controller, repo: string): Promise<() => void> {
  const tails = locks.get(controller) ?? new Map<string, Promise<void>>();
  locks.set(controller, tails);
  const previous = tails.get(repo);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  tails.set(repo, released);
  await previous;
  return () => {
    if (tails.get(repo) === released) tails.delete(repo);
    release();
  };
}
