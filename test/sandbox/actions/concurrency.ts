import type { Json } from "../state/model.ts";
import { interpolate, type Scope } from "./expressions.ts";

const LONGEST_QUEUE = 100;

interface Member {
  cancellation: AbortController;
  start: () => void;
}

/** In each group one runs and one waits; a newcomer cancels the one that was waiting. */
export class Concurrency {
  readonly #groups = new Map<string, Member[]>();

  /** Does the work when its turn comes, or as soon as it is cancelled, so that it can end. */
  async within<T>(setting: Json, scope: Scope, cancellation: AbortController, work: () => Promise<T>) {
    if (!setting) return work();
    const key = `${scope.github.repository} ${interpolate(setting.group ?? setting, scope)}`.toLowerCase();
    const members = this.#groups.get(key) ?? this.#groups.set(key, []).get(key);
    const preempts = interpolate(setting["cancel-in-progress"], scope) === "true";
    const displaced = members.slice(preempts ? 0 : setting.queue === "max" ? LONGEST_QUEUE : 1);
    for (const other of displaced) other.cancellation.abort();
    const member = { cancellation, start: undefined };
    await new Promise<void>((start) => {
      member.start = start;
      cancellation.signal.addEventListener("abort", () => start());
      if (members.push(member) === 1 || cancellation.signal.aborted) start();
    });
    try {
      return await work();
    } finally {
      members.splice(members.indexOf(member), 1);
      members[0]?.start();
    }
  }
}
