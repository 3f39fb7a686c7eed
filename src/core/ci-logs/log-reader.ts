import { undecorated } from "./parse/decoration.ts";
import { createLineSplitter } from "./parse/lines.ts";
import { type StepSummary, Step } from "./step.ts";
import { createStepFinder } from "./parse/step-finder.ts";

export interface LogFindings {
  /** The steps that failed. Empty when there was no text at all. */
  sections: StepSummary[];
  /** What stood before the log, such as a check's summary and annotations, when the log itself says more. */
  notes?: StepSummary;
}

/** Failed steps kept from one log. Of more, the first ones of each category are kept. */
const MAX_SECTIONS_OF_A_KIND = 12;
const KEY_BODY = /^[A-Za-z\d+/=]{16,}$/;

/** Reads a log of any size as a stream, and keeps only what a digest may need. */
export function createLogReader(): { write(chunk: string): void; end(): LogFindings } {
  const opening = new Step();
  const failed: StepSummary[] = [];
  let current = opening;
  let isRunnerStep = false;
  let stamped = false;
  let inKey = false;
  /** What to show when no step is marked as failed, or the marked one only passes on an earlier failure. */
  let fallback: Step | undefined;

  function close(): void {
    if (current === opening) return;
    if (current.failed) keep(current.finish());
    else if (current.evidence.hasCause) fallback = current;
    else if (!current.evidence.isEmpty && !fallback?.evidence.hasCause && !(isRunnerStep && fallback))
      fallback = current;
  }

  function keep(section: StepSummary): void {
    const alike = failed.filter(({ category }) => category === section.category);
    const known = alike.some(({ fingerprint }) => fingerprint === section.fingerprint);
    if (!known && alike.length < MAX_SECTIONS_OF_A_KIND) failed.push(section);
  }

  function begin(job: string | undefined, script: string[] | undefined): void {
    close();
    current = new Step(job, script);
    isRunnerStep = script === undefined;
  }

  const steps = createStepFinder({
    begin,
    output(text) {
      // A private key spans lines, of which an excerpt might show some without the one that gives it away.
      const secret = inKey && KEY_BODY.test(text.trim());
      inKey = text.includes("PRIVATE KEY") ? text.includes("-----BEGIN") : inKey && (secret || /^$|: /.test(text));
      current.add(secret ? "[redacted]" : text);
    },
  });
  const lines = createLineSplitter((raw) => {
    const line = undecorated(raw);
    if (line.stamped && !stamped && current === opening) begin(line.job, []);
    stamped ||= line.stamped;
    steps.add(line);
  });

  return {
    write: (chunk) => lines.write(chunk),
    end() {
      lines.end();
      steps.end();
      close();
      return findingsOf(opening, failed, fallback);
    },
  };
}

function findingsOf(opening: Step, failed: StepSummary[], fallback: Step | undefined): LogFindings {
  const first = opening.finish();
  const notes = first.lines.some(({ text }) => text !== "") ? first : undefined;
  const passesOn = failed.every(
    ({ category, short, hasCause }) => category === "others" || (category === "code" && short && !hasCause),
  );
  const fallbacks =
    fallback && (failed.length === 0 || (passesOn && fallback.evidence.hasCause)) ? [fallback.finish()] : [];
  const sections = [...fallbacks, ...failed];
  if (!notes) return { sections };
  if (sections.length === 0) return { sections: [notes] };

  // A lost runner, a time-out and a cancellation appear only in annotations.
  const explained = sections.some(({ hasCause }) => hasCause);
  const outage = notes.category === "infrastructure" && !explained;
  if (outage || notes.timedOut || (notes.category === "cancelled" && failed.length === 0))
    return { sections: [notes], notes: sections.at(-1) };
  if (notes.hasCause && !explained && sections.every(({ category }) => category !== "infrastructure"))
    return { sections: [notes, ...sections] };
  return opening.evidence.isEmpty ? { sections } : { sections, notes };
}
