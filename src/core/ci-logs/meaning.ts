import * as signals from "./signals.ts";

export type Meaning = "routine" | "cause" | "outage" | "broken" | "cancelled" | "aftermath" | "error" | "plain";

/** What a line says. `marked` lines are those that the CI system itself shows as errors. */
export function meaningOf(line: string, marked: boolean): Meaning {
  if (!marked && signals.ROUTINE.test(line)) return "routine";
  const broken = signals.BROKEN_MACHINE.test(line);
  if ((broken || signals.OUTAGE.test(line)) && !signals.NO_OUTAGE.test(line) && !namesTest(line)) {
    return broken ? "broken" : "outage";
  }
  if (signals.AFTERMATH.test(line)) return "aftermath";
  if (signals.CAUSE.test(line) || signals.TIMED_OUT.test(line)) return "cause";
  if (signals.CANCELLED.test(line)) return "cancelled";
  return marked || signals.ERROR.test(line) ? "error" : "plain";
}

/** A failing test may be named after the trouble that it simulates. */
const namesTest = (line: string): boolean => /^(?:--- FAIL|FAIL|not ok|[✕✗✖●]|\d+\) )/.test(line);
