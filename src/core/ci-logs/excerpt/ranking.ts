import { type Candidate, copyString } from "./excerpt.ts";
import type { LineKind } from "../classify/line-kind.ts";
import { type ClassifiedLine, MAX_COST, LinesWithContext } from "./context-lines.ts";
import { COST, Importance } from "./importance.ts";

const STEP_FROM_END = 0.75;
/** Once the cause is known, what is merely called an error counts for less, and its context for much less. */
const besideTheCause = (cost: number): number => 3 * cost - 22;

const LINES_BEFORE = 8;
const RECENT_LINES = 200;
/** An output of up to this size is kept whole. */
const WHOLE_CHARACTERS = 7_500;

/** Decides which lines of one step deserve a place in the digest. */
export class Ranking {
  private readonly strong = new LinesWithContext();
  private readonly weak = new LinesWithContext();
  private readonly importance = new Importance();
  private whole: ClassifiedLine[] = [];
  private recent: ClassifiedLine[] = [];
  private number = 0;
  private characters = 0;

  /** The last line that held only a path: ESLint and others name a file once, above its faults. */
  private heading: ClassifiedLine | undefined;
  /** The failed test that was named last, which is shown with its message. */
  private test: ClassifiedLine | undefined;

  add(text: string, line: string, kind: LineKind): void {
    const entry = { number: ++this.number, text, line, kind };
    this.characters += text.length + 1;
    if (this.characters <= WHOLE_CHARACTERS) this.whole.push({ ...entry, text: copyString(text), line: "" });

    const rating = this.importance.of(entry);
    if (rating?.role === "name") {
      // What follows is about this test, and is no context of the one before.
      this.strong.endContext();
      this.test = entry;
      // With `-v`, Go prints a test's message above its name.
      const above = this.recent.at(-1);
      if (above?.kind === "error" && line.startsWith("--- ")) {
        const cost = this.importance.asMessage(above.line);
        for (const one of [above, entry]) this.strong.offer(one, cost);
      }
    }
    if (rating?.role === "total") {
      this.strong.offer(entry, rating.cost);
      this.test = undefined;
    } else if (rating) {
      this.addImportant(entry, rating.role === "signal" && kind === "error" ? this.weak : this.strong, rating.cost);
      if (rating.role === "message" && this.test) this.strong.offer(this.test, rating.cost);
    }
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
      const full = explained ? besideTheCause(cost) : cost;
      if (full <= MAX_COST) strong.candidates.offer(line.number, line.text, full);
    }
    const whole = this.characters <= WHOLE_CHARACTERS ? this.whole : [];
    for (const { number, text } of whole) strong.candidates.offer(number, text, MAX_COST);
    return strong.candidates.list();
  }

  private addImportant(entry: ClassifiedLine, lines: LinesWithContext, cost: number): void {
    if (cost > MAX_COST) return;
    lines.addImportant(entry, cost, this.recent.slice(-LINES_BEFORE));
    if (this.heading && /^\d+:\d+ /.test(entry.line)) lines.offer(this.heading, cost);
  }
}
