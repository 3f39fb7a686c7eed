import type { Controller } from "./controller.ts";

const locks = new WeakMap<Controller, Map<string, Promise<void>>>();

/**
 * Waits for this controller's lock on a repository, and returns the function that releases it.
 * Slots and the day's budget span
 * tasks, so two tasks must not both count them before either has recorded its order.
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
