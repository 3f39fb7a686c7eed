/** How one assumption held. An `error` stops Ralph, a `warning` slows it or may stop it, and `skipped` was not tried. */
export interface Outcome {
  level: "ok" | "warning" | "error" | "skipped";
  text: string;
  fix?: string;
  /** What a failed command printed. */
  output?: string;
}

export interface Line extends Outcome {
  /** A stable name, for scripts. */
  check: string;
  seconds: number;
}

export const ok = (text: string): Outcome => ({ level: "ok", text });
export const skipped = (text: string): Outcome => ({ level: "skipped", text });
export const warning = (text: string, fix: string): Outcome => ({ level: "warning", text, fix });
export const error = (text: string, fix: string): Outcome => ({ level: "error", text, fix });

export const REPORT_IT = "Report it, with the output of `ralph doctor --live --json`.";
