import { createLogReader } from "../../../src/core/ci-logs/log-reader.ts";

/** One step as the Actions runner logs it. */
export const step = (command: string, output: string, error?: string) =>
  [
    `##[group]Run ${command}`,
    command,
    "shell: /usr/bin/bash -e {0}",
    "##[endgroup]",
    output,
    ...(error ? [`##[error]${error}`] : []),
  ].join("\n");

export const failing = (command: string, output: string) =>
  step(command, output, "Process completed with exit code 1.");

export const job = (...steps: string[]) =>
  ["Current runner version: '2.330.0'", ...steps, "Post job cleanup.", "Cleaning up orphan processes"]
    .join("\n")
    .replace(/^/gm, "2026-01-02T03:04:05.6789012Z ");

/** What a busy program prints: nothing that Ralph knows, and now and then the word "error". */
export const chatter = (lines: number) =>
  Array.from({ length: lines }, (_, at) =>
    at % 40 === 5 ? `12:00 ERROR cache miss ${at}` : `handled request ${at} of the queue`,
  ).join("\n");

export function failure(name: string, chunks: string | string[], cancelled = false) {
  const reader = createLogReader();
  for (const chunk of [chunks].flat()) reader.write(chunk);
  return { name, cancelled, findings: reader.end() };
}
