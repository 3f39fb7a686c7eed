/** The wall's time, plus whatever has been skipped. */
export class Clock {
  skipped = 0;
  /** Actions follow this clock, and it skips the time for which the only running job sleeps. */
  skipsInJobs = false;
  readonly #timers = new Set<NodeJS.Timeout>();

  now() {
    return Date.now() + this.skipped;
  }

  /** Jumps ahead, so that tokens, links and rate-limit windows run out. Timers are not moved. */
  skip(ms: number) {
    this.skipped += ms;
  }

  /** Returns a function that calls it off. */
  after(ms: number, act: () => void) {
    const cancel = () => (clearTimeout(timer), void this.#timers.delete(timer));
    const timer = setTimeout(() => (cancel(), act()), ms);
    this.#timers.add(timer);
    return cancel;
  }

  stop() {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
