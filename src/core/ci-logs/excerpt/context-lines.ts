import { Candidates } from "./excerpt.ts";
import type { LineKind } from "../classify/line-kind.ts";
import { LIBRARY_FRAME } from "../classify/patterns.ts";

export interface ClassifiedLine {
  number: number;
  /** As it is shown, and as patterns see it. */
  text: string;
  line: string;
  kind: LineKind;
}

/** A line that costs more is not shown, even when there is room. */
export const MAX_COST = 50;
const STEP_BEFORE = 4;
const STEP_AFTER = 1;
const LIBRARY = 25;
const CHARACTERS_FOR_ONE_STEP = 200;

/** Collects important lines with their context, as `grep -C` does. A line costs more the further away it is. */
export class LinesWithContext {
  readonly candidates = new Candidates();
  private next = Infinity;

  /** Adds the context before an important line, and sets the cost of that line and those after it. */
  addImportant(entry: ClassifiedLine, cost: number, before: ClassifiedLine[]): void {
    for (const earlier of before) this.offer(earlier, cost + STEP_BEFORE * (entry.number - earlier.number));
    this.next = Math.min(this.next, cost);
  }

  endContext(): void {
    this.next = Infinity;
  }

  addFollowing(entry: ClassifiedLine): void {
    if (entry.kind === "routine") this.endContext();
    this.offer(entry, this.next);
    if (entry.line !== "") this.next += STEP_AFTER;
  }

  offer({ number, text, line }: ClassifiedLine, cost: number): void {
    if (cost > MAX_COST) return;
    const full = cost + (LIBRARY_FRAME.test(line) ? LIBRARY : 0) + line.length / CHARACTERS_FOR_ONE_STEP;
    if (full <= MAX_COST) this.candidates.offer(number, text, full);
  }
}
