import { type Candidate, copyString } from "./excerpt.ts";
import type { LineKind } from "../classify/line-kind.ts";
import { templateOf } from "../classify/normalise.ts";
import { type ClassifiedLine, MAX_COST, LinesWithContext } from "./context-lines.ts";

/** What a line costs for what it says. Its neighbours cost more with each step away from it. */
const COST: Partial<Record<LineKind, number>> = { cause: 0, machine: 0, outage: 4, error: 14 };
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
  private readonly strong = new LinesWithContext();
  private readonly weak = new LinesWithContext();
  private readonly shapes = new Map<string, number>();
  private readonly signals = new Map<LineKind, number>();
  private whole: ClassifiedLine[] = [];
  private recent: ClassifiedLine[] = [];
  private number = 0;
  private characters = 0;

  /** The last line that held only a path: ESLint and others name a file once, above its faults. */
  private heading: ClassifiedLine | undefined;

  add(text: string, line: string, kind: LineKind): void {
    const entry = { number: ++this.number, text, line, kind };
    this.characters += text.length + 1;
    if (this.characters <= WHOLE_CHARACTERS) this.whole.push({ ...entry, text: copyString(text), line: "" });

    const cost = this.costOf(entry);
    const lines = kind === "error" ? this.weak : this.strong;
    if (cost <= MAX_COST) lines.addImportant(entry, cost, this.recent.slice(-LINES_BEFORE));
    if (cost <= MAX_COST && this.heading && /^\d+:\d+ /.test(line)) lines.offer(this.heading, cost);
    this.strong.addFollowing(entry);
    this.weak.addFollowing(entry);

    if (kind === "plain" && /^[^\s:]*(?::\\\S*)?\.\w+$/.test(line.slice(-300))) this.heading = entry;
    if (kind !== "routine" && this.recent.push(entry) >= 2 * RECENT_LINES)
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
    const signals = recent.flatMap((entry, at) => (entry.kind in COST ? [{ entry, at }] : [])).slice(-8);
    signals.reverse().forEach(({ entry, at }, age) => {
      const cost = (COST[entry.kind] ?? 0) / 2 + 4 + (explained ? 6 : 2) * age;
      strong.addImportant(entry, cost, recent.slice(Math.max(0, at - LINES_BEFORE), at));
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

  private costOf({ line, kind }: ClassifiedLine): number {
    const base = COST[kind];
    if (base === undefined) return Infinity;
    const earlier = this.signals.get(kind) ?? 0;
    const cost = base + earlier / 4;
    if (cost > MAX_COST) return Infinity;
    const shape = templateOf(line);
    const repeats = this.shapes.get(shape) ?? 0;
    if (repeats === 0) this.signals.set(kind, earlier + 1);
    if (repeats > 0 || this.shapes.size < MAX_SHAPES) this.shapes.set(copyString(shape), repeats + 1);
    return cost + REPEAT * Math.log2(1 + repeats) + (kind === "cause" ? 0 : repeats);
  }
}
