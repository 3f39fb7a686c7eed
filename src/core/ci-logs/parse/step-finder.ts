import type { LogLine } from "./decoration.ts";
import { copyString } from "../excerpt/excerpt.ts";

/** Receives a log as steps and their output. */
export interface StepListener {
  /** `script` is undefined for the runner's own set-up and clean-up. */
  begin(job: string | undefined, script: string[] | undefined): void;
  output(text: string): void;
}

/** The runner echoes a step's script and inputs in a group. One that is longer than this is taken for output. */
const MAX_HEADER_LINES = 400;
const RUNNER_STEP =
  /^(?:Post job cleanup\.|Cleaning up orphan processes|Current runner version: |Running after_script$)/;

/** Finds the steps in a log of GitHub Actions or Azure Pipelines. Any other log is one step. */
export function createStepFinder(listener: StepListener): { add(line: LogLine): void; end(): void } {
  let header: string[] | undefined;
  let place: Pick<LogLine, "job" | "step"> = {};

  function flushHeader(): void {
    for (const text of header?.slice(1) ?? []) listener.output(text);
    header = undefined;
  }

  /** A program can open a group named "Run …" too. Only the runner's lists a shell or inputs, or repeats the command. */
  function closeHeader(lines: string[]): void {
    const own = lines.length === 1 || (lines.length === 2 && lines[0] === lines[1]);
    if (!own && !lines.some((text) => /^(?:shell: |with:$|env:$)/.test(text))) return flushHeader();
    header = undefined;
    listener.begin(place.job, lines);
  }

  return {
    add({ text, job, step }) {
      if (job !== undefined && (job !== place.job || step !== place.step)) {
        flushHeader();
        place = { job, step };
        listener.begin(job, /^(?:Post |Set up job|Complete job)/.test(step ?? "") ? undefined : []);
      }
      if (header && text === "##[endgroup]") return closeHeader(header);
      if (header && !/^##\[(?:error|group)\]/.test(text) && header.length < MAX_HEADER_LINES)
        return void header.push(copyString(text));
      flushHeader();
      if (text.startsWith("##[group]Run ")) header = [text.slice("##[group]Run ".length)];
      else if (text.startsWith("##[section]Starting: "))
        listener.begin(place.job, [text.slice("##[section]Starting: ".length)]);
      else if (RUNNER_STEP.test(text)) listener.begin(place.job, undefined);
      else if (text !== "##[endgroup]") listener.output(text.replace(/^##\[group\]/, ""));
    },
    end: flushHeader,
  };
}
