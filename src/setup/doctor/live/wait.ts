import { setTimeout as sleep } from "node:timers/promises";
import { LAG_MS, SECOND } from "../../../core/time.ts";
import { NotYet } from "../../../github/http/errors.ts";

const [FIRST_POLL_MS, LAST_POLL_MS] = [100, 5 * SECOND];

/** Reads until what it reads is `enough`, or the time is up, and returns the last reading. Throws when it is aborted. */
export async function poll<T>(
  read: () => Promise<T>,
  enough: (value: T) => unknown,
  { ms, signal }: { ms: number; signal?: AbortSignal },
): Promise<T> {
  const deadline = Date.now() + ms;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 1.3, LAST_POLL_MS)) {
    const value = await despiteLag(read, signal);
    if (enough(value) || Date.now() >= deadline) return value;
    await sleep(Math.min(pause, deadline - Date.now() + 1), undefined, { signal });
  }
}

/** Tries again for as long as GitHub may take to show a write, as the controller does. */
export async function despiteLag<T>(act: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const deadline = Date.now() + LAG_MS;
  for (;;) {
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof NotYet) || error.retryAt > deadline) throw error;
      await sleep(Math.max(error.retryAt - Date.now(), FIRST_POLL_MS), undefined, { signal });
    }
  }
}
