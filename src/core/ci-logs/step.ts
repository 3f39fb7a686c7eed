import { unwrapped } from "./parse/decoration.ts";
import { Evidence } from "./classify/evidence.ts";
import { type Candidate, copyString } from "./excerpt/excerpt.ts";
import { kindOfLine } from "./classify/line-kind.ts";
import { Ranking } from "./excerpt/ranking.ts";
import { AGGREGATING, TIMED_OUT } from "./classify/patterns.ts";

/** What one step of a job, or a log without steps, says. */
export interface StepSummary {
  /** Known when one log holds many jobs. */
  job?: string;
  command?: string;
  /** `others` when it only reports that other jobs failed. */
  category: "code" | "infrastructure" | "cancelled" | "others";
  /** Whether a test or a tool named a fault in the code. */
  hasCause: boolean;
  timedOut?: boolean;
  short: boolean;
  fingerprint: string;
  lines: Candidate[];
}

/** Patterns read this much of each end of a line. */
const MATCHED_CHARACTERS = 500;

export class Step {
  readonly evidence = new Evidence();
  /** Whether the CI system reported an error in it. */
  failed = false;
  private readonly ranking = new Ranking();
  private readonly job: string | undefined;
  private readonly command: string | undefined;
  private aggregating: boolean;
  private timedOut = false;

  /** `script` is what the step ran, as the runner echoes it. */
  constructor(job?: string, script: string[] = []) {
    this.job = job && copyString(job);
    this.command = script[0] && copyString(script[0]);
    this.aggregating = script.some((line) => AGGREGATING.test(line));
  }

  add(text: string): void {
    const marked = text.startsWith("##[error]");
    const full = unwrapped(text);
    const long = full.length > 2 * MATCHED_CHARACTERS;
    const line = long ? `${full.slice(0, MATCHED_CHARACTERS)} ${full.slice(-MATCHED_CHARACTERS)}` : full;
    const kind = line === "" ? "plain" : kindOfLine(line, marked);
    const recovered = kind === "outage" && text.startsWith("##[warning]");
    this.failed ||= marked;
    this.timedOut ||= kind === "cause" && TIMED_OUT.test(line);
    this.aggregating ||= this.evidence.isShort && AGGREGATING.test(line);
    this.evidence.add(line, recovered ? "plain" : kind);
    this.ranking.add(text, line, kind);
  }

  finish(): StepSummary {
    const { category, hasCause, isShort, isEmpty, fingerprint } = this.evidence;
    const reportsOthers = (this.aggregating && !hasCause) || (isEmpty && this.command === "exit 1");
    return {
      job: this.job,
      command: this.command,
      category: category === "code" && reportsOthers ? "others" : category,
      hasCause,
      timedOut: this.timedOut,
      short: isShort,
      // A silent failure is known only by its command.
      fingerprint: isEmpty ? (this.command ?? "") : fingerprint,
      lines: this.ranking.finish(hasCause || category === "infrastructure"),
    };
  }
}
