/** Virtual time: nothing happens until someone moves it on. */
export class Clock {
  now = Date.UTC(2026, 0, 5, 9);
  #events: { at: number; happen: () => void }[] = [];

  after(delay: number, happen: () => void) {
    const at = this.now + delay;
    const place = this.#events.findLastIndex((event) => event.at <= at) + 1;
    this.#events.splice(place, 0, { at, happen });
  }

  get next(): number {
    return this.#events[0]?.at ?? Infinity;
  }

  advanceTo(time: number) {
    while (this.next <= time) {
      const event = this.#events.shift()!;
      this.now = Math.max(this.now, event.at);
      event.happen();
    }
    this.now = Math.max(this.now, time);
  }
}
