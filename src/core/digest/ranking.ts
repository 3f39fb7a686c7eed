import { type Candidate, Candidates, detached } from "./excerpt.ts";
import type { Meaning } from "./meaning.ts";
import { shapeOf } from "./normalise.ts";
import { LIBRARY_FRAME } from "./signals.ts";

/** What a line costs for what it says. Its neighbours cost more with each step away from it. */
const COST: Partial<Record<Meaning, number>> = { cause: 0, broken: 0, outage: 4, error: 14 };
const STEP_BEFORE = 4;
const STEP_AFTER = 1;
const STEP_FROM_END = 1.5;
/** The tenth line of one shape tells less than the first of another. */
const REPEAT = 6;
const LIBRARY = 25;
const MAX_COST = 50;

const LINES_BEFORE = 8;
const RECENT_LINES = 200;
const MAX_SHAPES = 2_000;
/** An output of up to this size is kept whole. */
const WHOLE_CHARACTERS = 7_500;

interface Entry {
  number: number;
  text: string;
  line: string;
  meaning: Meaning;
}

/** Decides which lines of one step deserve a place in the digest. */
export class Ranking {
  private readonly candidates = new Candidates();
  private readonly shapes = new Map<string, number>();
  private readonly signals = new Map<Meaning, number>();
  private whole: Entry[] = [];
  private recent: Entry[] = [];
  private number = 0;
  private characters = 0;
  private following = Infinity;
  /** The last line that held only a path: ESLint and others name a file once, above its faults. */
  private heading: Entry | undefined;

  add(text: string, line: string, meaning: Meaning): void {
    const entry = { number: ++this.number, text, line, meaning };
    this.characters += text.length + 1;
    if (this.characters <= WHOLE_CHARACTERS) this.whole.push({ ...entry, text: detached(text), line: "" });

    const cost = this.costOf(entry);
    if (cost <= MAX_COST) this.offerBefore(entry, cost, this.recent.slice(-LINES_BEFORE));
    this.following = meaning === "routine" ? Infinity : Math.min(cost, this.following + (line ? STEP_AFTER : 0));
    this.offer(entry, this.following);

    if (meaning === "plain" && /^[^\s:]*(?::\\\S*)?\.\w+$/.test(line.slice(-300))) this.heading = entry;
    if (meaning !== "routine" && this.recent.push(entry) >= 2 * RECENT_LINES)
      this.recent = this.recent.slice(-RECENT_LINES);
  }

  /** The end counts again: the last errors may be the only real ones, and a failure may say nothing that is known. */
  finish(explained: boolean): Candidate[] {
    const recent = this.recent.slice(-RECENT_LINES);
    recent.findLast((entry, at) => {
      const cost = (explained ? 12 : 0) + (recent.length - at) * (explained ? 2 * STEP_FROM_END : STEP_FROM_END / 2);
      this.offer(entry, cost);
      return cost > MAX_COST;
    });
    const signals = recent.flatMap((entry, at) => (entry.meaning in COST ? [{ entry, at }] : [])).slice(-8);
    signals.reverse().forEach(({ entry, at }, age) => {
      const cost = (COST[entry.meaning] ?? 0) / 2 + 4 + 2 * age;
      this.offerBefore(entry, cost, recent.slice(Math.max(0, at - LINES_BEFORE), at));
      recent.slice(at, at + 12).forEach((after, step) => this.offer(after, cost + 2 * step * STEP_AFTER));
    });
    if (this.characters <= WHOLE_CHARACTERS) for (const entry of this.whole) this.offer(entry, MAX_COST);
    return this.candidates.list();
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

  private offerBefore(entry: Entry, cost: number, before: Entry[]): void {
    if (this.heading && /^\d+:\d+ /.test(entry.line)) this.offer(this.heading, cost);
    for (const earlier of before) this.offer(earlier, cost + STEP_BEFORE * (entry.number - earlier.number));
  }

  private offer({ number, text, line }: Entry, cost: number): void {
    if (cost > MAX_COST) return;
    const full = cost + (LIBRARY_FRAME.test(line) ? LIBRARY : 0) + Math.min(text.length, 1_000) / 200;
    if (full <= MAX_COST || cost === MAX_COST) this.candidates.offer(number, text, full);
  }
}
