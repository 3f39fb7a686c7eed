import { hashText } from "../../text/hash.ts";
import { type LineKind, stagesFullDisk } from "./line-kind.ts";
import { normalised } from "./normalise.ts";
import { BUG, CAUSE, DETAIL, FAILED_TESTS, FRAME, PASSED } from "./patterns.ts";

/** Lines of one kind that a fingerprint takes in. */
const MAX_KEYS = 5_000;
/** Up to this many lines, an output is all evidence. Of a longer one that names no error, as many at its end are. */
const SHORT_OUTPUT_LINES = 12;
/** A cause's details stand this near to it. */
const DETAIL_LINES = 15;
/** An outage that was followed by more lines than this, stack traces aside, did not end the step. */
const OUTAGE_REACH_LINES = 60;

/** Collects from one step's lines the category of its failure, and a fingerprint that tells it from other failures. */
export class Evidence {
  private readonly keys = { cause: new Set<string>(), error: new Set<string>(), outage: new Set<string>() };
  private readonly last: string[] = [];
  private cancelled = false;
  private testsFailed = false;
  private count = 0;
  /** As `count`, but a stack trace adds nothing. It runs only once there is an outage to measure from. */
  private progress = 0;
  private firstCause = Infinity;
  private lastCause = -Infinity;
  private lastOutage = -Infinity;
  private lastMachineFailure = -Infinity;
  /** A full disk counts from any distance if it failed a test, or until a test passes or another cause is named. */
  private fullDisk?: "failed a test" | "unexplained";
  private diskIsStaged = false;
  /** Go prints a test's messages before it says that the test failed. */
  private messages: string[] = [];

  add(line: string, kind: LineKind): void {
    this.cancelled ||= kind === "cancelled";
    this.testsFailed ||= kind === "summary" && FAILED_TESTS.test(line);
    this.diskIsStaged ||= stagesFullDisk(line, kind);
    const isBug = kind === "error" && BUG.test(line);
    if (isBug) this.lastOutage = -Infinity;
    if (this.fullDisk === "unexplained" && (isBug || kind === "cause" || (kind === "routine" && PASSED.test(line))))
      this.fullDisk = undefined;
    if (kind === "routine") this.messages = [];
    if (kind === "routine" && !line.startsWith("=== ")) this.lastCause = -Infinity;
    if (kind === "routine" || kind === "summary" || kind === "cancelled" || line === "") return;
    this.count++;
    // Python prints the source under each frame.
    if (this.keys.outage.size > 0 && !FRAME.test(line) && !this.last.at(-1)?.startsWith('File "')) this.progress++;
    if (this.last.push(line) > SHORT_OUTPUT_LINES) this.last.shift();
    if (kind === "cause") {
      this.firstCause = Math.min(this.firstCause, this.count);
      this.lastCause = this.count;
      for (const text of [line, ...(line.startsWith("--- FAIL") ? this.messages.splice(0) : [])])
        this.note("cause", text);
    } else if (kind === "outage" || kind === "machine") {
      this.lastOutage = this.progress;
      if (kind === "machine") this.noteFullDisk(line);
      this.note("outage", line);
    } else if (this.count - this.lastCause <= DETAIL_LINES && (kind === "error" || DETAIL.test(line))) {
      this.note("cause", line);
    } else if (kind === "error") {
      if (this.messages.length < DETAIL_LINES) this.messages.push(line);
      this.note("error", line);
    }
  }

  get hasCause(): boolean {
    return this.firstCause < Infinity;
  }

  get isShort(): boolean {
    return this.count <= SHORT_OUTPUT_LINES;
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  get category(): "code" | "infrastructure" | "cancelled" {
    const blamesCode = this.hasCause || this.testsFailed;
    const isFull =
      this.fullDisk === "failed a test" ||
      (this.fullDisk && !blamesCode) ||
      this.progress - this.lastMachineFailure <= OUTAGE_REACH_LINES;
    if (isFull && !(this.diskIsStaged && blamesCode)) return "infrastructure";
    if (blamesCode) return "code";
    if (this.progress - this.lastOutage <= OUTAGE_REACH_LINES) return "infrastructure";
    return this.cancelled ? "cancelled" : "code";
  }

  get fingerprint(): string {
    const { cause, error, outage } = this.keys;
    const named = this.category === "infrastructure" ? outage : this.hasCause ? cause : error;
    const from = this.hasCause ? this.firstCause - 1 : 0;
    const plain = this.isShort && this.category === "code" ? this.last.slice(from) : named.size === 0 ? this.last : [];
    return hashText([...new Set([...named, ...plain.map(keyOf)])].sort().join());
  }

  private noteFullDisk(line: string): void {
    this.lastMachineFailure = this.progress;
    if (this.count - this.lastCause <= 2 || CAUSE.test(line)) this.fullDisk = "failed a test";
    else this.fullDisk ??= "unexplained";
  }

  private note(kind: keyof Evidence["keys"], line: string): void {
    if (this.keys[kind].size < MAX_KEYS) this.keys[kind].add(keyOf(line));
  }
}

const keyOf = (line: string): string => hashText(normalised(line));
