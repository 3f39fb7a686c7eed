import type { LineKind } from "../classify/line-kind.ts";
import { CAUSE, DETAIL, ERROR, FAILED_TEST, FRAME, TOTAL } from "../classify/patterns.ts";
import type { ClassifiedLine } from "./context-lines.ts";
import { Repetition } from "./repetition.ts";

/** What a line costs for what it says. Its neighbours cost more with each step away from it. */
export const COST: Partial<Record<LineKind, number>> = { cause: 0, machine: 0, outage: 4, error: 14 };
/** Each failed test's name costs this much more than the one before, and so does each total. */
const NEXT_NAME = 2;
/** An error this near under a cause is taken for its message. */
const MESSAGE_LINES = 30;
/** Of more runs of tools in one step, the later ones count as one. */
const MAX_RUNS = 8;

interface Rating {
  role: "name" | "total" | "message" | "signal";
  cost: number;
}

/** Rates the lines of one step, each against those before it. */
export class Importance {
  private readonly repetition = new Repetition();
  private names = 0;
  private totals = 0;
  private causeFormat: string | undefined;
  private sinceCause = Infinity;
  /** The line before announced a message, so this one is it, whatever its words. */
  private announced = false;

  of({ line, kind }: ClassifiedLine): Rating | undefined {
    if (kind === "routine") this.sinceCause = Infinity;
    if (kind === "routine" || line === "") return undefined;
    if (TOTAL.test(line)) {
      this.sinceCause = kind === "cause" ? 0 : Infinity;
      if (this.totals < MAX_RUNS) this.names = 0;
      return { role: "total", cost: NEXT_NAME * this.totals++ };
    }
    // Mocha and RSpec only number their failures.
    const isName = kind === "cause" ? FAILED_TEST.test(line) : this.causeFormat !== undefined && /^\d+\) /.test(line);
    if (isName || kind === "cause") {
      this.sinceCause = 0;
      this.announced = true;
      this.causeFormat = isName ? "" : formatOf(line, CAUSE);
      if (isName) return { role: "name", cost: NEXT_NAME * this.names++ };
      return { role: "message", cost: this.repeated(this.causeFormat, line) };
    }
    const base = COST[kind];
    if (this.sinceCause < MESSAGE_LINES && !FRAME.test(line)) {
      const isMessage = this.announced || kind === "error" || DETAIL.test(line);
      this.announced = isMessage && line.endsWith(":");
      this.sinceCause++;
      if (isMessage && (kind === "error" || kind === "plain"))
        return { role: "message", cost: this.sinceCause / 3 + this.asMessage(line) };
    }
    if (base === undefined) return undefined;
    return { role: "signal", cost: base + this.repeated(kind + formatOf(line, ERROR), line) };
  }

  asMessage(line: string): number {
    return this.repeated(`${this.causeFormat} ${formatOf(line, ERROR)}`, line);
  }

  private repeated(format: string, line: string): number {
    return this.repetition.costOf(`${Math.min(this.totals, MAX_RUNS)} ${format}`, line);
  }
}

/** How a tool writes its errors, such as `py:: - error`: what the pattern matched, less the path and the numbers. */
const formatOf = (line: string, pattern: RegExp): string => pattern.exec(line)?.[0].replace(/^\S*\.|\d+/g, "") ?? "";
