import * as patterns from "./patterns.ts";

export type LineKind = "routine" | "cause" | "outage" | "machine" | "cancelled" | "summary" | "error" | "plain";

/** What a line says. `marked` lines are those that the CI system itself shows as errors. */
export function kindOfLine(line: string, marked: boolean): LineKind {
  if (!marked && patterns.ROUTINE.test(line)) return "routine";
  const broken = patterns.BROKEN_MACHINE.test(line);
  const isOutage = broken ? !patterns.STAGED.test(line) : patterns.OUTAGE.test(line);
  if (isOutage && !patterns.NO_OUTAGE.test(line) && !namesTest(line)) {
    return broken ? "machine" : "outage";
  }
  if (patterns.SUMMARY.test(line)) return "summary";
  if (patterns.CAUSE.test(line) || patterns.TIMED_OUT.test(line)) return "cause";
  if (patterns.CANCELLED.test(line)) return "cancelled";
  return marked || patterns.ERROR.test(line) ? "error" : "plain";
}

/** A failing test may be named after the outage that it simulates. */
const namesTest = (line: string): boolean =>
  /^(?:--- FAIL|FAIL|not ok|[✕✗✖●]|\d+\) )/.test(line) ||
  (patterns.FAILED_TEST.test(line) && !/: |os error/.test(line));

/** Whether a line shows that a full disk is something that the tests play through. */
export function stagesFullDisk(line: string, kind: LineKind): boolean {
  if (kind === "machine" || !patterns.FULL_DISK.test(line)) return false;
  const isName = kind === "routine" || (namesTest(line) && !/[:\]] no space left/i.test(line));
  return isName || patterns.STAGED.test(line);
}
