import { type Candidate, detached } from "./excerpt.ts";
import type { Meaning } from "./meaning.ts";
import { shapeOf } from "./normalise.ts";
import { type Entry, MAX_COST, Trail } from "./trail.ts";

/** What a line costs for what it says. Its neighbours cost more with each step away from it. */
const COST: Partial<Record<Meaning, number>> = { cause: 0, broken: 0, outage: 4, error: 14 };
const STEP_FROM_END = 0.75;
/** The tenth line of one shape tells less than the first of another. */
const REPEAT = 6;
/** Once the cause is known, what is merely called an error counts for less. */
const BESIDE_THE_CAUSE = 30;

const LINES_BEFORE = 8;
const RECENT_LINES = 200;
const MAX_SHAPES = 2_000;
/** An output of up to this size is kept whole. */
const WHOLE_CHARACTERS = 7_500;

/** Decides which lines of one step deserve a place in the digest. */
export class Ranking {
  private readonly strong = new Trail();
  private readonly weak = new Trail();
  private readonly shapes = new Map<string, number>();
  private readonly signals = new Map<Meaning, number>();
  private whole: Entry[] = [];
  private recent: Entry[] = [];
  private number = 0;
  private characters = 0;

  /** The last line that held only a path: ESLint and others name a file once, above its faults. */
  private heading: Entry | undefined;

  add(text: string, line: string, meaning: Meaning): void {
    const entry = { number: ++this.number, text, line, meaning };
    this.characters += text.length + 1;
    if (this.characters <= WHOLE_CHARACTERS) this.whole.push({ ...entry, text: detached(text), line: "" });

    const cost = this.costOf(entry);
    const trail = meaning === "error" ? this.weak : this.strong;
    if (cost <= MAX_COST) trail.lead(entry, cost, this.recent.slice(-LINES_BEFORE));
    if (cost <= MAX_COST && this.heading && /^\d+:\d+ /.test(line)) trail.offer(this.heading, cost);
    this.strong.follow(entry);
    this.weak.follow(entry);

    if (meaning === "plain" && /^[^\s:]*(?::\\\S*)?\.\w+$/.test(line.slice(-300))) this.heading = entry;
    if (meaning !== "routine" && this.recent.push(entry) >= 2 * RECENT_LINES)
      this.recent = this.recent.slice(-RECENT_LINES);
  }

  /** The end counts again: the last errors may be the only real ones, and a failure may say nothing that is known. */
  finish(explained: boolean): Candidate[] {
    const { strong, weak } = this;
    const recent = this.recent.slice(-RECENT_LINES);
    recent.forEach((entry, at) => {
      const fromEnd = recent.length - at;
      strong.offer(entry, explained ? 12 + 4 * fromEnd * STEP_FROM_END : fromEnd * STEP_FROM_END);
    });
    const signals = recent.flatMap((entry, at) => (entry.meaning in COST ? [{ entry, at }] : [])).slice(-8);
    signals.reverse().forEach(({ entry, at }, age) => {
      const cost = (COST[entry.meaning] ?? 0) / 2 + 4 + (explained ? 6 : 2) * age;
      strong.lead(entry, cost, recent.slice(Math.max(0, at - LINES_BEFORE), at));
      recent.slice(at, at + 12).forEach((after, step) => strong.offer(after, cost + 2 * step));
    });
    for (const { cost, ...line } of weak.candidates.list()) {
      const full = cost + (explained ? BESIDE_THE_CAUSE : 0);
      if (full <= MAX_COST) strong.candidates.offer(line.number, line.text, full);
    }
    const whole = this.characters <= WHOLE_CHARACTERS ? this.whole : [];
    for (const { number, text } of whole) strong.candidates.offer(number, text, MAX_COST);
    return strong.candidates.list();
  }

  private costOf({ line, meaning }: Entry): number {
    const base = COST[meaning];
    if (base === undefined) return Infinity;
    const earlier = this.signals.get(meaning) ?? 0;
    const cost = base + earlier / 4;
    if (cost > MAX_COST) return Infinity;
    const shape = shapeOf(line);
    const repeats = this.shapes.get(shape) ?? 0;
    if (repeats === 0) this.signals.set(meaning, earlier + 1);
    if (repeats > 0 || this.shapes.size < MAX_SHAPES) this.shapes.set(detached(shape), repeats + 1);
    return cost + REPEAT * Math.log2(1 + repeats) + (meaning === "cause" ? 0 : repeats);
  }
}
