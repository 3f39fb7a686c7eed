import type { Controller } from "./controller.ts";

const queues = new WeakMap<Controller, Map<string, Promise<void>>>();

/**
 * Waits for this controller's turn in a repository, and returns the way to end it. Slots and the day's budget span
 * tasks, so two tasks must not both count them before either has recorded its order.
 */
export async function lockRepository(controller: Controller, repo: string): Promise<() => void> {
  const lasts = queues.get(controller) ?? new Map<string, Promise<void>>();
  queues.set(controller, lasts);
  const before = lasts.get(repo);
  let end = () => {};
  const mine = new Promise<void>((resolve) => (end = resolve));
  lasts.set(repo, mine);
  await before;
  return () => {
    if (lasts.get(repo) === mine) lasts.delete(repo);
    end();
  };
}
