import type { Failure, FailureKind } from "../core/formats/result.ts";

/** Ends a phase of the iteration with a failure that the result reports. */
export class IterationError extends Error {
  readonly failure: Failure;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.failure = { kind, message };
  }
}

export const CANCELLED = "The iteration was cancelled.";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
