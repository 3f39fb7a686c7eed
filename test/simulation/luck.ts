import { NO_FAULTS, type Script } from "./script.ts";

/** A history's seeded chance: which call goes next, how long things take, and when a fault strikes. */
export class Luck {
  readonly struck = { ...NO_FAULTS };
  readonly rates: Script["faults"];
  #state: number;

  constructor({ luck, faults }: Script) {
    this.#state = luck;
    this.rates = faults;
  }

  below = (limit: number) => Math.floor(this.#random() * limit);

  strikes(fault: keyof Script["faults"], times = 1): boolean {
    if (this.#random() >= times * this.rates[fault]) return false;
    this.struck[fault]++;
    return true;
  }

  /** mulberry32 */
  #random(): number {
    let x = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    x = Math.imul(x ^ (x >>> 15), x | 1);
    x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
    return ((x ^ (x >>> 14)) >>> 0) / 2 ** 32;
  }
}
