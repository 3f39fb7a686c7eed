import type { Usage } from "../../formats/result.ts";
import { type Price, sumOf } from "../usage.ts";
import { VENDORS } from "./providers.ts";
import type { Reading } from "./response.ts";

/** What the responses of one run add up to, those that are still under way included. */
export class Tally {
  readonly #price: Price;
  #ended: Usage = sumOf([]);
  #endedUsd = 0;
  readonly #underWay = new Map<object, Reading>();
  #uncounted = 0;

  constructor(price: Price) {
    this.#price = price;
  }

  /** `response` is anything that tells this one from the others. */
  update(response: object, reading: Reading): void {
    this.#underWay.set(response, reading);
  }

  /** `isAnswer` says that it should have had a usage. */
  end(response: object, isAnswer: boolean): void {
    const reading = this.#underWay.get(response);
    this.#underWay.delete(response);
    if (!reading) return void (this.#uncounted += Number(isAnswer));
    this.#ended = sumOf([this.#ended, this.#usageOf(reading)]);
    this.#endedUsd += this.#estimate(reading);
  }

  /** What counts against the allowance. */
  get spentUsd(): number {
    return [...this.#underWay.values()].reduce((usd, reading) => usd + this.#estimate(reading), this.#endedUsd);
  }

  get usage(): Usage {
    const all = sumOf([this.#ended, ...[...this.#underWay.values()].map((reading) => this.#usageOf(reading))]);
    const uncounted = this.#uncounted || undefined;
    if (uncounted && !all.inputTokens && !all.outputTokens) return { metered: true, uncounted };
    return { ...all, metered: true, uncounted, estimateUsd: all.costUsd === undefined ? this.spentUsd : undefined };
  }

  #usageOf({ model = "", tokens }: Reading): Usage {
    return this.#price(model, tokens, 1);
  }

  /** The table also has no price for counts that contradict each other, so the last resort leaves the cache out. */
  #estimate(reading: Reading): number {
    const { vendor, tokens } = reading;
    const asTop = (some = tokens) => this.#price(VENDORS[vendor].topModel, some, 1).costUsd;
    return this.#usageOf(reading).costUsd ?? asTop() ?? asTop({ input: tokens.input, output: tokens.output }) ?? 0;
  }
}
