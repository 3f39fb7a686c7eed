/** Time that may run faster than the wall's, so that a test can cross GitHub's hour-long windows. */
export class Clock {
  readonly speed: number;
  readonly startedAt = Date.now();
  #skipped = 0;
  readonly #timers = new Set<NodeJS.Timeout>();

  constructor(speed = 1) {
    this.speed = speed;
  }

  now() {
    return this.startedAt + (Date.now() - this.startedAt) * this.speed + this.#skipped;
  }

  /** Jumps ahead, so that tokens, links and rate-limit windows run out. Timers are not moved. */
  skip(ms: number) {
    this.#skipped += ms;
  }

  /** Returns a function that calls it off. */
  after(ms: number, act: () => void) {
    const cancel = () => (clearTimeout(timer), void this.#timers.delete(timer));
    const timer = setTimeout(() => (cancel(), act()), ms / this.speed);
    this.#timers.add(timer);
    return cancel;
  }

  stop() {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
